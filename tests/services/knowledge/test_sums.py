"""The stored sum of a log gives what the whole log does, and no repair waits for work it does not need."""

import asyncio
import random
import re
import threading
from contextlib import suppress
from unittest.mock import Mock

import pytest

from bot.chat.moderation import progress
from bot.formats.knowledge.log_codec import read_sum
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.outline import Outline
from bot.game.knowledge.pack import Pack
from bot.game.knowledge.totals import Totals
from bot.game.play.answers import Answer
from bot.game.tree.remap import covers
from bot.refusal import Refusal
from bot.services.knowledge import replay, store, summing
from storage.log import amendments, entries, sums
from tests.services.histories import (
    MODERATOR,
    WORLD,
    in_memory,
    pack_of,
    something_happens,
    summary,
    summed_afresh,
    use_pack,
)
from tests.services.players import OWNER, World, export, play, play_and_teach

pytestmark = pytest.mark.settings(lessons_per_hour=10_000)


@pytest.fixture(autouse=True)
def short_logs_are_summed(monkeypatch):
    for module in (store, summing):
        monkeypatch.setattr(module, "RECENT", 3)
        monkeypatch.setattr(module, "FEWEST", 1)
    monkeypatch.setattr(summing, "MOST", 4)
    use_pack(monkeypatch, pack_of())


async def from_the_whole_log(app):
    log = replay.authored(await entries.since(app.database, OWNER, 0))
    return Knowledge(replay.pack_of(app.store.source(OWNER)), log)


async def restart(app):
    await app.store.regrown()
    app.store.drop_unused()
    app.store.drop_unused()
    return await app.store.knowledge(OWNER)


async def summed_through(app):
    [(through,)] = await app.database.read("SELECT coalesce(max(through), 0) FROM sums")
    return through


async def games(app, count):
    for number in range(count):
        await WORLD.game(app, f"a sort {number % 11}", user=number % 2 + 1)
    await restart(app)


def stored_outline(app):
    with sums.reading(app.database.path, OWNER, summing.SUM_VERSION) as reader:
        return read_sum(reader.sum.head)[1] if reader.sum.head else None


async def outline_of_the_whole_log(app):
    if await amendments.is_due(app.database, OWNER):
        return None
    outline, log = Outline(), await entries.since(app.database, OWNER, 0, await summed_through(app))
    for entry, (player, change) in zip(log, replay.authored(log), strict=True):
        outline.note(entry.id, player, change)
    return outline


def lessons_of(knowledge):
    return [[*knowledge.recent_lessons.of(each, knowledge.things, knowledge.questions)] for each in range(5)]


@pytest.mark.parametrize("seed", range(2))
async def test_memory_and_the_stored_sum_always_equal_the_whole_log(app, monkeypatch, seed):
    use_pack(monkeypatch, pack_of() if seed % 2 else Pack())
    rng = random.Random(seed)
    for _ in range(40):
        await something_happens(app, rng)
        if rng.random() < 0.2 and (newest := await app.history.newest(OWNER)):
            with suppress(Refusal):
                await app.history.undo(OWNER, rng.randint(1, newest))
        whole = await from_the_whole_log(app)
        assert await in_memory(app) == await summed_afresh(app) == summary(whole)
        loaded, _ = replay.replay(app.store.source(OWNER))
        assert (loaded.teachers, lessons_of(loaded)) == (whole.teachers, lessons_of(whole))
        if await summed_through(app):
            await restart(app)
            assert stored_outline(app) == await outline_of_the_whole_log(app)
    assert await summed_through(app)


async def test_a_players_cap_holds_across_the_sum(app):
    for _ in range(12):
        await WORLD.game(app, "a sort 3")
        knowledge = await restart(app)
    await WORLD.game(app, "a sort 3")
    _, cells = knowledge.taught()
    assert await summed_through(app) > 5
    assert max(cells.yes + cells.no) == 1.5
    assert knowledge.popularity[3] == knowledge.pack.popularity[3] + 4


async def test_a_load_does_not_read_the_games_in_the_sum(app):
    for _ in range(15):
        await WORLD.game(app, "a sort 3")
    await restart(app)
    assert len(replay.replay(app.store.source(OWNER))[1].entries) == 3


async def test_undoing_a_recent_entry_keeps_the_sum_and_an_old_one_renews_it(app):
    await games(app, 12)
    stamp = await app.database.read("SELECT stamp FROM sums")
    await app.history.undo(OWNER, await app.history.newest(OWNER))
    assert await app.database.read("SELECT stamp FROM sums") == stamp
    await app.history.undo(OWNER, 1)
    assert await app.database.read("SELECT stamp FROM sums") not in ([], stamp)
    assert await in_memory(app) == summary(await from_the_whole_log(app))


async def test_undoing_an_old_game_sums_again_only_the_games_about_its_thing(app, monkeypatch):
    await games(app, 30)
    voted_on, add = set(), Totals.add

    def noting(totals, log, positions=()):
        voted_on.update(ref for _, change in log if positions for ref in change.things)
        return add(totals, log, positions)

    monkeypatch.setattr(Totals, "add", noting)
    line, _ = await app.history.undo(OWNER, 2)
    assert [ref.strip() for ref in voted_on] == [line.summary]
    assert await in_memory(app) == summary(await from_the_whole_log(app))


