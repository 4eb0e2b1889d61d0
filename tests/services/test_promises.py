"""What holds after any seeded history of games, lessons, repairs, exports, imports, undos and resets."""

import json
import os
import random
from contextlib import suppress

import numpy as np
import pytest

from bot.formats.knowledge.read_write import read_knowledge
from bot.game.knowledge.pack import Pack
from bot.game.play.answers import Answer
from bot.refusal import Refusal
from bot.services import owners
from bot.services.app import open_app
from storage.log import entries
from tests.services.histories import (
    MODERATOR,
    WORLD,
    in_memory,
    pack_of,
    something_happens,
    summed_afresh,
    use_pack,
)
from tests.services.players import OWNER, export, known, play

pytestmark = pytest.mark.settings(lessons_per_hour=10_000)
# For a longer search: SEEDS=100 pytest tests/services/test_promises.py
SEEDS = range(int(os.environ.get("SEEDS", "2")))


@pytest.fixture(params=["no pack", "a small pack"])
def pack(request, monkeypatch):
    use_pack(monkeypatch, pack_of() if request.param == "a small pack" else Pack())


async def undo(app, entry):
    """The entry may be undone already, or part of another, or one that a later entry depends on."""
    with suppress(Refusal):
        await app.history.undo(OWNER, entry)


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_rules_of_the_log_hold_after_every_step(app, pack, seed):
    rng, exports = random.Random(seed), []
    for _ in range(45):
        before, newest = await in_memory(app), await app.history.newest(OWNER)
        match rng.randrange(20):
            case 0 | 1 | 2:
                format = rng.choice(["json", "csv"])
                options = {"taught_only": rng.random() < 0.2, "with_starter": rng.random() < 0.5}
                exports.append(await export(app, format=format, **options))
            case 3 | 4 | 5 if exports:
                # An unedited export of any age changes nothing.
                assert (await app.imports.merge(OWNER, "old", rng.choice(exports))).changes == []
                assert await in_memory(app) == before
            case 6:
                # Except after a reset, when it restores.
                exports = [await export(app, with_starter=rng.random() < 0.5)]
                await app.history.reset(OWNER, newest)
                assert await in_memory(app) == await in_memory(app, owners.server(2))
                await app.imports.merge(OWNER, "saved", exports[0])
                assert await in_memory(app) == before
                newest = await app.history.newest(OWNER)
            case 7 | 8 if newest:
                entry = rng.randint(1, newest)
                if (line := await entries.line(app.database, OWNER, entry)) and "saved" in line.summary:
                    exports.clear()
                await undo(app, entry)
            case 9 | 10 | 11:
                # Undoing the newest entry restores what was known before it.
                await something_happens(app, rng)
                for entry in range(await app.history.newest(OWNER), newest, -1):
                    await undo(app, entry)
                assert await in_memory(app) == before
            case _:
                await something_happens(app, rng)
        assert await in_memory(app) == await summed_afresh(app)


@pytest.mark.parametrize("seed", SEEDS)
async def test_an_export_imported_into_an_empty_server_knows_and_plays_the_same(app, pack, seed):
    rng, copy = random.Random(seed), owners.server(2)
    for _ in range(25):
        await something_happens(app, rng)
    # Memory is loaded afresh, as the copy's will be.
    async with open_app(app.config, app.clock, write=False) as reader:
        original = await export(reader)
        await app.imports.merge(copy, "export.json", original)
        assert await in_memory(reader, copy) == await in_memory(reader)
        assert known(await export(app, copy)) == known(original)
        assert await export(app, copy, format="outline") == await export(app, format="outline")
        for thing in WORLD.facts:
            here, there = [
                await play(reader, thing, WORLD.answers(thing), each, None) for each in (OWNER, copy)
            ]
            assert [turn.text for turn in here.turns] == [turn.text for turn in there.turns]


@pytest.mark.parametrize("seed", SEEDS)
async def test_an_export_with_the_starter_restores_everything_where_the_pack_is_off(app, monkeypatch, seed):
    rng, copy = random.Random(seed), owners.server(2)
    use_pack(monkeypatch, pack_of())
    for _ in range(20):
        await something_happens(app, rng)
    (things, questions, cells), whole = await in_memory(app), await export(app, with_starter=True)
    use_pack(monkeypatch, Pack())
    await app.imports.merge(copy, "whole.json", whole)
    there = await in_memory(app, copy)
    assert (there[0], there[1].keys(), there[2]) == (things, questions.keys(), cells)
    assert (await app.imports.merge(copy, "whole.json", whole)).changes == []


@pytest.mark.parametrize("seed", SEEDS)
async def test_any_entry_can_be_undone_alone_and_each_thing_is_still_at_one_leaf(app, pack, seed):
    rng = random.Random(seed)
    for _ in range(20):
        await something_happens(app, rng)
    newest = await app.history.newest(OWNER)
    # The second pass is for any entry that a later one depended on.
    for entry in (*rng.sample(range(1, newest + 1), newest), *range(newest, 0, -1)):
        await undo(app, entry)
        snapshot = read_knowledge(await export(app)).snapshot
        assert len({item.name for item in snapshot.things}) == len(snapshot.things)
        assert np.all(snapshot.tree.question[snapshot.tree.leaf] == -1)
    assert known(await export(app)) == known(await export(app, owners.server(2)))


@pytest.mark.parametrize("seed", SEEDS)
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
    use_pack(monkeypatch, pack_of())
    for thing in ("a sort 0", "a sort 1", "a sort 12"):
        await WORLD.game(app, thing)
    await app.repairs.correct(MODERATOR, "a sort 0", "Does it have mark 3?", Answer.PROBABLY)

    new = {thing: WORLD.facts[thing] for thing in reversed(WORLD.facts) if thing != "a sort 1"}
    use_pack(monkeypatch, pack_of(new, renamed={"a sort 0": "a zero"}))
    things, _, answers = await summed_afresh(app)
    assert sorted(things) == sorted({*WORLD.facts, "a zero"} - {"a sort 0"})
    yes, no = answers["a zero", "Does it have sign 3?"]
    assert yes == 3 * no
    assert things["a sort 12"][1] > (await summed_afresh(app, "untaught"))[0]["a sort 12"][1]


async def test_an_export_of_what_was_taught_leaves_out_the_rest(app, pack):
    await WORLD.game(app, "a sort 12")
    taught = json.loads(await export(app, taught_only=True))
    assert "a sort 12" in json.dumps(taught)
    # Its rivals got an answer each.
    assert all(len(thing["questions"]) == 1 for thing in taught["things"] if "starter" in thing)
    assert len(taught["things"]) <= 4
    assert b"a sort 12" in await export(app, taught_only=True, format="outline")
