"""Export then import loses nothing, and an undo leaves knowledge as it was: after any seeded history."""

import json
import random

import numpy as np
import pytest

from bot.formats.knowledge.detect import read_knowledge
from bot.game.guessing.scopes import EVERYTHING
from bot.game.knowledge.pack import Pack, PackContents, starter_codes
from bot.game.play.answers import Answer
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import NONE
from bot.services import owners
from bot.services.knowledge import replay
from bot.services.moderation.repairs import Moderator
from tests.services.players import OWNER, World, export, known, play

pytestmark = pytest.mark.settings(lessons_per_hour=10_000)
WORLD = World.random(16, 8)
MODERATOR = Moderator(OWNER, 99)


def pack_of(facts, renamed=None):
    read = read_knowledge(World(facts).table()).snapshot
    things = [
        Item(renamed[item.name], (item.name,), renamed[item.name])
        if item.name in (renamed or {})
        else Item(item.name, (), item.name)
        for item in read.things
    ]
    questions = [
        Item(item.name.replace("mark", "sign") if renamed else item.name, (), f"tag{item.name[-2]}")
        for item in read.questions
    ]
    quarters = (read.cells.yes * 4).astype(np.uint8).reshape(len(things), -1)
    scopes = [EVERYTHING] * len(questions)
    return Pack(PackContents(things, questions, read.popularity, *starter_codes(quarters), scopes))


@pytest.fixture(params=["no pack", "a small pack"])
def pack(request, monkeypatch):
    pack = pack_of(dict([*WORLD.facts.items()][:8])) if request.param == "a small pack" else Pack()
    monkeypatch.setattr(replay, "pack_of", lambda source: pack)


async def something_happens(app, rng):
    """Only what is allowed is tried, so that any Refusal fails the test."""
    knowledge = await app.store.knowledge(OWNER)
    subject = rng.choice(["thing", "question"])
    catalogue = knowledge.catalogue(subject)
    things, questions = (
        [each[index].name for index in each] for each in (knowledge.things, knowledge.questions)
    )
    names = things if subject == "thing" else questions
    match rng.randrange(10):
        case 0 if names:
            name = f"a kind {rng.randrange(4)}" if subject == "thing" else f"Is it odd {rng.randrange(4)}?"
            if catalogue.find(name) == NONE:
                await app.repairs.rename(MODERATOR, subject, rng.choice(names), name)
        case 1 if len(names) > 1:
            await app.repairs.merge(MODERATOR, subject, *rng.sample(names, 2))
        case 2 if names:
            await app.repairs.remove(MODERATOR, subject, rng.choice(names))
        case 3 if things and questions:
            await app.repairs.correct(
                MODERATOR, rng.choice(things), rng.choice(questions), rng.choice([*Answer])
            )
        case 4:
            await app.imports.merge(OWNER, "more.csv", World.random(4, 9, rng.random()).table())
        case _:
            await WORLD.game(app, rng.choice([*WORLD.facts]), user=rng.randrange(1, 4))
    await app.store.regrown()


async def first_entries(app, after=0):
    """Without a lesson's follow-ups, which are undone with it."""
    sql = "SELECT id FROM entries WHERE id > ? AND part_of IS NULL ORDER BY id"
    return [entry for (entry,) in await app.database.read(sql, after)]


@pytest.mark.parametrize("seed", range(6))
async def test_an_export_imported_into_an_empty_server_knows_and_plays_the_same(app, pack, seed):
    rng, copy = random.Random(seed), owners.server(2)
    for _ in range(25):
        await something_happens(app, rng)
    async with app.store.repairing(OWNER):
        original = await export(app)
    await app.imports.merge(copy, "export.json", original)
    assert known(await export(app, copy)) == known(original)
    assert await export(app, copy, format="outline") == await export(app, format="outline")
    for thing in WORLD.facts:
        here, there = [await play(app, thing, WORLD.answers(thing), owner, None) for owner in (OWNER, copy)]
        assert [turn.text for turn in here.turns] == [turn.text for turn in there.turns]
    assert not (await app.imports.merge(OWNER, "export.json", original)).changes


@pytest.mark.parametrize("seed", range(4))
async def test_an_entry_and_its_undo_leave_knowledge_as_it_was(app, pack, seed):
    rng = random.Random(seed)
    for _ in range(12):
        await something_happens(app, rng)
        before, newest = await export(app), await app.history.newest(OWNER)
        await something_happens(app, rng)
        for entry in await first_entries(app, after=newest):
            await app.history.undo(OWNER, entry)
        assert known(await export(app)) == known(before)


@pytest.mark.parametrize("seed", range(3))
async def test_any_entry_can_be_undone_alone_and_each_thing_is_still_at_one_leaf(app, pack, seed):
    rng = random.Random(seed)
    for _ in range(20):
        await something_happens(app, rng)
    entries = await first_entries(app)
    for entry in rng.sample(entries, len(entries)):
        await app.history.undo(OWNER, entry)
        snapshot = read_knowledge(await export(app)).snapshot
        assert len({item.name for item in snapshot.things}) == len(snapshot.things)
        assert np.all(snapshot.tree.question[snapshot.tree.leaf] == -1)
    assert known(await export(app)) == known(await export(app, owners.server(2)))


@pytest.mark.parametrize("seed", range(3))
async def test_a_yes_or_no_player_is_asked_what_the_exported_tree_says(app, pack, seed):
    rng = random.Random(seed)
    for _ in range(20):
        await something_happens(app, rng)
    snapshot = read_knowledge(await export(app)).snapshot
    for thing in WORLD.facts:
        node, turns = 0, iter((await play(app, thing, WORLD.answers(thing))).turns)
        while (question := snapshot.tree.question[node]) != -1:
            turn = next(turns)
            assert turn.text == snapshot.questions[question].name
            node = snapshot.tree.branch(node, turn.answer.leaning)


async def test_a_thing_just_taught_is_guessed_in_the_next_game(app, pack):
    for thing in WORLD.facts:
        await WORLD.game(app, thing)
        assert (await play(app, thing, WORLD.answers(thing))).won


async def test_what_was_taught_survives_edits_to_the_pack(app, monkeypatch):
    old = dict([*WORLD.facts.items()][:8])
    monkeypatch.setattr(replay, "pack_of", lambda source, pack=pack_of(old): pack)  # noqa: B008
    for thing in ("a sort 0", "a sort 1", "a sort 12"):
        await WORLD.game(app, thing)
    await app.repairs.correct(MODERATOR, "a sort 0", "Does it have mark 3?", Answer.PROBABLY)

    new = {thing: WORLD.facts[thing] for thing in reversed(WORLD.facts) if thing != "a sort 1"}
    edited = pack_of(new, renamed={"a sort 0": "a zero"})
    monkeypatch.setattr(replay, "pack_of", lambda source: edited)
    things, _, answers = known(await export(app))
    assert sorted(things) == sorted({*WORLD.facts, "a zero"} - {"a sort 0"})
    yes, no = answers["a zero", "Does it have sign 3?"]
    assert yes == 3 * no
    assert things["a sort 12"][1] > things["a sort 13"][1]


async def test_an_export_of_what_was_taught_leaves_out_the_rest(app, pack):
    await WORLD.game(app, "a sort 12")
    taught = json.loads(await export(app, taught_only=True))
    assert "a sort 12" in json.dumps(taught)
    # Its rivals got an answer each.
    assert all(len(thing["questions"]) == 1 for thing in taught["things"] if "starter" in thing)
    assert len(taught["things"]) <= 4
    assert b"a sort 12" in await export(app, taught_only=True, format="outline")
