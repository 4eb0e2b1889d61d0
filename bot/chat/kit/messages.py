"""Reaching a message that was posted earlier, outside any interaction."""

from contextlib import suppress

import discord

from bot.chat.kit.replies import NOT_DELIVERED, Screen
from bot.chat.kit.routes import BotClient, Interaction


async def edit_message(bot: BotClient, channel_id: int, message_id: int | None, screen: Screen) -> bool:
    """One try. False if the message is gone, or was never posted."""
    if not message_id:
        return False
    try:
        await _message(bot, channel_id, message_id).edit(**screen.finished().parts())
    except NOT_DELIVERED as error:
        return not isinstance(error, discord.NotFound)
    return True


async def delete_message(bot: BotClient, channel_id: int, message_id: int | None) -> None:
    if message_id:
        with suppress(*NOT_DELIVERED):
            await _message(bot, channel_id, message_id).delete()


def link_to(interaction: Interaction, channel_id: int, message_id: int | None) -> str:
    return f"https://discord.com/channels/{interaction.guild_id or '@me'}/{channel_id}/{message_id}"


def _message(bot: BotClient, channel_id: int, message_id: int) -> discord.PartialMessage:
    return bot.get_partial_messageable(channel_id).get_partial_message(message_id)
