"""One public game to a channel, whichever feature it belongs to, and a thread for whoever comes second."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Literal, NamedTuple

import discord
from discord import ButtonStyle

from bot.chat.kit import threads
from bot.chat.kit.messages import delete_message, edit_message, link_to
from bot.chat.kit.replies import Screen, defer_if_slow, send, updates
from bot.chat.kit.routes import BotClient, Interaction, Routes, button

# A game that nobody has touched for this long ends as soon as someone else wants its channel.
GIVES_WAY_SECONDS = 120


class PublicGame(NamedTuple):
    """A game in progress, of any kind."""

    user_id: int
    message_id: int | None
    touched_at: float
    # Whether others may join in.
    is_open: bool
    board: Callable[[], Awaitable[Screen]]
    # Ends the game, and returns its last board.
    end: Callable[[Literal["stopped", "expired"]], Awaitable[Screen]]


class Opening(NamedTuple):
    """A game's board, yet to be posted."""

    board: Screen
    # Stores the id of the board's message.
    posted: Callable[[int], Awaitable[object]]


class GameKind(NamedTuple):
    """A kind of public game. Its Feature lists it in `game_kinds`."""

    name: str
    # Given a channel's id.
    current: Callable[[BotClient, int], Awaitable[PublicGame | None]]
    # Given the interaction, a channel's id and the options. The channel is free, unless this user has a game
    # of this kind there, which should go on.
    begin: Callable[..., Awaitable[Opening]]


class ChannelBusy(Exception):
    """`wanted` is the name of the kind of game that the user asked for, and then its options."""

    def __init__(self, game: PublicGame, wanted: tuple[str, ...]) -> None:
        self.game, self.wanted = game, wanted


async def start(interaction: Interaction, kind: str, *options: str) -> None:
    """Answer with the board of a new game. The options may go into a custom id, so they hold no colon."""
    async with AsyncExitStack() as stack:
        opening = _opening(interaction, interaction.channel_id or 0, kind, *options)
        board, posted = await defer_if_slow(
            interaction, stack.enter_async_context(opening), in_place=False, private=False
        )
        await posted(await send(interaction, board, private=False) or 0)


async def game_in(bot: BotClient, channel_id: int) -> tuple[str, PublicGame] | None:
    """The channel's game, with the name of its kind."""
    for kind in bot.game_kinds.values():
        if game := await kind.current(bot, channel_id):
            return kind.name, game
    return None


@asynccontextmanager
async def claimed(bot: BotClient, channel_id: int) -> AsyncIterator[PublicGame | None]:
    """For resuming a game. Yields the channel's own, if it has one. No other can start meanwhile."""
    async with bot.starting[channel_id]:
        found = await game_in(bot, channel_id)
        yield found[1] if found else None


def busy(interaction: Interaction, game: PublicGame, wanted: tuple[str, ...]) -> Screen:
    """For a user who cannot play here now."""
    link = link_to(interaction, interaction.channel_id or 0, game.message_id)
    choices = [button("Try here again", "start", *wanted)]
    if game.user_id == interaction.user.id:
        lines = [f"You have [a game]({link}) going here.", "`/20q stop` ends it."]
    else:
        lines = [
            f"<@{game.user_id}> has [a game]({link}) going{', and you can join in' if game.is_open else ''}.",
            f"If it sits idle for {GIVES_WAY_SECONDS // 60} minutes, you can take the channel.",
        ]
    if threads.parent_for(interaction):
        choices.insert(0, button("Play in a thread", "thread", *wanted, style=ButtonStyle.primary))
    else:
        lines.append("Or play in another channel, or in a direct message to me.")
    return Screen("\n".join(lines), rows=[choices])


@asynccontextmanager
async def _opening(
    interaction: Interaction, channel_id: int, kind: str, *options: str
) -> AsyncIterator[Opening]:
    """Post the board within. Others who start here wait until then, so that they can be given its link."""
    bot, old_board = interaction.client, None
    async with bot.starting[channel_id]:
        if found := await game_in(bot, channel_id):
            its_kind, game = found
            if (its_kind, game.user_id) == (kind, interaction.user.id):
                old_board = game.message_id
            elif await _stays(bot, channel_id, game):
                raise ChannelBusy(game, (kind, *options))
        yield await bot.game_kinds[kind].begin(interaction, channel_id, *options)
    # A player who asks again has lost sight of their board, so it has moved down to them.
    await delete_message(bot, channel_id, old_board)


async def _stays(bot: BotClient, channel_id: int, game: PublicGame) -> bool:
    """Ends the game if it has been left alone, or if its board is gone."""
    is_in_use = bot.app.clock() - game.touched_at < GIVES_WAY_SECONDS
    if is_in_use and await edit_message(bot, channel_id, game.message_id, await game.board()):
        return True
    # An edit can wait out a rate limit, and the new game must not wait with it.
    bot.running.start(edit_message(bot, channel_id, game.message_id, await game.end("expired")))
    return False


@updates
async def _in_a_thread(interaction: Interaction, kind: str, *options: str) -> Screen:
    if thread := threads.made_earlier(interaction):
        with suppress(ChannelBusy, discord.HTTPException):
            return await _start_in(interaction, thread, kind, *options)
    return await _start_in(interaction, await threads.create(interaction), kind, *options)


async def _start_in(interaction: Interaction, thread_id: int, kind: str, *options: str) -> Screen:
    async with _opening(interaction, thread_id, kind, *options) as (board, posted):
        await posted(message_id := await threads.post(interaction, thread_id, board))
    return Screen(f"Your thread is ready. [Go to your game]({link_to(interaction, thread_id, message_id)})")


ROUTES: Routes = {"start": start, "thread": _in_a_thread}
