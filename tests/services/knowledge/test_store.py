import asyncio
import gc
import json
import random
import time
import weakref
from threading import get_ident

import numpy as np
import pytest

from bot.game.guessing.model import AnswerModel
from bot.game.play.answers import Answer
from bot.game.tree.remap import covers
from bot.services import owners
from bot.services.app import open_app
from bot.services.knowledge import cache, store
from bot.services.knowledge.starter import the_pack
from tests.services.players import OWNER, World, export, play, play_and_teach, saying_yes_to, teach

pytestmark = pytest.mark.settings(lessons_per_hour=10_000)


async def test_twenty_lessons_at_once_at_one_leaf_are_all_kept(app):
    await play_and_teach(app, "a dog", saying_yes_to())
    game = await play(app, "", saying_yes_to())
    lessons = {f"a sort {n}": f"Does it have mark {n}?" for n in range(20)}
    await asyncio.gather(
        *(
            teach(app, game, thing, saying_yes_to(question), lambda rival, question=question: question, user)
            for user, (thing, question) in enumerate(lessons.items(), 1)
        )
    )
    await app.store.regrown()
    knowledge = await app.store.knowledge(OWNER)
    assert knowledge.things.count == 21
    assert covers(knowledge.tree, knowledge.things)
    assert len(json.loads(await export(app))["questions"]) == 20


async def test_a_lesson_lands_even_when_the_thing_is_too_deep_to_reach(app):
    chain = {f"a sort {n}": {f"Does it have mark {n}?"} for n in range(40)}
    await app.imports.merge(OWNER, "chain.csv", World(chain).table())
    game = await play_and_teach(app, "a kite", saying_yes_to("Can it fly?"), lambda rival: "Can it fly?")
    assert len(game.turns) <= 20
    assert "a kite" in (await export(app, format="outline")).decode()


async def test_a_lesson_that_lands_during_a_regrowth_is_not_lost(app, monkeypatch):
    world = World.random(12, 8)
    await app.imports.merge(OWNER, "world.csv", world.table())
    grown, resume, run = asyncio.Event(), asyncio.Event(), app.workers.run

    async def held_up(*job):
        result = await run(*job)
        grown.set()
        await resume.wait()
        return result

    monkeypatch.setattr(app.workers, "run", held_up)
    monkeypatch.setattr(store, "regrowth_due", lambda changes, things: True)
    await world.game(app, "a sort 1")
    await grown.wait()
    kite = saying_yes_to("Can it fly?")
    await play_and_teach(app, "a kite", kite, lambda rival: "Can it fly?")
    resume.set()
    await app.store.regrown()
    assert (await play(app, "a kite", kite)).won
    assert "a kite" in (await export(app, format="outline")).decode()


async def test_a_broad_question_takes_the_root(app):
    world = World.random(40, 10)
    world.facts |= {"a dog": {"Is it a canine?"}, "a rock": set()}
    for thing in ("a rock", "a dog"):
        await world.game(app, thing)
    assert (await play(app, "", saying_yes_to())).turns[0].text == "Is it a canine?"
    rng = random.Random(0)
    for _ in range(200):
        await world.game(app, rng.choice([*world.facts]), user=rng.randrange(1, 20))
        await app.store.regrown()
    root = (await play(app, "", saying_yes_to())).turns[0].text
    assert 10 <= sum(root in yes for yes in world.facts.values()) <= 30


@pytest.mark.parametrize("lies", [1.0, 0.5])
async def test_fifty_lying_games_do_not_stop_an_honest_dog_being_guessed(app, lies):
    world = World.random(30, 16)
    world.facts["a dog"] = world.facts.pop("a sort 0")
    await app.imports.merge(OWNER, "world.csv", world.table())
    truth, rng = world.answers("a dog"), random.Random(0)
    for _ in range(50):
        game = await play(
            app, "", lambda asked: truth(asked).opposite if rng.random() < lies else truth(asked)
        )
        await teach(app, game, "a dog", truth, lambda rival: "", user=666)
        await app.store.regrown()
    assert (await play(app, "a dog", truth)).won


async def test_a_popular_thing_is_guessed_sooner(app):
    world = World.random(64, 14)
    await app.imports.merge(OWNER, "world.csv", world.table())
    before = await play(app, "a sort 5", world.answers("a sort 5"))
    for user in range(1, 100):
        after = await world.game(app, "a sort 5", user)
        await app.store.regrown()
    assert after.won
    assert len(after.turns) < len(before.turns)


