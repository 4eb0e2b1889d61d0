"""Whether lessons pay off: things are held out of the starter pack, taught once, and played by someone else.

Teachers and players say only yes or no, and err as often as people do. A teacher loses a game, types a
question of their own that tells the thing from its rival, and answers the placing questions. Their question
means the same as one of the pack's on which the two differ, though the bot cannot know that: half the time
the most specific, and otherwise any.
"""

from dataclasses import replace

import click
import numpy as np

from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import Pack
from bot.game.play.answers import Answer
from bot.game.play.lesson_dialogue import Draft, Lesson, TypedQuestion, TypedThing
from bot.game.tree.grow import grow
from tests.benchmarks.yes_or_no_player import by_stars, everyday
from tests.game.starter import knowledge_of, play, the_real_pack, yes_or_no_answers

TEACHER, PLAYER = 1, 2


def held_out(pack, quarters, count, rng):
    """About `count` things of each kind, as indices in the whole pack."""
    is_yes = quarters == 4
    is_fiction = is_yes[:, pack.questions.at("\tfiction")]
    casts = [
        cast
        for group in pack.contents.groups
        for question in group
        if "from" in pack.questions.items[question].name
        and len(cast := np.flatnonzero(is_yes[:, question] & is_fiction)) >= 5
    ]
    small = [casts[at] for at in rng.permutation(len(casts)) if len(casts[at]) <= 20]
    whole = small[: np.searchsorted(np.cumsum([*map(len, small)]), count) + 1]
    kinds = {"A whole unknown series": np.unique(np.concatenate(whole))}
    for kind, things in (
        ("A character of a known series", np.concatenate(casts)),
        ("An everyday thing", everyday(knowledge_of(pack), quarters)),
        ("Any thing", np.arange(len(quarters))),
    ):
        kinds[kind] = rng.choice(np.setdiff1d(things, np.concatenate([*kinds.values()])), count, False)
    return kinds


class Server:
    """It starts with the pack less the held-out things."""

    def __init__(self, whole, quarters, held):
        kept, contents = np.setdiff1d(np.arange(len(quarters)), held), whole.contents
        rest = {"popularity": contents.popularity[kept], "codes": contents.codes[kept], "tree": None}
        self.pack = Pack(replace(contents, things=[contents.things[at] for at in kept], **rest))
        self.knowledge, self.log = knowledge_of(self.pack), []
        self.quarters, self.yeses = quarters, np.sum(quarters == 4, 0)
        # The row and the column of `quarters` that each of the server's things and questions stands for.
        self.rows, self.columns = kept.tolist(), [*range(quarters.shape[1])]
        # By row: the questions that its teacher wrote.
        self.written = {}

    def teach(self, row, rng, *, placing=True):
        knowledge, answers = self.knowledge, yes_or_no_answers(self.quarters[row], rng)
        game = play(knowledge, -2, answers[self.columns], player=TEACHER)
        draft, reply = Draft(), TypedThing(f"number {row}")
        while True:
            draft, contribution = Lesson(knowledge, game).advance(draft, reply)
            assert not draft.problem or draft.doubted, draft.problem
            if contribution:
                self.log.append((TEACHER, contribution.change))
                knowledge.learn(self.log[-1:])
                new = range(len(self.columns), len(knowledge.questions))
                self.columns += [int(knowledge.questions[at].name.split()[-1][:-1]) for at in new]
            if draft.stage == "done" or (draft.stage == "question" and draft.saved):
                self.rows.append(row)
                return
            if draft.stage == "placing" and placing:
                reply = Answer(answers[self.columns[knowledge.questions.find(draft.question)]])
            elif draft.stage == "question":
                reply = self._question(row, self.rows[knowledge.things.at(draft.rival_ref)], game, rng)
            else:
                reply = False

    def _question(self, row, rival, game, rng):
        own, other = self.quarters[[row, rival]] % 5
        apart = abs(own.astype(int) - other) >= 3
        apart[[self.columns[question] for question in game.answers(self.knowledge)]] = False
        if not apart.any():
            return TypedQuestion("")
        # People sooner think of what their thing has than of what it lacks.
        columns = np.flatnonzero(has if (has := apart & (own > other)).any() else apart)
        column = rng.choice(columns) if rng.random() < 0.5 else columns[self.yeses[columns].argmin()]
        self.written[row] = f"Does it have trait {column}?"
        return TypedQuestion(self.written[row], Answer(float(own[column] > other[column])))

    def regrow(self):
        self.knowledge = Knowledge(self.pack, self.log)
        self.knowledge.tree = grow(self.knowledge.model)

    def games(self, rows, seed):
        """A seed gives the same players whatever the server knows, so that figures can be compared."""
        rng = np.random.default_rng(seed)
        for row in rows:
            answers = yes_or_no_answers(self.quarters[row], rng)[self.columns]
            yield play(self.knowledge, self.rows.index(row), answers, keep_going=True, player=PLAYER)


def report(title, server, rows, seed):
    games = [*server.games(rows, seed)]
    asked = [
        any(turn.text == server.written.get(row) for turn in game.turns)
        for row, game in zip(rows, games, strict=True)
    ]
    click.echo(
        f"  {title:<32}{np.mean([game.won_in_time for game in games]):6.1%} won; "
        f"{np.mean([game.won for game in games]):.1%} going on"
        + (f"; the teacher's question is asked in {np.mean(asked):.0%}" if any(asked) else "")
    )


@click.command(help=__doc__)
@click.option("--things", default=125, help="How many of each of the four kinds.")
@click.option("--replays", default=2)
@click.option("--starter-games", default=1000)
@click.option("--placing/--no-placing", default=True)
@click.option("--seed", default=0)
def main(things, replays, starter_games, placing, seed):
    rng, pack = np.random.default_rng(seed), the_real_pack()
    quarters = pack.quarters(np.arange(len(pack.popularity)))
    kinds = held_out(pack, quarters, things, rng)
    held = rng.permutation(np.concatenate([*kinds.values()])).tolist()
    server = Server(pack, quarters, held)
    starters = by_stars(pack, np.array(server.rows), starter_games, rng)
    click.echo("Before any lesson")
    report("Starter things", server, starters, seed)
    for row in held:
        server.teach(row, rng, placing=placing)
    for title in (f"After {len(held)} lessons, with no regrowth", "After a regrowth"):
        click.echo(title)
        for kind, rows in kinds.items():
            report(kind, server, np.tile(rows, replays), seed + 1)
        report("Starter things", server, starters, seed)
        server.regrow()


if __name__ == "__main__":
    main()
