"""Games in Discord: one a channel, each step committed before it is shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.game.play.answers import Answer
from bot.game.play.game import Game
from bot.game.play.lesson_changes import Difference
from bot.game.play.lesson_dialogue import Draft, Reply
from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.locks import Locks
from bot.services.play.teaching import Teaching
from storage import games, owners, players
from storage.database import Database
from storage.games import GameRow, State
from storage.writer import Statement

# How long a finished game is kept, so that its Teach me button works.
SECONDS_TO_TEACH = 3 * 24 * 3600


@dataclass(frozen=True)
class Board:
    """What a game's message shows."""

    play: Game
    differences: tuple[Difference, ...] = ()
    # For a win: the player who taught the thing.
    teacher: int | None = None
    # For a loss: what it turned out to be.
    revealed: str = ""
    # False once a blocked user has answered.
    counts: bool = True


class ChannelGame(NamedTuple):
    row: GameRow
    board: Board


class Press(NamedTuple):
    """Who pressed a button of which game."""

    channel_id: int
    game: int
    user_id: int


class NotYours(Exception):
    """Someone else's game is in the way."""

    def __init__(self, game: ChannelGame) -> None:
        self.game = game


_BOARD, _DRAFT = TypeAdapter(Board), TypeAdapter(Draft)