async def test_what_is_in_memory_is_what_a_restart_finds(config):
    world = World.random(25, 9)
    async with open_app(config, time.time) as app:
        for turn, thing in enumerate([*world.facts] * 2):
            await world.game(app, thing, user=turn % 3 + 1)
        await app.store.regrown()
        before = await app.store.knowledge(OWNER)
    async with open_app(config, time.time) as app:
        after = await app.store.knowledge(OWNER)
    everything = np.arange(len(before.things))
    assert np.array_equal(before.tree.question, after.tree.question)
    assert np.array_equal(before.tree.leaf, after.tree.leaf)
    assert np.allclose(before.cells(everything).yes, after.cells(everything).yes)
    assert np.allclose(before.popularity, after.popularity)


async def test_knowledge_that_is_not_in_use_leaves_memory(app, monkeypatch):
    monkeypatch.setitem(cache.ROOM, "small", 2 * cache.OVERHEAD)
    first = await app.store.knowledge(OWNER)
    assert await app.store.knowledge(OWNER) is first
    for server in range(2, 5):
        await app.store.knowledge(owners.server(server))
    second = await app.store.knowledge(OWNER)
    assert second is not first
    app.store.drop_unused()
    app.store.drop_unused()
    assert await app.store.knowledge(OWNER) is not second


async def test_small_knowledge_keeps_within_its_room_however_many_servers_are_busy(app, monkeypatch):
    monkeypatch.setitem(cache.ROOM, "small", 5 * cache.OVERHEAD)
    alive = weakref.WeakSet([await app.store.knowledge(owners.server(server)) for server in range(1, 30)])
    await asyncio.sleep(0)
    gc.collect()
    assert len(alive) <= 5


async def test_large_knowledge_that_is_in_use_stays_whatever_the_room(app, monkeypatch):
    monkeypatch.setattr(cache, "LARGE", 0)
    monkeypatch.setitem(cache.ROOM, "large", 0)
    first = await app.store.knowledge(OWNER)
    await app.store.knowledge(owners.server(2))
    assert await app.store.knowledge(OWNER) is first
    monkeypatch.setattr(cache, "BUSY_SECONDS", 0)
    await app.store.knowledge(owners.server(3))
    assert await app.store.knowledge(OWNER) is not first


async def test_games_that_end_together_are_learned_together(app, monkeypatch):
    world = World.random(12, 8)
    await app.imports.merge(OWNER, "world.csv", world.table())
    monkeypatch.setattr(store, "regrowth_due", lambda changes, things: False)
    knowledge = await app.store.knowledge(OWNER)
    before, batches, learn = knowledge.popularity, [], knowledge.learn
    monkeypatch.setattr(knowledge, "learn", lambda log: (batches.append(len(log)), learn(log)))
    await asyncio.gather(*(world.game(app, thing, user) for user, thing in enumerate(world.facts, 1)))
    assert sum(batches) >= 12 > len(batches)
    assert np.array_equal(knowledge.popularity, before + 1)


async def test_no_model_is_fitted_on_the_event_loop_nor_for_an_export(app, monkeypatch):
    threads, fit = [], AnswerModel.fit
    monkeypatch.setattr(AnswerModel, "fit", lambda *given: (threads.append(get_ident()), fit(*given))[1])
    await app.imports.merge(OWNER, "world.csv", World.random(12, 8).table())
    assert threads and get_ident() not in threads
    threads.clear()
    assert await export(app) and not threads


@pytest.mark.settings(starter=True)
async def test_a_server_stores_no_copy_of_the_pack_and_shares_it_with_child_processes(config):
    async with open_app(config, time.time, processes=True) as app:
        await play_and_teach(app, "a wibbleflop", lambda question: Answer.NO, lambda rival: "Does it wibble?")
        assert (await app.store.knowledge(OWNER)).size < 50_000
        async with app.store.repairing(OWNER) as repair:
            repair.regrow = True
        knowledge = await app.store.knowledge(OWNER)
        assert knowledge.pack is the_pack(config.database)
        assert knowledge.popularity.nbytes > 10 * knowledge.model.patched_popularity.size
        assert knowledge.model.patched_popularity.shared is knowledge.pack.popularity
        assert knowledge.model.starter is knowledge.pack.rows
        assert knowledge.things.count == len(knowledge.pack.things.items) + 1
        [(compiled,)] = await app.database.read("SELECT length(data) FROM starter_pack")
    assert config.database.stat().st_size - compiled < 1_000_000
