"""Every button and form, pressed or submitted twice at once, acts once. A new route needs a press here."""

import asyncio

from discord import InteractionType

from bot.chat.client import ROUTES
from tests.process.host import until
from tests.process.members import Member, next_shown
from tests.process.players import World, import_file


class DoubleTapper(Member):
    """A moderator whose every press and form reaches the bot twice."""

    def __init__(self, discord):
        super().__init__(discord, moderator=True)
        self.routes = set()
        self.repeats = []

    async def deliver(self, kind, data, **more):
        first = await super().deliver(kind, data, **more)
        if kind in (InteractionType.component, InteractionType.modal_submit):
            route = data["custom_id"].partition(":")[0]
            self.routes.add(route)
            self.repeats.append((route, repeat := await super().deliver(kind, data, **more)))
            await until(lambda: repeat.acknowledged)
        return first

    async def through(self, message, *labels):
        for label in labels:
            message = await self.press(message, label)
        return message

    async def mod(self, command, /, *labels, **options):
        return await self.through(await self.slash(f"20q-mod {command}", **options), *labels)

    async def name(self, thing):
        """Lose a game, say what it was, and return the private reply."""
        board = await self.slash("20q play")
        while "No" in board.buttons:
            board = await self.press(board, "No")
        shown = await self.fill_in(board, "Teach me", thing=thing)
        return shown if shown.private else await next_shown(shown.exchange)


def entries(host, state="live"):
    return host.query("SELECT count(*) FROM entries WHERE state = ?", state)[0][0]


async def teaching(host, user):
    await user.name("an eagle")
    panel = await user.press(await user.name("a beagle"), "No, keep mine")
    await user.fill_in(panel, "Write a question", question="Does it bark?", answer=["YES"])
    await user.press(await user.name("a spoon"), "Save without one")
    assert entries(host) == 3


async def playing(host, user):
    board = await user.through(await user.slash("20q help"), "Play", "Yes")
    assert " 2 of 20" in board.text
    board = await user.through(board, "Back", "Yes")
    while "Yes" in board.buttons:
        board = await user.press(board, "Yes")
    await user.through(board, "Back", "Stop")
    assert (entries(host), entries(host, "undone")) == (3, 1)
    assert host.query("SELECT games, wins FROM owners") == [(3, 0)]


async def reviewing(host, user):
    await user.mod("review", **{"every-lesson": True})
    for thing in ("a boat", "a kettle", "a violin", "a glacier"):
        await user.press(await user.name(thing), "Save without one")
    queue = await user.mod("review", "Approve", "Reject")
    assert (entries(host), entries(host, "rejected"), entries(host, "held")) == (4, 1, 2)
    await user.through(queue, "Later", "Later", "Reject this and the 1 after it")


async def repairing(host, user):
    world, before = World.made_up(3, 30), entries(host)
    await user.mod("import", "Cancel", file=("things.csv", world.table()))
    await import_file(user, "things.csv", world.table())
    assert entries(host) == before + 1
    await user.mod("thing show", "Next", thing=world.things[0])
    await user.mod("thing rename", "Undo", thing="a spoon", name="a ladle")
    for thing in world.things:
        await user.mod("thing remove", thing=thing)
    await user.mod("history", "Older")
    await user.mod("undo", "Undo it all", user=user)
    await user.mod("reset", "Erase it all")


async def consulting(host, user):
    await user.through(await user.slash("wait"), "Some", "Post here")
    await user.mod("train", name="t", file=("t.csv", b"Sky,Go\nblue,yes\ngrey,no\nblue,yes\n"))
    await user.mod("train", "Replace it", name="t", file=("t.csv", b"Heat,Go\n1.5,yes\n2.5,no\n"))
    await user.fill_in(await user.slash("id3 classify", name="t"), "Type it", number="2")
    await user.mod("delete-tree", "Delete", name="t")


async def leaving(host, user):
    await user.press(await user.slash("20q forget-me"), "Forget me")


async def test_every_route_acts_once(host):
    await host.start()
    user = DoubleTapper(host.discord)
    for walk in (teaching, playing, reviewing, repairing, consulting, leaving):
        await walk(host, user)
    await asyncio.sleep(0.2)
    assert user.routes == set(ROUTES)
    for route, repeat in user.repeats:
        # A repeat shows nothing, though it may open the same form again.
        assert repeat.shown.empty() or "custom_id" in (await next_shown(repeat)).data, route
    assert "Traceback" not in host.log
