"""A thread for one player's games."""

from typing import Final

import discord

from bot.chat.kit.replies import Screen
from bot.chat.kit.routes import Interaction
from bot.refusal import Refusal

# The shortest that Discord allows, so that finished games soon leave the channel list.
_ARCHIVE_MINUTES: Final = 60
_NO_THREAD = (
    "I cannot open a thread here. Please play in another channel, or in a direct message to me. "
    "A moderator can see what I lack with /20q-mod check."
)


def parent_for(interaction: Interaction) -> discord.TextChannel | None:
    """The channel in which to open a thread, if the bot can. Threads do not nest, and forums need a post."""
    here, may = interaction.channel, interaction.app_permissions
    parent = here.parent if isinstance(here, discord.Thread) else here
    if not isinstance(parent, discord.TextChannel) or parent.is_news():
        return None
    return parent if may.view_channel and may.create_public_threads and may.send_messages_in_threads else None


def made_earlier(interaction: Interaction) -> int | None:
    """The user's thread, if it is still open. Using it again keeps one user from filling the channel list."""
    if not (parent := parent_for(interaction)):
        return None
    bot_id = interaction.client.user and interaction.client.user.id
    thread = discord.utils.get(parent.threads, name=_name(interaction), owner_id=bot_id, locked=False)
    return thread.id if thread else None


async def create(interaction: Interaction) -> int:
    if not (parent := parent_for(interaction)):
        raise Refusal(_NO_THREAD)
    try:
        thread = await parent.create_thread(
            name=_name(interaction),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=_ARCHIVE_MINUTES,
        )
    except discord.HTTPException:
        raise Refusal(_NO_THREAD) from None
    return thread.id


async def post(interaction: Interaction, thread_id: int, screen: Screen) -> int:
    """A mention of the user in it adds them to the thread."""
    thread = interaction.client.get_partial_messageable(thread_id)
    only_them = discord.AllowedMentions(users=[interaction.user])
    return (await thread.send(**screen.finished().parts("files"), allowed_mentions=only_them)).id


def _name(interaction: Interaction) -> str:
    return f"Twenty Questions with {interaction.user.name}"