async def test_a_sum_is_not_read_while_it_is_out_of_date_nor_amended_if_more_has_changed(app):
    await games(app, 12)
    await entries.undo(app.database, OWNER, entry=1)
    amendment = summing._amendment(app.store.source(OWNER))
    await entries.undo(app.database, OWNER, entry=2)
    assert not await amendments.amend(app.database, OWNER, amendment)
    assert await summed_afresh(app) == summary(await from_the_whole_log(app)) == summary(await restart(app))
    assert not await amendments.is_due(app.database, OWNER)


async def test_a_moderator_is_shown_how_far_the_summing_has_got(app, monkeypatch):
    monkeypatch.setattr(summing, "MOST_AMENDED", 0)
    await games(app, 14)
    extend, edited, shown = sums.extend, asyncio.Event(), []

    async def edit(content, view):
        shown.append(int(re.search(r"(\d+)%", content)[1]))
        edited.set()

    async def slow(*arguments):
        edited.clear()
        await asyncio.wait_for(edited.wait(), 10)
        return await extend(*arguments)

    monkeypatch.setattr(progress, "EVERY_SECONDS", 0.01)
    monkeypatch.setattr(sums, "extend", slow)
    deferred = Mock(client=Mock(app=app), guild_id=1, edit_original_response=edit)
    async with progress.showing_progress(deferred):
        await app.history.undo(OWNER, 1)
    assert shown == sorted(shown) and shown[0] == 0 and 50 < shown[-1] < 100


async def test_a_sum_of_entries_that_have_changed_since_they_were_read_is_not_stored(app, monkeypatch):
    monkeypatch.setattr(store, "FEWEST", 1000)
    await games(app, 6)
    extension = summing._extension(app.store.source(OWNER), 4)
    await entries.undo(app.database, OWNER, entry=2)
    assert not await sums.extend(app.database, OWNER, summing.SUM_VERSION, extension)
    assert not await app.database.read("SELECT 1 FROM sum_rows")


async def test_summing_that_is_cut_short_goes_on_from_its_last_step(app, monkeypatch):
    monkeypatch.setattr(summing, "MOST_AMENDED", 0)
    await games(app, 20)
    await entries.undo(app.database, OWNER, entry=1)
    extend, steps = sums.extend, iter(range(2))

    async def killed_at_the_third(*arguments):
        if next(steps, None) is None:
            raise asyncio.CancelledError
        return await extend(*arguments)

    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
        patch.setattr(sums, "extend", killed_at_the_third)
        await restart(app)
    partly = await summed_through(app)
    assert await summed_afresh(app) == summary(await from_the_whole_log(app)) == summary(await restart(app))
    assert 0 < partly < await summed_through(app)


async def test_a_sum_outlasts_a_new_pack_and_is_made_again_by_a_new_version(app, monkeypatch):
    await games(app, 14)
    use_pack(monkeypatch, pack_of({name: WORLD.facts[name] for name in [*WORLD.facts][10:2:-1]}))
    assert summary(await restart(app)) == summary(await from_the_whole_log(app))
    await app.database.write(("UPDATE sums SET version = 'older', head = 'unreadable'", ()))
    assert summary(await restart(app)) == summary(await from_the_whole_log(app))
    assert await app.database.read("SELECT version FROM sums") == [(summing.SUM_VERSION,)]


@pytest.mark.parametrize("how", ["erase", "reset"])
async def test_nothing_of_a_sum_outlasts_its_log(app, how):
    await games(app, 10)
    newest = await app.history.newest(OWNER)
    await (app.privacy.erase_server(1) if how == "erase" else app.history.reset(OWNER, newest))
    assert not await app.database.read("SELECT 1 FROM sums UNION SELECT 1 FROM sum_rows")
    assert await in_memory(app) == summary(Knowledge(pack_of()))


async def test_dormant_votes_wake_in_memory_as_they_do_after_a_restart(app, monkeypatch):
    use_pack(monkeypatch, Pack())
    world = World({"a dog": set(), "a cat": {"Does it purr?"}})
    await world.game(app, "a dog")
    await world.game(app, "a cat")
    await app.repairs.correct(MODERATOR, "a cat", "Does it purr?", Answer.NO)
    await app.history.undo(OWNER, 2)
    await world.game(app, "a cat")
    assert await in_memory(app) == summary(await restart(app))


async def test_a_change_is_reported_as_saved_though_every_worker_dies_after_it(app, monkeypatch):
    await games(app, 3)

    async def cut_short(*job):
        raise Refusal("That was cut short.")

    with monkeypatch.context() as patch:
        patch.setattr(store, "QUICK_ENTRIES", 0)
        patch.setattr(app.workers, "run", cut_short)
        done = await app.repairs.merge(MODERATOR, "question", "Does it have mark 2?", "Does it have mark 3?")
    assert (await app.store.knowledge(OWNER)).questions.count == 5
    with monkeypatch.context() as patch:
        patch.setattr(store, "QUICK_ENTRIES", 0)
        patch.setattr(app.workers, "run", cut_short)
        await app.history.undo(OWNER, done.entry)
        await app.store.regrown()
    assert (await app.store.knowledge(OWNER)).questions.count == 6


