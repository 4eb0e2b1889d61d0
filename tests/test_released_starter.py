"""What the released code stored over its own starter pack is still so under today's. Never remake a fixture.

The server taught a quokka (as today's pack has it), Jinx (a cocktail), a tapir (a vehicle, then renamed), an
okapi (then removed), a flumph, a floomf and a zibble. It repaired things and questions of both kinds, which
regrew its tree. One game is in progress, and one lesson.
"""

import gzip
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bot.game.knowledge.knowledge import BARE
from bot.game.play.answers import Answer
from bot.game.play.lesson_dialogue import TypedQuestion
from bot.game.tree.tree import NONE
from bot.services.app import open_app
from bot.services.knowledge import replay
from bot.services.play.state import Choice, Press
from tests.game.starter import the_real_pack
from tests.services.histories import use_pack
from tests.services.players import OWNER

TAUGHT = {"Jinx", "a Tapir van", "a flumph", "a zibble"}
ASKED = {
    "Does it seem to smile in photos?",
    "Is it our club's own cocktail?",
    "Does it come as a kit?",
    "Does it float in dungeons?",
    "Does it hum when it is used?",
}


def fixture(ending):
    return gzip.decompress(
        (Path(__file__).parent / "fixtures" / f"format-1-starter.{ending}.gz").read_bytes()
    )


@pytest.fixture
async def app(config, monkeypatch):
    use_pack(monkeypatch, the_real_pack())
    config.database.write_bytes(fixture("db"))
    async with open_app(config, lambda: 1_800_000_000) as app:
        yield app


@pytest.fixture
def no_growing(monkeypatch):
    """Growing the real pack's tree takes seconds, so all things share one leaf."""
    monkeypatch.setattr(
        replay, "grow", lambda model: replace(BARE, leaf=np.where(model.popularity > 0, 0, NONE))
    )


def says(knowledge, thing, question):
    at = knowledge.things.find(thing)
    assert knowledge.things[at].name == thing
    return Answer.nearest(knowledge.beliefs(at)[knowledge.questions.find(question)])


def own_names(catalogue):
    return {catalogue[at].name for at in catalogue if at >= catalogue.inherited}


def check_what_was_taught(knowledge):
    things, questions = knowledge.things, knowledge.questions
    assert (own_names(things), own_names(questions)) == (TAUGHT, ASKED)
    assert things[things.find("a quokka")].starter == "a quokka"
    assert says(knowledge, "a quokka", "Does it seem to smile in photos?") is Answer.YES
    assert says(knowledge, "Jinx", "Is it our club's own cocktail?") is Answer.YES
    assert says(knowledge, "a Tapir van", "Does it come as a kit?") is Answer.YES
    for animal in ("a tapir", "an okapi"):
        assert says(knowledge, animal, "Is it an animal?") is Answer.YES
    assert things.at("\tJinx") not in (NONE, things.find("Jinx"))
    assert things[things.at("\ta sofa")].name == "a comfy seat"
    assert things.at("\ta toad") == things.find("a frog") == things.find("a toad")
    assert things.at("\ta jellyfish") == things.find("a flumph") == things.find("a floomf")
    assert things.find("a spider") == NONE
    assert says(knowledge, "a dog", "Is it a plaything?") is Answer.YES
    assert says(knowledge, "a quokka", "Is it a plaything?") is Answer.PROBABLY
    assert questions.at("\tappliance") == questions.at("\tmachine")
    assert questions.find("Does it drift in caves?") == questions.find("Does it float in dungeons?")
    assert questions.at("\tbrand") == questions.find("Does it have striped legs?") == NONE
    assert knowledge.popularity[things.find("a cat")] == knowledge.pack.popularity[things.find("a cat")] + 2


def known_by(app, owner):
    return replay.replay(app.store.source(owner))[0]


async def test_the_database_keeps_what_was_taught_and_its_game_and_lesson_go_on(app):
    check_what_was_taught(await app.store.knowledge(OWNER))
    game = await app.games.answer(Press(11, 2, 2), 4, Choice.YES)
    assert [turn.answer for turn in game.board.play.turns[:4]] == [
        Answer.YES,
        Answer.YES,
        Answer.NO,
        Answer.YES,
    ]
    assert game.board.play.pending
    for reply in (TypedQuestion("Is it for stirring porridge?"), Answer.YES):
        lesson = await app.games.lesson(Press(10, 1, 1))
        await app.games.teach(Press(10, 1, 1), lesson.version, reply)
    assert says(await app.store.knowledge(OWNER), "a spurtle", "Is it for stirring porridge?") is Answer.YES


async def test_its_json_restores_what_was_taught_and_nothing_of_the_old_pack(app, no_growing):
    assert (await app.imports.merge(OWNER, "old.json", fixture("json"))).changes == []
    await app.imports.merge("elsewhere", "old.json", fixture("json"))
    here, there = known_by(app, OWNER), await app.store.knowledge("elsewhere")
    check_what_was_taught(there)
    for thing in range(here.things.inherited):
        assert sorted(there.things[thing].names) == sorted(here.things[thing].names)
    np.testing.assert_allclose(
        there.popularity[there.things.live], here.popularity[here.things.live], atol=1e-3
    )
    assert len(there.taught()[1]) == pytest.approx(len(here.taught()[1]), abs=5)


async def test_its_table_restores_what_was_taught_and_nothing_of_the_old_pack(app, no_growing):
    await app.imports.merge("elsewhere", "old.csv", fixture("csv"))
    there = await app.store.knowledge("elsewhere")
    assert own_names(there.things) == TAUGHT - {"a flumph"}
    # A table does not tell a merge from a rename.
    assert there.things.at("\ta jellyfish") == there.things.find("a flumph")
    assert own_names(there.questions) == ASKED
    assert says(there, "a zibble", "Does it hum when it is used?") is Answer.YES
    assert says(there, "a dog", "Is it a plaything?") is Answer.YES
    assert there.things[there.things.at("\ta sofa")].name == "a comfy seat"
    assert len(there.taught()[1]) < 300
