from discord import InteractionType

from tests.process.members import next_shown


async def lost_game(user):
    """One in which nothing is said of the thing, so that there is much left to ask."""
    board = await user.slash("20q play")
    while "No" in board.buttons:
        board = await user.press(board, "Don't know" if "Probably" in board.buttons else "No")
    return board


async def press_all(user):
    await user.name("an eagle")
    panel = await user.press(await user.name("a beagle"), "No, keep mine")
    await user.fill_in(panel, "Write a question", question="Does it bark?", answer=["YES"])
    await user.press(await user.name("a spoon"), "Save without one")
    assert user.entries() == 3

    world = await user.know_a_world(things=60, questions=40)
    shown = await user.fill_in(await lost_game(user), "Teach me", thing="a ladle")
    await user.through(shown, "Save without one", "Yes", "That's enough")
    assert user.entries() == 6

    board = await lost_game(user)
    menu = board.buttons["Teach me"].replace("teach", "teach-pick")
    picked = {"component_type": 3, "custom_id": menu, "values": [world.things[0]]}
    await next_shown(await user.deliver(InteractionType.component, picked, message=board.data))
    assert user.entries() == 7
