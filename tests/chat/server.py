"""A simulated Discord server with the real bot in it, and ways to read its messages."""

from contextlib import AsyncExitStack

import discord

from bot.chat.client import Bot, clock
from bot.services import owners
from bot.services.app import open_app


def text(message):
    """All that a message says to a user who has turned embeds off."""
    return message.content or ""


def buttons(message):
    """Custom ids by label."""
    return {
        item["label"]: item["custom_id"]
        for row in message.components
        for item in row["components"]
        if "label" in item
    }


def last(result):
    """The newest message of an interaction."""
    return result.followups[-1] if result.followups else result.response


class Server:
    def __init__(self, config):
        self.config = config
        self._stack = AsyncExitStack()

    async def new_bot(self):
        await self.close()
        self.app = await self._stack.enter_async_context(open_app(self.config, clock))
        return Bot(self.app)

    async def close(self):
        await self._stack.aclose()

    async def restart(self):
        await self.env.restart_bot(await self.new_bot())

    def settle_in(self, env):
        self.env = env
        self.guild, self.channel, self.player, self.other, self.moderator = self.new_guild()
        self.owner = owners.server(self.guild.id)

    def new_guild(self, **fields):
        """With a channel, two players and a moderator."""
        guild = self.env.create_guild(**fields)
        role = guild.create_role("Moderators", permissions=discord.Permissions(manage_messages=True))
        members = [
            guild.add_member(self.env.create_user(name), roles=roles)
            for name, roles in (("player", []), ("other", []), ("moderator", [role]))
        ]
        return guild, guild.create_text_channel("games"), *members

    async def mod(self, command, /, **options):
        return (await self.moderator.slash(self.channel, f"20q-mod {command}", **options)).response

    async def play(self, *labels, player=None, channel=None, **options):
        """Start a game, press these buttons, and return the board."""
        player = player or self.player
        board = (await player.slash(channel or self.channel, "20q play", **options)).response
        for label in labels:
            assert (await player.click(board, label=label)).acknowledged
        return board

    async def lose(self, player=None, channel=None):
        player = player or self.player
        board = await self.play(player=player, channel=channel)
        while "Teach me" not in buttons(board):
            await player.click(board, label="No")
        return board

    async def name(self, board, thing, player=None):
        """Say what it was, and return the private reply."""
        player = player or self.player
        return last(await player.submit_modal(await player.click(board, label="Teach me"), {"thing": thing}))

    async def ask(self, panel, question, answer="YES", player=None):
        player = player or self.player
        form = await player.click(panel, custom_id=next(iter(buttons(panel).values())))
        return last(await player.submit_modal(form, {"question": question, "answer": [answer]}))

    async def teach(self, thing, question=None, answer="YES", player=None, channel=None):
        """Win a game by saying no to everything, and give the lesson."""
        panel = await self.name(await self.lose(player, channel), thing, player)
        return await self.ask(panel, question, answer, player) if question else panel

    async def forget(self, member):
        await member.click(last(await member.slash(self.channel, "20q forget-me")), label="Forget me")

    async def things(self, owner=None):
        things = (await self.app.store.knowledge(owner or self.owner)).things
        return [things[place].name for place in things]