async def test_an_import_is_reported_as_saved_though_its_regrowth_is_cut_short(app, monkeypatch):
    run = app.workers.run

    async def dying_in_a_load(job, *arguments):
        if job is replay.load_for_play:
            raise Refusal("That was cut short.")
        return await run(job, *arguments)

    monkeypatch.setattr(app.workers, "run", dying_in_a_load)
    assert (await app.imports.merge(OWNER, "more.csv", World({"a kite": {"Can it fly?"}}).table())).entry
    assert "a kite" in (await in_memory(app))[0]


async def test_repairs_and_undos_do_not_wait_for_a_regrowth(app, monkeypatch):
    await games(app, 11)
    resume, run = asyncio.Event(), app.workers.run

    async def held_up(*job):
        result = await run(*job)
        await resume.wait()
        return result

    monkeypatch.setattr(app.workers, "run", held_up)
    knowledge = await app.store.knowledge(OWNER)
    root = knowledge.questions[int(knowledge.tree.question[0])].name
    async with asyncio.timeout(20):
        await app.repairs.remove(MODERATOR, "thing", "a sort 1")
        await app.history.undo(OWNER, (await app.repairs.remove(MODERATOR, "thing", "a sort 2")).entry)
        await app.repairs.remove(MODERATOR, "question", root)
    for _ in range(2):
        knowledge = await app.store.knowledge(OWNER)
        assert covers(knowledge.tree, knowledge.things)
        assert knowledge.questions.live[knowledge.tree.question[knowledge.tree.question >= 0]].all()
        assert not (await play(app, "a sort 1", WORLD.answers("a sort 1"))).won
        assert (await play(app, "a sort 2", WORLD.answers("a sort 2"))).won
        resume.set()
        await app.store.regrown()


async def test_an_export_just_after_a_repair_grows_no_tree_beside_the_regrowth(app, monkeypatch):
    await games(app, 11)
    resume, growths, grow = threading.Event(), [], replay.grow

    def held_up(model):
        growths.append(model)
        assert resume.wait(20)
        return grow(model)

    monkeypatch.setattr(replay, "grow", held_up)
    knowledge = await app.store.knowledge(OWNER)
    await app.repairs.remove(MODERATOR, "question", knowledge.questions[int(knowledge.tree.question[0])].name)
    assert await export(app) and await export(app, format="csv")
    outline = asyncio.create_task(export(app, format="outline"))
    await asyncio.sleep(0)
    resume.set()
    assert await outline == await export(app, format="outline")
    assert len(growths) == 1


async def test_a_game_that_is_taken_back_is_soon_forgotten(app):
    before = await in_memory(app)
    await WORLD.game(app, "a sort 3")
    await app.history.take_back(OWNER, 1)
    assert await in_memory(app) == before


async def test_autocomplete_answers_from_the_pack_while_a_long_log_loads(app, monkeypatch):
    monkeypatch.setattr("bot.services.moderation.repairs.pack_of", replay.pack_of)
    await games(app, 11)
    app.store.drop_unused()
    app.store.drop_unused()
    resume, run = asyncio.Event(), app.workers.run

    async def slow(*job):
        await resume.wait()
        return await run(*job)

    monkeypatch.setattr(store, "QUICK_ENTRIES", 0)
    monkeypatch.setattr(app.workers, "run", slow)
    names = await app.repairs.complete(OWNER, "thing", "sort", 25)
    assert "a sort 1" in names and "a sort 10" not in names
    resume.set()
    await app.store.regrown()
    assert "a sort 10" in await app.repairs.complete(OWNER, "thing", "sort", 25)


async def test_games_keep_a_thing_known_when_an_old_entry_that_only_named_it_is_undone(app):
    entry = (await app.imports.merge(OWNER, "more.csv", b"thing,Is it new?\na sort 12,\na kite,yes")).entry
    await play_and_teach(app, "a sort 12", WORLD.answers("a sort 12"))
    for _ in range(6):
        await WORLD.game(app, "a sort 3")
    await restart(app)
    await app.history.undo(OWNER, entry)
    assert "a sort 12" in (await summed_afresh(app))[0]
    assert await in_memory(app) == await summed_afresh(app)


async def test_an_undo_while_a_sum_is_extended_does_not_start_the_sum_again(app, monkeypatch):
    await games(app, 12)
    monkeypatch.setattr(summing, "RECENT", 0)
    extend, starts = sums.extend, []

    async def after_an_undo(database, owner, version, extension):
        await entries.undo(database, owner, entry=2)
        starts.append(extension.earlier.through)
        return await extend(database, owner, version, extension)

    monkeypatch.setattr(sums, "extend", after_an_undo)
    await summing.Summing(app.database, app.workers).catch_up(app.store.source(OWNER))
    assert starts and 0 not in starts
    assert summary(await restart(app)) == await summed_afresh(app)
