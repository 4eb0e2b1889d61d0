"""Lessons where the bot knows enough to have runners-up, and questions left to ask."""

import pytest

from storage.log import entries
from tests.chat.server import buttons, last, text
from tests.process.players import World


@pytest.fixture
async def server(server):
    proposal = await server.mod("import", file=("things.csv", World.made_up(60, 40).table()))
    await server.moderator.click(proposal, label="Import")
    return server


async def runners_up(server, board):
    form = await server.player.click(board, label="Teach me")
    menu = form.modal["components"][0]
    assert menu["label"] == "Was it one of these?"
    return form, [option["value"] for option in menu["component"]["options"]]


async def test_a_runner_up_can_be_picked_instead_of_typed(server):
    board = await server.lose()
    form, names = await runners_up(server, board)
    assert len(names) == 25
    assert not any(f"Is it {name}?" in text(board) for name in names)
    await server.player.submit_modal(form, {"runner-up": [names[3]]})
    assert f"It was {names[3]}" in text(board)


async def test_the_lost_board_takes_a_runner_up_in_one_tap_and_only_once(server):
    board = await server.lose()
    menu = board.components[0]["components"][0]
    name = menu["options"][0]["value"]
    before = await entries.newest(server.app.database, server.owner)
    await server.player.select(board, [name], custom_id=menu["custom_id"])
    assert f"It was {name}" in text(board)
    assert menu["custom_id"] not in str(board.components)
    assert await entries.newest(server.app.database, server.owner) == before + 1


async def test_a_form_with_neither_a_pick_nor_a_name_is_asked_again(server):
    form, _ = await runners_up(server, await server.lose())
    assert "Try again" in buttons(last(await server.player.submit_modal(form, {})))


@pytest.mark.settings(lessons_per_hour=1)
async def test_placing_answers_outlast_a_restart_and_the_limit_and_are_undone_with_the_lesson(server):
    first = await entries.newest(server.app.database, server.owner) + 1
    board = await server.play()
    while "Teach me" not in buttons(board):
        await server.player.click(board, label="Don't know" if "Probably" in buttons(board) else "No")
    panel = await server.name(board, "a cow")
    await server.player.click(panel, label="Save without one")
    asked = text(panel).rpartition("### ")[2]
    await server.restart()
    for label in ("Yes", "Don't know", "No", "That's enough"):
        await server.player.click(panel, label=label)
    assert (text(panel), buttons(panel)) == ("Thanks! I'll remember **a cow**.", {})
    knowledge = await server.app.store.knowledge(server.owner)
    assert knowledge.beliefs(knowledge.things.find("cow"))[knowledge.questions.find(asked)] == 1
    sql = "SELECT count(*) FROM entries WHERE id >= ? AND state = 'live'"
    assert await server.app.database.read(sql, first) == [(3,)]
    await server.app.history.undo(server.owner, first)
    assert await server.app.database.read(sql, first) == [(0,)]
