"""Players who think of a thing, answer about it with the odd slip, and teach it if the bot gives up."""

import asyncio
import json
import random
import re
from itertools import accumulate

import numpy as np

from bot.game.play.answers import Answer
from tests.game.starter import the_real_pack
from tests.process.host import until
from tests.process.members import Member, next_shown

# By quarters of a yes.
LABELS = ("No", "Probably not", "Don't know", "Probably", "Yes")
SLIPS = 0.03
# A lesson has three steps, and two chances of "Did you mean …?" or of a doubt.
MOST_LESSON_STEPS = 8


def made_up_word(rng):
    return "".join(rng.choice("bdglmrvz") + rng.choice("aeiou") for _ in range(6))


class World:
    """What is true of each thing, in quarters of a yes."""

    def __init__(self, things, questions, quarters, popularity):
        self.things, self.questions, self.quarters = things, questions, quarters
        self.columns = {question: column for column, question in enumerate(questions)}
        self.popularity_so_far = list(accumulate(popularity))

    @classmethod
    def starter(cls):
        pack = the_real_pack()
        things, questions = ([item.name for item in each.items] for each in (pack.things, pack.questions))
        quarters = pack.quarters(np.arange(len(things))) % 5
        return cls(things, questions, quarters, pack.popularity.tolist())

    @classmethod
    def made_up(cls, things, questions=40, seed=0):
        rng = random.Random(seed)
        return cls(
            [f"a {made_up_word(rng)} {number}" for number in range(things)],
            [f"Is it {made_up_word(rng)}?" for _ in range(questions)],
            np.random.default_rng(seed).integers(2, size=(things, questions)) * 4,
            [1] * things,
        )

    def table(self):
        """As a CSV file to import."""
        cells = np.array(["n", "pn", "maybe", "p", "y"])[self.quarters].tolist()
        rows = [["thing", *self.questions], *([t, *row] for t, row in zip(self.things, cells, strict=True))]
        return "\n".join(map(",".join, rows)).encode()

    def examples(self):
        """As a CSV file to train on: the class follows from three columns, but for one row in twenty."""
        rng = np.random.default_rng(0)
        cells = self.quarters + rng.integers(2, size=self.quarters.shape)
        classes = (self.quarters[:, :3].sum(axis=1) > 4) ^ (rng.random(len(cells)) < 0.05)
        words = np.array(["red", "green", "blue", "black", "white", "grey"])[cells]
        rows = np.column_stack([words, np.where(classes, "yes", "no")]).tolist()
        header = [*(f"column {number}" for number in range(len(self.questions))), "class"]
        return "\n".join(map(",".join, [header, *rows])).encode()


class Player(Member):
    """Keeps a record of all that the bot has acknowledged, for `missing` to look for."""

    def __init__(self, discord, world, server=0, *, seed=0, novelty=0.1, pause=0.0):
        """`novelty` is the share of games about a thing that is new, and `pause` the mean time to think."""
        super().__init__(discord, server)
        self.world, self.novelty, self.pause = world, novelty, pause
        self.rng = random.Random(seed)
        self.board = None
        self.games = 0
        # Answers by game, and the things that were taught.
        self.answers = {}
        self.lessons = []

    async def play(self):
        """Play a game to its end. If the last was cut short, carry on with its buttons."""
        if not self.board:
            self._think()
            self.board = await self.slash("20q play")
        self.board = self.reread(self.board)
        while "Yes" in self.board.buttons:
            await self.answer()
        assert "Play again" in self.board.buttons, self.board.text
        if "Teach me" in self.board.buttons:
            await self._teach()
        self.board = None
        self.games += 1

    async def answer(self):
        if self.pause:
            await asyncio.sleep(self.rng.uniform(0, 2 * self.pause))
        label = self._label()
        _, game, version, answer = self.board.buttons[label].split(":")
        given = self.answers.setdefault(int(game), {})
        # A press that was cut off may have counted. Its repeat then only brings the board up to date.
        repeat = int(version) in given
        given[int(version)] = None
        board = await self.press(self.board, label)
        assert board.data["id"] == self.board.data["id"], board.text
        assert board.text != self.board.text, "The board is stuck."
        given[int(version)] = "either" if repeat else answer
        self.board = board

    def _think(self):
        world = self.world
        [self._thing] = self.rng.choices(range(len(world.things)), cum_weights=world.popularity_so_far)
        is_new = self.rng.random() < self.novelty
        self._name = f"a {made_up_word(self.rng)}" if is_new else world.things[self._thing]

    def _label(self):
        prompt = re.sub(r"\\(.)", r"\1", self.board.text.rpartition("## ")[2])
        # A guess may be followed by an emoji, and by a line about the thing.
        prompt = prompt.partition("\n")[0].rpartition("?")[0] + "?"
        if "Probably" not in self.board.buttons:
            return "Yes" if prompt == f"Is it {self._name}?" else "No"
        if self.rng.random() < SLIPS:
            return self.rng.choice(LABELS)
        column = self.world.columns.get(prompt)
        return "No" if column is None else LABELS[self.world.quarters[self._thing, column]]

    async def _teach(self):
        panel = await self.fill_in(self.board, "Teach me", thing=self._name)
        for _ in range(MOST_LESSON_STEPS):
            if not panel.private:
                panel = await next_shown(panel.exchange)
            elif label := next((each for each in ("No, keep mine", "Skip") if each in panel.buttons), None):
                panel = await self.press(panel, label)
            elif panel.buttons:
                question = f"Is it {made_up_word(self.rng)}?"
                panel = await self.fill_in(
                    panel, next(iter(panel.buttons)), question=question, answer=["YES"]
                )
            else:
                break
        assert panel.text.startswith("Thanks!"), panel.text
        if self._name != self.world.things[self._thing]:
            self.lessons.append(self._name)


