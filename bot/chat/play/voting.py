"""The answer buttons of a game in which the channel votes."""

from functools import partial

from bot.chat.kit.live import Frame
from bot.chat.kit.replies import defer_if_slow, update
from bot.chat.kit.routes import BotClient, Interaction, Routes
from bot.chat.play.board import board, gone
from bot.services.play.state import ChannelGame, Choice, GameGone, Press


def follow_vote(bot: BotClient, game: ChannelGame) -> None:
    """If a vote is open, see that it is counted and shown on time."""
    row = game.row
    if row.closes_at and row.message_id:
        bot.live.follow(row.channel_id, row.message_id, partial(_frame, bot, row.channel_id, row.id))


async def _vote(interaction: Interaction, game_id: int, version: int, choice: Choice) -> None:
    bot, games = interaction.client, interaction.client.app.games
    press = Press(interaction.channel_id or 0, game_id, interaction.user.id)
    try:
        game = await defer_if_slow(interaction, games.answer(press, version, choice), in_place=True)
    except GameGone:
        await update(interaction, gone())
        return
    await bot.live.pressed(interaction, partial(_frame, bot, press.channel_id, game_id))
    if interaction.message and not game.row.message_id:
        # Discord posted the board, but we never heard so.
        await games.posted(game, interaction.message.id)


async def _frame(bot: BotClient, channel_id: int, game_id: int) -> Frame:
    try:
        game = await bot.app.games.counted(channel_id, game_id)
    except GameGone:
        return Frame(gone())
    return Frame(await board(bot, game), game.row.closes_at)


ROUTES: Routes = {"vote": _vote}
