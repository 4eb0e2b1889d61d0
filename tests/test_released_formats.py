"""What was stored in a released format must open, whole, in every later release. Never remake a fixture."""

import shutil
from pathlib import Path

import pytest

from bot.formats.knowledge.read_write import read_knowledge
from bot.services.app import open_app
from bot.services.id3.jobs import View
from bot.services.play.state import Choice, Press
from tests.services.players import OWNER, export, known

FIXTURES = Path(__file__).parent / "fixtures"
EXPORT = (FIXTURES / "format-1.json").read_bytes()
MADE_AT = 1_800_000_000


@pytest.fixture
async def app(config):
    shutil.copy(FIXTURES / "format-1.db", config.database)
    async with open_app(config, lambda: MADE_AT) as app:
        yield app


def test_the_export_is_read():
    things = [thing.name for thing in read_knowledge(EXPORT).snapshot.things]
    assert things == ["a bird", "a dog", "a car", "a cat", "寿司"]


async def test_the_export_imports_whole(app):
    await app.imports.merge("elsewhere", "export.json", EXPORT)
    assert known(await export(app, "elsewhere")) == known(EXPORT)


async def test_the_database_knows_what_it_knew(app):
    assert known(await export(app)) == known(EXPORT)
    assert (await app.imports.merge(OWNER, "export.json", EXPORT)).changes == []


async def test_its_log_can_be_undone_and_reviewed(app):
    await app.history.approve(OWNER, (await app.history.held(OWNER, 0)).id)
    await app.history.undo(OWNER, 2)
    assert {"a bus", "a dgo"} <= known(await export(app))[0].keys()
    assert await app.players.blocked(OWNER) == [3]


async def test_its_game_and_its_lesson_go_on(app):
    assert (await app.games.lesson(Press(10, 1, 1))).draft.thing == "a spoon"
    game = await app.games.back(Press(11, 2, 1), 2)
    assert [turn.answer for turn in game.board.play.turns] == [None]
    assert (await app.games.answer(Press(11, 2, 1), 3, Choice.YES)).row.version == 4


async def test_its_decision_tree_is_read(app):
    stored = await app.models.named(OWNER, "outing")
    assert b"rain" in await app.models.show(OWNER, stored, View("outline"))