class Voters:
    """Three members of one channel, who vote at random. They keep a record of each vote that was shown."""

    def __init__(self, discord, server=0, *, seed=0):
        starter = Member(discord, server)
        self.members = [starter, Member(discord, beside=starter), Member(discord, beside=starter)]
        self.rng = random.Random(seed)
        self.board = None
        # By game and version: how many votes the board has shown.
        self.shown = {}

    async def turn(self):
        """Vote on one turn, and wait for the count."""
        starter = self.members[0]
        if not self.board or "Yes" not in starter.reread(self.board).buttons:
            self.board = None
            self.board = await starter.slash("20q play", vote=True)
        board = starter.reread(self.board)
        _, game, version, _ = board.buttons["Yes"].split(":")
        # They hold the exchanges, as the stand-in forgets a token that nobody holds.
        self._exchanges = [await each.vote(board, self.rng.choice(["Yes", "No"])) for each in self.members]

        def is_counted():
            now = starter.reread(board)
            if now.buttons.get("Yes") != board.buttons["Yes"]:
                return True
            tally = now.text.rpartition("🗳️")[2].partition("· ends")
            self.shown[int(game), int(version)] = (
                sum(map(int, re.findall(r"\d+", tally[0]))) if tally[1] else 0
            )
            return False

        await until(is_counted)

    def missing(self, host):
        """Votes that were shown, and are neither stored nor counted."""
        sql = """SELECT games.version, count(ballots.user_id) FROM games
                 LEFT JOIN ballots ON game = id AND ballots.version = games.version WHERE id = ?"""
        return [
            f"a vote on turn {version} of game {game}"
            for (game, version), votes in self.shown.items()
            if host.query(sql, game) < [(version, votes)]
        ]


async def import_file(moderator, name, data):
    proposal = await moderator.slash("20q-mod import", file=(name, data))
    assert "Import" in proposal.buttons, proposal.text
    done = await moderator.press(proposal, "Import")
    assert "Imported" in done.text, done.text
    return done


def missing(host, players):
    """What was acknowledged to these players, and is not in the database."""
    stored = {
        game: json.loads(play)["play"]["turns"] for game, play in host.query("SELECT id, play FROM games")
    }
    taught = "\n".join(text for (text,) in host.query("SELECT summary FROM entries WHERE kind = 'lesson'"))
    lost = [name for player in players for name in player.lessons if name not in taught]
    for player in players:
        for game, given in player.answers.items():
            kept = dict(enumerate((turn[4] for turn in stored.get(game, ())), 1))
            lost += [
                f"answer {turn} of game {game}"
                for turn, answer in given.items()
                if answer and (kept.get(turn) is None or answer not in ("either", Answer(kept[turn]).name))
            ]
    return lost
