from discord import InteractionType

from bot.game.knowledge.refs import taught_ref
from bot.services.moderation.reports import SHORT_CODE, Taught
from tests.process.members import next_shown
from tests.process.players import World, import_file


async def press_all(user):
    await reviewing(user)
    await reporting(user)
    await repairing(user)


async def reviewing(user):
    await user.name("a spoon")
    await user.mod("review", **{"every-lesson": True})
    for thing in ("a boat", "a kettle", "a violin", "a glacier"):
        await user.press(await user.name(thing), "Save without one")
    queue = await user.mod("review", "Approve", "Reject")
    assert (user.entries(), user.entries("rejected"), user.entries("held")) == (2, 1, 2)
    await user.through(queue, "Later", "Later", "Reject this and the 1 after it")


async def reporting(user):
    spoon = Taught("thing", taught_ref("a spoon", 1), "a spoon")
    menu = await user.press_id(await user.mod("history"), f"report:{spoon.code[:SHORT_CODE]}")
    picked = {"component_type": 3, "custom_id": "report-pick", "values": [spoon.code]}
    shown = await next_shown(await user.deliver(InteractionType.component, picked, message=menu.data))
    assert "is hidden" in shown.text
    assert "Nothing is waiting" in (await user.mod("review", "Keep")).text


async def repairing(user):
    world, before = World.made_up(8, 30), user.entries()
    await user.mod("import", "Cancel", file=("things.csv", world.table()))
    await import_file(user, "things.csv", world.table())
    assert user.entries() == before + 1
    await user.mod("thing show", "Next", thing=world.things[0])
    await user.mod("thing rename", "Undo", thing="a spoon", name="a ladle")
    for thing in world.things:
        await user.mod("thing remove", thing=thing)
    await user.mod("history", "Older")
    await user.mod("undo", "Undo it all", user=user)
    await user.mod("reset", "Erase it all")
