"""Players who know their own minds, and a small world for them to pick from."""

import random

from bot.formats.knowledge.read_write import read_knowledge
from bot.game.play.answers import Answer
from bot.game.play.game import Game
from bot.game.play.lesson_dialogue import Draft, TypedQuestion, TypedThing
from bot.services import owners
from bot.services.moderation.exports import Wanted
from storage import players

OWNER = owners.server(1)


def saying_yes_to(*questions):
    return lambda question: Answer.YES if question in questions else Answer.NO


async def play(app, thing, answer, owner=OWNER, user=1):
    """One game, from which nothing is learned."""
    knowledge = await app.store.knowledge(owner)
    game = Game.begin(knowledge, player=await players.player_of(app.database, owner, user) if user else None)
    while turn := game.pending:
        game = game.answered(
            knowledge, Answer(float(turn.text == thing)) if turn.is_guess else answer(turn.text)
        )
    return game


async def teach(app, game, thing, answer, question, user=1, owner=OWNER):
    """`question` gives one that tells the thing from a rival, or "" for none."""
    draft = Draft()
    for _ in range(30):
        match draft.stage:
            case "done":
                return draft
            case "thing":
                reply = TypedThing(thing)
            case "question":
                # One that was just turned down is not offered again.
                reply = TypedQuestion("" if draft.problem else question(draft.rival))
            case "answer":
                reply = answer(draft.question)
            case _:
                reply = False
        draft = await app.teaching.advance(owner, user, game, draft, reply)
    raise AssertionError(draft)


async def play_and_teach(app, thing, answer, question=lambda rival: "", user=1, owner=OWNER):
    game = await play(app, thing, answer, owner, user)
    if game.won:
        await app.teaching.record_win(owner, user, await app.teaching.win(owner, game))
    else:
        await teach(app, game, thing, answer, question, user, owner)
    return game


async def export(app, owner=OWNER, **wanted):
    return (await app.exports.write(owner, Wanted(**wanted))).data


def known(exported):
    """By name, and without the tree, which an undo may regrow."""
    snapshot = read_knowledge(exported).snapshot
    cells = snapshot.cells
    answers = {
        (snapshot.things[thing].name, snapshot.questions[question].name): (yes, no)
        for thing, question, yes, no in zip(cells.thing, cells.question, cells.yes, cells.no, strict=True)
    }
    things = {
        item.name: (sorted(item.other_names), round(float(times), 3))
        for item, times in zip(snapshot.things, snapshot.popularity, strict=True)
    }
    return things, {item.name: sorted(item.other_names) for item in snapshot.questions}, answers


class World:
    """Things by the questions to which each says yes."""

    def __init__(self, facts):
        self.facts = facts

    @classmethod
    def random(cls, things, questions, seed=0):
        rng = random.Random(seed)
        asked = [f"Does it have mark {n}?" for n in range(questions)]
        return cls({f"a sort {n}": {each for each in asked if rng.random() < 0.5} for n in range(things)})

    def table(self):
        asked = sorted(set().union(*self.facts.values()))
        rows = [
            [thing, *("yes" if each in yes else "no" for each in asked)] for thing, yes in self.facts.items()
        ]
        return "\n".join(",".join(row) for row in [["thing", *asked], *rows]).encode()

    def answers(self, thing):
        return saying_yes_to(*self.facts[thing])

    async def game(self, app, thing, user=1, owner=OWNER):
        def question(rival):
            return min(self.facts[thing] ^ self.facts.get(rival, set()), default="")

        return await play_and_teach(app, thing, self.answers(thing), question, user, owner)
