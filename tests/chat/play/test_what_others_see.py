"""What one member teaches is not put before the next player."""

import pytest

from tests.chat.server import buttons, text


@pytest.fixture
async def server(server):
    preview = await server.mod("import", file=("pets.csv", b"thing,Is it real?\ndog,yes\n"))
    await server.moderator.click(preview, label="Import")
    for _ in range(3):
        await server.play("Yes")
    return server


async def first_turn(server, player):
    board = await server.play(player=player)
    shown = text(board)
    await player.click(board, label="Stop")
    return shown


async def test_a_lesson_is_the_first_guess_for_its_teacher_alone(server):
    await server.other.click(await server.teach("a zorb", player=server.other), label="Save without one")
    assert "a zorb" not in await first_turn(server, server.player)
    assert "Is it a zorb?" in await first_turn(server, server.other)


@pytest.mark.parametrize("name", ["f u c k", "ꜱʜɪᴛ", "a pedophile"])
async def test_a_name_that_is_mended_into_a_rude_one_is_held(server, name):
    panel = await server.teach("a zorb")
    await server.player.submit_modal(
        await server.player.click(panel, label="Change the name"), {"thing": name}
    )
    await server.player.click(panel, label="Save without one")
    assert "A moderator will look" in text(panel) and await server.things() == ["a dog"]


async def test_a_player_who_is_blocked_in_mid_game_cannot_teach_and_the_others_can(server):
    board = await server.play(anyone=True)
    await server.other.click(board, label="No")
    await server.mod("block", user=server.other)
    while "Teach me" not in buttons(board):
        await server.player.click(board, label="No")
    assert "turned off teaching" in text((await server.other.click(board, label="Teach me")).response)
    await server.ask(await server.name(board, "a rock"), "Is it stone?")
    assert "a rock" in await server.things()
