"""What the starter pack adds to a board: themes, emoji and a line about a thing."""

import pytest

from bot.formats.knowledge.starter.source import read_starter
from bot.game.knowledge.pack import Pack
from bot.services.knowledge import starter
from tests.chat.server import buttons, last, text

QUESTIONS = """
theme animals = animal
theme food = edible
animal: Is it an animal?
edible: Can you eat it?
bark: Does it bark?
round: Is it round?
"""
THINGS = """
a dog *****: animal bark | 🐶 a pet that fetches
a cat: animal
a pizza: edible round
a banana: edible
a ball: round
a chair:
"""
with_a_pack = pytest.mark.settings(starter=True)


@pytest.fixture(autouse=True)
def small_pack(tmp_path, monkeypatch):
    (folder := tmp_path / "pack" / "common").mkdir(parents=True)
    (folder / "questions.txt").write_text(QUESTIONS, "utf-8")
    (folder / "things.txt").write_text(THINGS, "utf-8")
    monkeypatch.setattr(starter, "_pack", Pack(read_starter(folder.parent)))


@with_a_pack
async def test_the_first_board_offers_themes_and_back_takes_one_back(server):
    board = await server.play()
    first = text(board)
    assert {"Animals", "Food", "Yes", "Stop"} <= {*buttons(board)}
    assert "Report" not in buttons(board)
    await server.player.click(board, label="Animals")
    await server.restart()
    assert "think of an animal" in text(board)
    assert " 1 of 20" in text(board)
    assert "Is it an animal?" not in text(board)
    await server.player.click(board, label="Back")
    assert text(board) == first
    await server.player.click(board, label="No")
    assert "Animals" not in buttons(board)


@with_a_pack
async def test_only_the_starter_picks_the_theme(server):
    board = await server.play(anyone=True)
    assert "Only the player who started" in text(last(await server.other.click(board, label="Food")))


@with_a_pack
async def test_a_theme_that_is_asked_for_during_a_game_keeps_its_answers(server):
    await server.play("Don't know")
    board = await server.play(theme="food")
    assert "'s game (food)" in text(board)
    assert " 2 of 20" in text(board)


@with_a_pack
async def test_a_guess_shows_the_things_emoji_and_line_and_takes_close(server):
    board = await server.play(theme="animals")
    while "Close" not in buttons(board):
        await server.player.click(board, label="Yes" if "bark" in text(board) else "No")
    assert text(board).endswith("## Is it a dog? 🐶\nA pet that fetches")
    await server.player.click(board, label="Close")
    assert "🤏 Is it a dog?" in text(board)


async def test_without_the_pack_no_theme_is_offered(knowing):
    assert "Animals" not in buttons(await knowing.play())
    play = knowing.env.bot.tree.get_command("20q").get_command("play")
    assert [option.name for option in play.parameters] == ["anyone", "vote"]
