"""Small packs, random histories over them, and all that a server knows, for comparing."""

import numpy as np

from bot.game.guessing.scopes import EVERYTHING
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import NOT_APPLICABLE, Pack, PackContents, starter_codes
from bot.game.play.answers import Answer
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import NONE
from bot.services.knowledge import replay
from bot.services.moderation.repairs import Moderator
from storage.log import entries
from tests.services.players import OWNER, World

WORLD = World.random(16, 8)
MODERATOR = Moderator(OWNER, 99)
IN_PACK = dict([*WORLD.facts.items()][:8])


def pack_of(facts=IN_PACK, renamed=None, marks=6):
    """It asks about so many marks, and about mark 1 only of things with mark 0. Each has another name."""
    renamed, wording = renamed or {}, "sign" if renamed else "mark"
    things = [
        Item(renamed[name], (name,), renamed[name]) if name in renamed else Item(name, (f"{name} too",), name)
        for name in facts
    ]
    questions = [Item(f"Does it have {wording} {n}?", (), f"tag{n}") for n in range(marks)]
    quarters = np.array(
        [[4 * (f"Does it have mark {n}?" in yes) for n in range(marks)] for yes in facts.values()], np.uint8
    )
    quarters[quarters[:, 0] == 0, 1] = NOT_APPLICABLE
    scopes = [EVERYTHING, (((0, True),),), *[EVERYTHING] * (marks - 2)]
    popularity = np.arange(1, len(things) + 1, dtype=np.float32)
    return Pack(PackContents(things, questions, popularity, *starter_codes(quarters), scopes))


def use_pack(monkeypatch, pack):
    monkeypatch.setattr(replay, "pack_of", lambda source: pack)


def summary(knowledge):
    """By name: each thing, each question with the answers that bring it into scope, and each cell."""
    things, questions, scopes = knowledge.things, knowledge.questions, knowledge.model.scopes
    cells, popularity = knowledge.cells([*things]), knowledge.popularity
    of_mark_0 = scopes.holding(np.repeat([[0.0], [1.0]], len(scopes.deciding), 1))
    return (
        {things[at].name: (sorted(things[at].other_names), round(float(popularity[at]), 3)) for at in things},
        {
            questions[at].name: (sorted(questions[at].other_names), [*of_mark_0[:, scopes.index[at]]])
            for at in questions
        },
        {
            (things[thing].name, questions[question].name): (round(yes, 3), round(no, 3))
            for thing, question, yes, no in zip(
                *(each.tolist() for each in vars(cells).values()), strict=True
            )
        },
    )


async def in_memory(app, owner=OWNER):
    await app.store.regrown()
    return summary(await app.store.knowledge(owner))


async def summed_afresh(app, owner=OWNER):
    """From every entry, and not from the stored sum."""
    log = replay.authored(await entries.since(app.database, owner, 0))
    return summary(Knowledge(replay.pack_of(app.store.source(owner)), log))


async def something_happens(app, rng):
    """A repair, an import or a game. Only what is allowed is tried, so that any Refusal fails the test."""
    knowledge = await app.store.knowledge(OWNER)
    subject = rng.choice(["thing", "question"])
    catalogue = knowledge.catalogue(subject)
    things, questions = (
        [each[index].name for index in each] for each in (knowledge.things, knowledge.questions)
    )
    names = things if subject == "thing" else questions
    match rng.randrange(11):
        case 0 | 1 if names:
            # Sometimes a name that another has given up.
            name = rng.choice(["a kind {}", "a sort {}"] if subject == "thing" else ["Is it odd {}?"])
            if catalogue.find(name := name.format(rng.randrange(8))) == NONE:
                await app.repairs.rename(MODERATOR, subject, rng.choice(names), name)
        case 2 if len(names) > 1:
            await app.repairs.merge(MODERATOR, subject, *rng.sample(names, 2))
        case 3 if names:
            await app.repairs.remove(MODERATOR, subject, rng.choice(names))
        case 4 if things and questions:
            await app.repairs.correct(
                MODERATOR, rng.choice(things), rng.choice(questions), rng.choice([*Answer])
            )
        case 5:
            await app.imports.merge(OWNER, "more.csv", World.random(4, 9, rng.random()).table())
        case _:
            await WORLD.game(app, rng.choice([*WORLD.facts]), user=rng.randrange(1, 4))
    await app.store.regrown()
