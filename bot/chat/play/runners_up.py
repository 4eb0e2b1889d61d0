"""The menu "Was it one of these?", of the things that the bot would have guessed next."""

from typing import Any

import discord

from bot.chat.kit.escape import clip
from bot.chat.kit.routes import MOST_CHOICES, BotClient, Component, custom_id
from bot.services.play.state import ChannelGame

ASKS = "Was it one of these?"
# Discord's limit for each text of a menu's option.
_LONGEST_TEXT = 100


async def runner_up_options(bot: BotClient, game: ChannelGame) -> list[discord.SelectOption]:
    """The value of each is the thing's name."""
    things = await bot.app.teaching.runners_up(game.row.owner, game.board.play, MOST_CHOICES)
    return [
        discord.SelectOption(
            # In the label, since Discord refuses a whole message for an `emoji` that it does not know.
            label=clip(f"{thing.emoji} {thing.name}".strip(), _LONGEST_TEXT),
            description=clip(thing.about, _LONGEST_TEXT) or None,
            value=thing.name,
        )
        for thing in things
    ]


async def runner_up_rows(bot: BotClient, game: ChannelGame) -> list[list[Component]]:
    """For the board of a lost game: a row with the menu, or none if there is nothing to offer."""
    if not game.board.counts or not (options := await runner_up_options(bot, game)):
        return []
    menu: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=custom_id("teach-pick", game.row.id), placeholder=ASKS, options=options
    )
    return [[menu]]