class Games:
    def __init__(
        self,
        database: Database,
        store: KnowledgeStore,
        teaching: Teaching,
        clock: Callable[[], float],
        idle: float,
    ) -> None:
        self._database = database
        self._store = store
        self._teaching = teaching
        self._clock = clock
        self._idle = idle
        self._channels = Locks()
        # Each channel's game as it was last committed, which spares a click its read.
        self._latest: dict[int, ChannelGame] = {}

    async def current(self, channel_id: int) -> ChannelGame | None:
        async with self._channels[channel_id]:
            row = await games.playing(self._database, channel_id)
            game = row and await self._expired_if_idle(_read(row))
            return game if game and game.row.state == "playing" else None

    async def start(self, owner: str, channel_id: int, user_id: int, anyone: bool) -> ChannelGame:
        """The caller sees to it that the channel is free."""
        play = Game.begin(await self._store.knowledge(owner))
        row = GameRow(0, owner, channel_id, None, user_id, anyone, "playing", 0, 0, "")
        return await self._moved(ChannelGame(row, Board(play)), user_id)

    async def posted(self, game: ChannelGame, message_id: int) -> None:
        async with self._channels[game.row.channel_id]:
            await games.set_message(self._database, game.row.id, message_id)
            self._latest.pop(game.row.channel_id, None)

    async def move(self, press: Press, version: int, answer: Answer | None) -> ChannelGame:
        """Answer, or with None go back. A press on a board that is out of date changes nothing."""
        async with self._channels[press.channel_id]:
            game = await self._pressed(press)
            row, board = game
            if row.state != "playing" or row.version != version:
                return game
            if row.anyone and await self._teaching.is_blocked(row.owner, press.user_id):
                board = replace(board, counts=False)
            if answer is None:
                play = board.play.back()
            else:
                play = board.play.answered(await self._store.knowledge(row.owner), answer)
            return await self._moved(ChannelGame(row, replace(board, play=play)), press.user_id)

    async def stop(self, press: Press, *, forced: bool) -> ChannelGame:
        """Only its starter may stop a game, unless forced."""
        async with self._channels[press.channel_id]:
            game = await self._find(press)
            if game.row.state != "playing":
                return game
            if not forced and press.user_id != game.row.user_id:
                raise NotYours(game)
            return await self._ended(game, "stopped")

    async def expire(self) -> list[ChannelGame]:
        """End the games that have been left idle, and return them."""
        expired = []
        for idle in await games.idle(self._database, self._clock() - self._idle):
            async with self._channels[idle.channel_id]:
                if await games.find(self._database, idle.channel_id, idle.id) == idle:
                    expired.append(await self._expired_if_idle(_read(idle)))
        return expired

    async def release(self, channel_id: int) -> None:
        """End the channel's game, whose board is out of reach."""
        async with self._channels[channel_id]:
            if row := await games.playing(self._database, channel_id):
                await self._ended(_read(row), "expired")

    def reread(self) -> None:
        """Games have been deleted from the database."""
        self._latest.clear()

    async def purge(self) -> None:
        await games.purge(self._database, self._clock() - SECONDS_TO_TEACH)

    async def draft(self, press: Press) -> Draft:
        """The presser's lesson so far."""
        game = await self._lost(press)
        draft = await self._draft(press)
        if draft.stage != "done":
            await self._teaching.check_may_teach(game.row.owner, press.user_id)
        return draft

    async def teach(self, press: Press, reply: Reply) -> tuple[ChannelGame, Draft]:
        async with self._channels[press.channel_id]:
            game, draft = await self._lost(press), await self._draft(press)

            def revealing(draft: Draft) -> ChannelGame:
                if draft.was_known or (draft.stage == "done" and not draft.held):
                    return ChannelGame(
                        game.row, replace(game.board, revealed=draft.thing, differences=draft.differences)
                    )
                return game

            def saving(draft: Draft) -> list[Statement]:
                text = _DRAFT.dump_json(draft).decode()
                return [games.save_draft(press.game, press.user_id, text), _saving(revealing(draft))]

            if draft.stage != "done":
                owner, play = game.row.owner, game.board.play
                draft = await self._teaching.advance(owner, press.user_id, play, draft, reply, saving)
            return revealing(draft), draft

    async def teacher_of(self, game: ChannelGame) -> int | None:
        """The user to credit, unless they have asked to be forgotten."""
        return game.board.teacher and await players.user_of(self._database, game.board.teacher)

    async def _find(self, press: Press) -> ChannelGame:
        if (game := self._latest.get(press.channel_id)) and game.row.id == press.game:
            return await self._expired_if_idle(game)
        if row := await games.find(self._database, press.channel_id, press.game):
            return await self._expired_if_idle(_read(row))
        raise Refusal("That game has ended. Start a new one with /20q play.")

    async def _pressed(self, press: Press) -> ChannelGame:
        game = await self._find(press)
        if not game.row.anyone and press.user_id != game.row.user_id:
            raise NotYours(game)
        return game

    async def _lost(self, press: Press) -> ChannelGame:
        game = await self._pressed(press)
        if game.row.state != "lost" or not game.board.counts:
            raise Refusal("I can't learn from that game.")
        return game

    async def _draft(self, press: Press) -> Draft:
        text = await games.draft(self._database, press.game, press.user_id)
        return _DRAFT.validate_json(text) if text else Draft()

    async def _expired_if_idle(self, game: ChannelGame) -> ChannelGame:
        if game.row.state == "playing" and game.row.touched_at < self._clock() - self._idle:
            return await self._ended(game, "expired")
        return game

    async def _ended(self, game: ChannelGame, state: State) -> ChannelGame:
        self._latest.pop(game.row.channel_id, None)
        game = game._replace(row=game.row._replace(state=state))
        await self._database.write(_saving(game))
        return game

    async def _moved(self, game: ChannelGame, user_id: int) -> ChannelGame:
        row, board = game
        self._latest.pop(row.channel_id, None)
        play = board.play
        state: State = "playing" if play.pending else "won" if play.won else "lost"
        row = row._replace(state=state, version=row.version + 1, touched_at=self._clock())
        score = [] if play.pending else [owners.count_game(row.owner, play.won)]
        if not play.won:
            [(game_id,)] = await self._database.write(_saving(ChannelGame(row, board)), *score)
            game = ChannelGame(row._replace(id=game_id), board)
            if play.pending:
                self._latest[row.channel_id] = game
            return game
        win = await self._teaching.win(row.owner, play)
        game = ChannelGame(row, replace(board, differences=win.differences, teacher=win.teacher))
        win = win if board.counts else win._replace(contribution=None)
        await self._teaching.record_win(row.owner, user_id, win, [_saving(game), *score])
        return game


def _read(row: GameRow) -> ChannelGame:
    return ChannelGame(row, _BOARD.validate_json(row.play))


def _saving(game: ChannelGame) -> Statement:
    return games.save(game.row._replace(play=_BOARD.dump_json(game.board).decode()))
