"""/20q play and /20q stop, and the buttons of a game."""

from contextlib import AsyncExitStack
from functools import partial

from discord import app_commands

from bot.chat.kit.permissions import is_moderator
from bot.chat.kit.replies import Screen, defer_if_slow, send, sends, updates
from bot.chat.kit.routes import Interaction, Routes, owner_of
from bot.chat.play.board import board, gone, redraw, take_down
from bot.game.play.answers import Answer
from bot.refusal import Refusal
from bot.services.play.state import GameGone, Mode, Press


@app_commands.command(description="Think of anything, and I'll try to guess it")
@app_commands.describe(anyone="Let everyone in the channel answer, not only you")
async def play(interaction: Interaction, anyone: bool = False) -> None:
    await _start(interaction, Mode.ANYONE if anyone else Mode.SOLO)


@app_commands.command(description="Stop this channel's game")
@sends()
async def stop(interaction: Interaction) -> Screen:
    games = interaction.client.app.games
    if not (game := await games.current(interaction.channel_id or 0)):
        raise Refusal("There is no game in this channel.")
    game = await games.stop(press_of(interaction, game.row.id), forced=is_moderator(interaction))
    await redraw(interaction.client, game)
    return Screen("The game is stopped.")


def press_of(interaction: Interaction, game: int) -> Press:
    return Press(interaction.channel_id or 0, game, interaction.user.id)


async def _start(interaction: Interaction, mode: Mode) -> None:
    bot, games = interaction.client, interaction.client.app.games
    starting = games.starting(
        owner_of(interaction), interaction.channel_id or 0, interaction.user.id, mode, partial(redraw, bot)
    )
    async with AsyncExitStack() as stack:
        entering = stack.enter_async_context(starting)
        game = await defer_if_slow(interaction, entering, in_place=False, private=False)
        await games.posted(game, await send(interaction, await board(bot, game), private=False) or 0)
    # A player who asks again has lost sight of their board, so it moves down to them.
    await take_down(bot, game)


@updates
async def _move(interaction: Interaction, game: int, version: int, answer: Answer | None = None) -> Screen:
    games = interaction.client.app.games
    try:
        now = await games.move(press_of(interaction, game), version, answer)
    except GameGone:
        return gone()
    if interaction.message and not now.row.message_id:
        # Discord posted the board, but we never heard so.
        await games.posted(now, interaction.message.id)
    return await board(interaction.client, now)


@updates
async def _reopen(interaction: Interaction, game: int, version: int) -> Screen:
    bot = interaction.client
    return await board(bot, await bot.app.games.reopen(press_of(interaction, game), version))


@updates
async def _stop(interaction: Interaction, game: int) -> Screen:
    bot = interaction.client
    try:
        now = await bot.app.games.stop(press_of(interaction, game), forced=is_moderator(interaction))
    except GameGone:
        return gone()
    return await board(bot, now)


ROUTES: Routes = {"again": _start, "answer": _move, "back": _move, "reopen": _reopen, "stop": _stop}
