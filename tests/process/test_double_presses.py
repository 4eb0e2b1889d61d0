"""Every button and form, pressed or submitted twice at once, acts once.

Each file in presses/ has a `press_all(user)` for one feature, which runs in an empty server of its own.
A new route needs a press in one of them.
"""

import asyncio
from importlib import import_module
from pathlib import Path

from discord import InteractionType

from bot.chat.client import ROUTES
from tests.process.host import hosting, until
from tests.process.members import Member, next_shown
from tests.process.players import World, import_file

FEATURES = sorted(path.stem for path in Path(__file__).with_name("presses").glob("*.py"))


class DoubleTapper(Member):
    """A moderator whose every press and form reaches the bot twice."""

    def __init__(self, host, server):
        super().__init__(host.discord, server, moderator=True)
        self.host = host
        self.owner = f"server:{self.server_id}"
        self.repeats = []

    async def deliver(self, kind, data, **more):
        first = await super().deliver(kind, data, **more)
        if kind in (InteractionType.component, InteractionType.modal_submit):
            route = data["custom_id"].partition(":")[0]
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

    def entries(self, state="live"):
        sql = "SELECT count(*) FROM entries WHERE owner = ? AND state = ?"
        return self.host.query(sql, self.owner, state)[0][0]

    async def know_a_world(self, things=3, questions=30):
        world = World.made_up(things, questions)
        await import_file(self, "things.csv", world.table())
        return world


async def test_every_route_acts_once(tmp_path):
    async with hosting(tmp_path, servers=len(FEATURES), starter=False) as host:
        await host.start()
        users = [DoubleTapper(host, server) for server in range(len(FEATURES))]
        for feature, user in zip(FEATURES, users, strict=True):
            await import_module(f"tests.process.presses.{feature}").press_all(user)
        await asyncio.sleep(0.2)
        assert {route for user in users for route, _ in user.repeats} == set(ROUTES)
        for route, repeat in (each for user in users for each in user.repeats):
            # A repeat shows nothing, though it may open the same form again.
            assert repeat.shown.empty() or "custom_id" in (await next_shown(repeat)).data, route
        assert "Traceback" not in host.log
