"""Turns every error into a reply, the expected apart from the unexpected."""

import logging
from contextlib import suppress
from http import HTTPStatus

import discord

from bot.chat.kit.channels import ChannelBusy, busy
from bot.chat.kit.escape import clip, escape
from bot.chat.kit.files import TOO_LARGE
from bot.chat.kit.replies import LONGEST_CONTENT, NOT_DELIVERED, Screen, send
from bot.chat.kit.routes import Interaction
from bot.chat.play.game import whose_game
from bot.refusal import Refusal
from bot.services.play.state import NotYours
from storage.errors import StorageError

log = logging.getLogger(__name__)

# Unknown webhook, unknown interaction, already acknowledged: no further reply can get through.
_TOO_LATE = (10015, 10062, 40060)


async def report_error(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, discord.HTTPException) and error.code in _TOO_LATE:
        log.warning("Discord dropped a reply: %s", error)
        return
    if isinstance(error, ChannelBusy):
        screen = busy(interaction, error.game, error.wanted)
    elif isinstance(error, NotYours):
        screen = whose_game(interaction, error.game)
    else:
        screen = Screen(clip(escape(_explained(error)), LONGEST_CONTENT))
    with suppress(*NOT_DELIVERED):
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await send(interaction, screen)


def _explained(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, StorageError):
        log.error("%s", error)
        return f"{error} Please tell whoever hosts this bot."
    if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return TOO_LARGE
    if isinstance(error, discord.HTTPException):
        log.warning("Discord refused a reply: %s", error)
        return "Discord would not take my reply. Please try again. /20q-mod check tests my permissions here."
    log.error("An interaction failed", exc_info=error)
    return "Something went wrong on my side. It has been logged."
