"""/20q play and /20q stop, and the buttons of a game."""

from functools import partial
from typing import Literal

from discord import app_commands

from bot.chat.kit import channels
from bot.chat.kit.channels import GameKind, Opening, PublicGame
from bot.chat.kit.messages import edit_message
from bot.chat.kit.permissions import is_moderator
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import BotClient, Interaction, Routes, owner_of
from bot.chat.play.board import board, gone
from bot.game.play.answers import Answer
from bot.refusal import Refusal
from bot.services.play.state import ChannelGame, GameGone, Mode, Press


@app_commands.command(description="Think of anything, and I'll try to guess it")
@app_commands.describe(anyone="Let everyone in the channel answer, not only you")
async def play(interaction: Interaction, anyone: bool = False) -> None:
    await _start(interaction, Mode.ANYONE if anyone else Mode.SOLO)


@app_commands.command(description="Stop this channel's game")
@sends()
async def stop(interaction: Interaction) -> Screen:
    bot, channel_id = interaction.client, interaction.channel_id or 0
    if not (found := await channels.game_in(bot, channel_id)):
        raise Refusal("There is no game in this channel.")
    _, game = found
    if game.user_id != interaction.user.id and not is_moderator(interaction):
        return Screen(f"Only <@{game.user_id}>, who started this game, or a moderator can stop it.")
    await edit_message(bot, channel_id, game.message_id, await game.end("stopped"))
    return Screen("The game is stopped.")


def press_of(interaction: Interaction, game: int) -> Press:
    return Press(interaction.channel_id or 0, game, interaction.user.id)


def whose_game(interaction: Interaction, game: ChannelGame) -> Screen:
    if game.row.state != "playing":
        return Screen(f"That was <@{game.row.user_id}>'s game. Press Play again for one of your own.")
    return channels.busy(interaction, _as_public(interaction.client, game), (KIND.name, Mode.SOLO.name))


async def _start(interaction: Interaction, mode: Mode) -> None:
    await channels.start(interaction, KIND.name, mode.name)


async def _begin(interaction: Interaction, channel_id: int, mode: str) -> Opening:
    bot, games = interaction.client, interaction.client.app.games
    game = await games.begin(owner_of(interaction), channel_id, interaction.user.id, Mode[mode])
    return Opening(await board(bot, game), partial(games.posted, game))


async def _current(bot: BotClient, channel_id: int) -> PublicGame | None:
    game = await bot.app.games.current(channel_id)
    return _as_public(bot, game) if game else None


def _as_public(bot: BotClient, game: ChannelGame) -> PublicGame:
    row = game.row

    async def end(state: Literal["stopped", "expired"]) -> Screen:
        return await board(bot, await bot.app.games.end(game, state))

    is_open = game.mode is not Mode.SOLO
    return PublicGame(row.user_id, row.message_id, row.touched_at, is_open, partial(board, bot, game), end)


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
    async with channels.claimed(bot, interaction.channel_id or 0) as rival:
        now = await bot.app.games.reopen(press_of(interaction, game), version, is_free=not rival)
    return await board(bot, now)


@updates
async def _stop(interaction: Interaction, game: int) -> Screen:
    bot = interaction.client
    try:
        now = await bot.app.games.stop(press_of(interaction, game), forced=is_moderator(interaction))
    except GameGone:
        return gone()
    return await board(bot, now)


KIND = GameKind("play", _current, _begin)
ROUTES: Routes = {"again": _start, "answer": _move, "back": _move, "reopen": _reopen, "stop": _stop}
