"""The bot: its commands, its routes and its events."""

import logging

import discord
from discord import app_commands

from bot.chat.chores import Chores
from bot.chat.errors import apologise
from bot.chat.id3 import commands, dialogue
from bot.chat.id3.wait import wait
from bot.chat.kit import permissions
from bot.chat.kit.routes import BotClient, Interaction, Routes, route_of
from bot.chat.kit.shutdown import RunningInteractions
from bot.chat.kit.user_names import UserNames
from bot.chat.moderation import history, repairs, review, transfer
from bot.chat.play import game, players, teaching
from bot.refusal import Refusal
from bot.services.app import App
from bot.services.locks import Locks

log = logging.getLogger(__name__)

# Replies need no permission. These are for editing a board that nobody is pressing, and for exports.
PERMISSIONS = discord.Permissions(view_channel=True, embed_links=True, attach_files=True)
ROUTES: Routes = {
    **game.ROUTES,
    **teaching.ROUTES,
    **players.ROUTES,
    **transfer.ROUTES,
    **history.ROUTES,
    **review.ROUTES,
    **repairs.ROUTES,
    **dialogue.ROUTES,
    **commands.ROUTES,
}


def clock() -> float:
    return discord.utils.utcnow().timestamp()


class CommandTree(app_commands.CommandTree[BotClient]):
    def __init__(self, client: BotClient) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        playing = app_commands.Group(name="20q", description="Twenty Questions")
        moderating = app_commands.Group(
            name=permissions.COMMAND,
            description="Look after what Twenty Questions has learned",
            default_permissions=discord.Permissions(manage_messages=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
        )
        for command in (*game.COMMANDS, *players.COMMANDS):
            playing.add_command(command)
        for command in (
            *transfer.COMMANDS,
            *history.COMMANDS,
            *review.COMMANDS,
            *repairs.COMMANDS,
            *commands.MODERATOR_COMMANDS,
        ):
            moderating.add_command(command)
        self.add_command(playing)
        self.add_command(moderating)
        self.add_command(wait)
        self.add_command(commands.group())

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        try:
            self.client.busy.admit()
            # A server can grant the command to anyone, so Discord's own check is not enough.
            if interaction.data and interaction.data.get("name") == permissions.COMMAND:
                permissions.check_owns_tree(interaction)
        except Refusal as refusal:
            await apologise(interaction, refusal)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await apologise(interaction, error.__cause__ or error)


class Bot(BotClient):
    def __init__(self, app: App) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.app = app
        self.busy = RunningInteractions()
        self.user_names = UserNames(self)
        self.posting = Locks()
        self.tree = CommandTree(self)
        self.chores = Chores(self)

    async def setup_hook(self) -> None:
        await self.app.store.warm_up()
        await self.tree.sync()
        self.chores.start()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Add the bot to a server with this link: %s", invite)

    async def close(self) -> None:
        self.chores.stop()
        await self.busy.stop()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        name, *arguments = route_of(interaction)
        try:
            self.busy.admit()
            if name not in ROUTES:
                raise Refusal("That button is out of date. Please use the command again.")
            if name.startswith(permissions.ROUTE_PREFIX):
                permissions.check_owns_tree(interaction)
            await ROUTES[name](interaction, *arguments)
        except Exception as error:
            await apologise(interaction, error)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"]["archived"]:
            await self.app.games.release(event.thread_id)
