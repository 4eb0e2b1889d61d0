"""/20q play and /20q stop, and the buttons of a game."""

from collections.abc import Awaitable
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
from bot.chat.play.voting import follow_vote
from bot.game.play.game import ANYTHING, THEMES
from bot.refusal import Refusal
from bot.services.play.state import ChannelGame, Choice, GameGone, Mode, Press

_ABOUT = "Think of anything, and I'll try to guess it"
_WHO_ANSWERS = {
    "anyone": "Let everyone in the channel answer, not only you",
    "vote": "Let the channel vote on each answer",
}


@app_commands.command(description=_ABOUT)
@app_commands.describe(theme="What kind of thing it will be, which saves me some questions", **_WHO_ANSWERS)
@app_commands.choices(theme=[app_commands.Choice(name=theme, value=theme) for theme in THEMES])
async def play(
    interaction: Interaction, theme: str = ANYTHING, anyone: bool = False, vote: bool = False
) -> None:
    await _start(interaction, _mode(anyone=anyone, vote=vote), theme)


@app_commands.command(name="play", description=_ABOUT)
@app_commands.describe(**_WHO_ANSWERS)
async def play_without_themes(interaction: Interaction, anyone: bool = False, vote: bool = False) -> None:
    await _start(interaction, _mode(anyone=anyone, vote=vote))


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


def _mode(*, anyone: bool, vote: bool) -> Mode:
    return Mode.VOTE if vote else Mode.ANYONE if anyone else Mode.SOLO


async def _start(interaction: Interaction, mode: Mode, theme: str = ANYTHING) -> None:
    # There is nobody to vote with in a direct message.
    await channels.start(interaction, KIND.name, (mode if interaction.guild_id else Mode.SOLO).name, theme)


async def _begin(interaction: Interaction, channel_id: int, mode: str, theme: str = ANYTHING) -> Opening:
    bot, games = interaction.client, interaction.client.app.games
    game = await games.begin(owner_of(interaction), channel_id, interaction.user.id, Mode[mode], theme)

    async def posted(message_id: int) -> None:
        await games.posted(game, message_id)
        follow_vote(bot, game._replace(row=game.row._replace(message_id=message_id)))

    return Opening(await board(bot, game), posted)


async def _current(bot: BotClient, channel_id: int) -> PublicGame | None:
    game = await bot.app.games.current(channel_id)
    return _as_public(bot, game) if game else None


def _as_public(bot: BotClient, game: ChannelGame) -> PublicGame:
    row = game.row

    async def end(state: Literal["stopped", "expired"]) -> Screen:
        return await board(bot, await bot.app.games.end(game, state))

    is_open = game.mode is not Mode.SOLO
    return PublicGame(row.user_id, row.message_id, row.touched_at, is_open, partial(board, bot, game), end)


async def _shown(interaction: Interaction, step: Awaitable[ChannelGame]) -> Screen:
    """The board after this step of its game."""
    try:
        game = await step
    except GameGone:
        return gone()
    if interaction.message and not game.row.message_id:
        # Discord posted the board, but we never heard so.
        await interaction.client.app.games.posted(game, interaction.message.id)
    return await board(interaction.client, game)


@updates
async def _answer(interaction: Interaction, game: int, version: int, choice: Choice) -> Screen:
    games = interaction.client.app.games
    return await _shown(interaction, games.answer(press_of(interaction, game), version, choice))


@updates
async def _back(interaction: Interaction, game: int, version: int) -> Screen:
    return await _shown(interaction, interaction.client.app.games.back(press_of(interaction, game), version))


@updates
async def _theme(interaction: Interaction, game: int, version: int, theme: str) -> Screen:
    games = interaction.client.app.games
    return await _shown(interaction, games.set_theme(press_of(interaction, game), version, theme))


@updates
async def _reopen(interaction: Interaction, game: int, version: int) -> Screen:
    bot, press = interaction.client, press_of(interaction, game)
    async with channels.claimed(bot, press.channel_id) as rival:
        return await board(bot, await bot.app.games.reopen(press, version, is_free=not rival))


@updates
async def _keep_going(interaction: Interaction, game: int, version: int) -> Screen:
    bot, press = interaction.client, press_of(interaction, game)
    async with channels.claimed(bot, press.channel_id) as rival:
        return await board(bot, await bot.app.games.keep_going(press, version, is_free=not rival))


@updates
async def _stop(interaction: Interaction, game: int) -> Screen:
    games, press = interaction.client.app.games, press_of(interaction, game)
    return await _shown(interaction, games.stop(press, forced=is_moderator(interaction)))


KIND = GameKind("play", _current, _begin)
ROUTES: Routes = {
    "again": _start,
    "answer": _answer,
    "back": _back,
    "theme": _theme,
    "reopen": _reopen,
    "keep-going": _keep_going,
    "stop": _stop,
}
