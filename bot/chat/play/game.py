"""/20q play and /20q stop, and the buttons of a game."""

from discord import app_commands

from bot.chat.kit.permissions import is_moderator
from bot.chat.kit.replies import Screen, patiently, send, update
from bot.chat.kit.routes import Commands, Interaction, Routes, owner_of
from bot.chat.play.board import board, redraw, take_down
from bot.game.play.answers import Answer
from bot.refusal import Refusal
from bot.services.play.games import ChannelGame, NotYours, Press


@app_commands.command(description="Think of anything, and I'll try to guess it")
@app_commands.describe(anyone="Let everyone in the channel answer, not only you")
async def play(interaction: Interaction, anyone: bool = False) -> None:
    await _start(interaction, anyone)


@app_commands.command(description="Stop this channel's game")
async def stop(interaction: Interaction) -> None:
    async def stopped() -> Screen:
        games = interaction.client.app.games
        if not (game := await games.current(interaction.channel_id or 0)):
            raise Refusal("There is no game in this channel.")
        game = await games.stop(press_of(interaction, game.row.id), forced=is_moderator(interaction))
        await redraw(interaction.client, game)
        return Screen("The game is stopped.")

    await send(interaction, stopped())


def press_of(interaction: Interaction, game: str | int) -> Press:
    return Press(interaction.channel_id or 0, int(game), interaction.user.id)


async def _start(interaction: Interaction, anyone: bool) -> None:
    bot, channel_id = interaction.client, interaction.channel_id or 0
    games, lock = bot.app.games, bot.posting[channel_id]

    async def begin() -> ChannelGame:
        if game := await games.current(channel_id):
            if game.row.user_id == interaction.user.id:
                return game
            # A game whose board is gone, or was never sent, is in nobody's way.
            if await redraw(bot, game):
                raise NotYours(game)
            await games.release(channel_id)
        return await games.start(owner_of(interaction), channel_id, interaction.user.id, anyone)

    await patiently(interaction, lock.acquire(), in_place=False, private=False)
    try:
        game = await patiently(interaction, begin(), in_place=False, private=False)
        message_id = await send(interaction, await board(bot, game), private=False)
        await games.posted(game, message_id or 0)
    finally:
        lock.release()
    # A player who asks again has lost sight of their board, so it moves down to them.
    await take_down(bot, game)


async def _again(interaction: Interaction, anyone: str) -> None:
    await _start(interaction, anyone == "1")


async def _move(interaction: Interaction, game: str, version: str, answer: str | None = None) -> None:
    async def moved() -> Screen:
        said = Answer[answer] if answer else None
        now = await interaction.client.app.games.move(press_of(interaction, game), int(version), said)
        if interaction.message and not now.row.message_id:
            # Discord posted the board, but we never heard so.
            await interaction.client.app.games.posted(now, interaction.message.id)
        return await board(interaction.client, now)

    await update(interaction, moved())


async def _stop(interaction: Interaction, game: str) -> None:
    async def stopped() -> Screen:
        now = await interaction.client.app.games.stop(
            press_of(interaction, game), forced=is_moderator(interaction)
        )
        return await board(interaction.client, now)

    await update(interaction, stopped())


COMMANDS: Commands = [play, stop]
ROUTES: Routes = {"again": _again, "answer": _move, "back": _move, "stop": _stop}
