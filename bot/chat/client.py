"""The bot: its commands, its routes and its events."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.chat.discord_internals import release
from bot.chat.errors import report_error
from bot.chat.id3.feature import ID3
from bot.chat.kit import permissions
from bot.chat.kit.channels import game_in
from bot.chat.kit.live import LiveMessages
from bot.chat.kit.repeats import RepeatFilter
from bot.chat.kit.routes import BotClient, Interaction, dispatch, route_of
from bot.chat.kit.shutdown import RunningInteractions
from bot.chat.kit.user_names import UserNames
from bot.chat.moderation.feature import MODERATION
from bot.chat.periodic import PeriodicTasks
from bot.chat.play.feature import PLAY
from bot.chat.reverse.feature import REVERSE
from bot.refusal import Refusal
from bot.services.app import App
from bot.services.locks import Locks
from bot.text.screening import is_rude

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(**dict.fromkeys(permissions.BOT_NEEDS, True))
FEATURES = (PLAY, REVERSE, MODERATION, ID3)
ROUTES = {name: handler for feature in FEATURES for name, handler in feature.routes.items()}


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
        self._playing = playing = app_commands.Group(name="20q", description="Twenty Questions")
        moderating = app_commands.Group(
            name=permissions.COMMAND,
            description="Look after what Twenty Questions has learned",
            default_permissions=discord.Permissions(manage_messages=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
        )
        for feature in FEATURES:
            for command in feature.player_commands:
                playing.add_command(command)
            for command in feature.moderator_commands:
                moderating.add_command(command)
        for command in (playing, moderating, *(top for feature in FEATURES for top in feature.top_commands)):
            self.add_command(command)

    def do_without_starter(self) -> None:
        for feature in FEATURES:
            for command in feature.without_starter:
                self._playing.add_command(command, override=True)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        try:
            self.client.running.admit()
            if interaction.data and interaction.data.get("name") == permissions.COMMAND:
                permissions.check_command(interaction)
        except Refusal as refusal:
            await report_error(interaction, refusal)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await report_error(interaction, error.__cause__ or error)


class Bot(BotClient):
    def __init__(self, app: App) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.app = app
        self.running = RunningInteractions()
        self.user_names = UserNames(self)
        self.live = LiveMessages(self)
        self.long_jobs = {name for feature in FEATURES for name in feature.long_jobs}
        self.members_jobs = Locks()
        self.game_kinds = {kind.name: kind for feature in FEATURES for kind in feature.game_kinds}
        self.starting = Locks()
        self.repeats = RepeatFilter(clock)
        self.tree = CommandTree(self)
        self.periodic = PeriodicTasks(self, self.repeats)

    async def setup_hook(self) -> None:
        await self._register_commands()
        await self.app.secrets.warm_up()
        # Its first use builds its word lists, which would hold up every click during the first lesson.
        await asyncio.to_thread(is_rude, "")
        self.periodic.start()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Add the bot to a server with this link: %s", invite)

    async def close(self) -> None:
        self.periodic.stop()
        self.live.stop()
        await self.running.stop()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))
        await self.periodic.note_servers()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.periodic.note_servers()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            self.repeats.moved_on(interaction.user.id)
            return
        try:
            self.running.admit()
            if route_of(interaction)[0].startswith(permissions.ROUTE_PREFIX):
                permissions.check_owns_tree(interaction)
            await self.repeats.once(interaction, lambda: dispatch(ROUTES, interaction))
        except Exception as error:
            await report_error(interaction, error)
        finally:
            release(interaction)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"]["archived"] and (found := await game_in(self, event.thread_id)):
            await found[1].end("expired")

    async def _register_commands(self) -> None:
        if not self.app.config.starter:
            self.tree.do_without_starter()
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            if isinstance(error, discord.DiscordServerError):
                raise
            raise Refusal(
                f"Discord refused to register the commands: {error}\nCheck that Guild Install is ticked on "
                "the application's Installation tab. If it is, upgrade Breadbox, or report this message."
            ) from None
