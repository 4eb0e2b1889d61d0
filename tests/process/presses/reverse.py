"""The reverse game and the daily puzzle."""

from discord import InteractionType

from tests.process.members import next_shown


async def press_all(user):
    world = await user.know_a_world(3, 30)
    board = await user.slash("20q reverse")
    await user.press(await user.fill_in(board, "Ask", text=f"{world.questions[0]} at home"), "Ask that")
    board = await user.press(board, "Hint")
    assert "18 turns left" in board.text
    await user.press(await user.slash("20q ask", question=world.questions[1]), "Show the board")

    puzzle = await user.slash("20q daily")
    await user.press(await user.slash("20q guess", name=world.things[0]), "My daily puzzle")
    for thing in world.things[1:]:
        puzzle = await user.fill_in(puzzle, "Guess", text=thing) if "Guess" in puzzle.buttons else puzzle
    await user.through(await user.through(puzzle, "Post result", "Try it"), "Ranking")

    board = await user.press(await user.slash("20q reverse"), "Give up")
    menu = await user.press(board, "Dispute")
    picked = {"component_type": 3, "custom_id": menu.data["components"][0]["components"][0]["custom_id"]}
    asked = await user.deliver(InteractionType.component, picked | {"values": ["0"]}, message=menu.data)
    await user.press(await next_shown(asked), "Sometimes")
    assert user.entries() == 2
    await user.press(board, "Play again")
