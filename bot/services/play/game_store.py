"""Reading and committing a channel's game. Hold the channel's lock from the read to the commit."""

from collections.abc import Callable
from typing import Any

from bot.services.knowledge.store import KnowledgeStore
from bot.services.locks import Locks
from bot.services.play.codec import read_board, write_board
from bot.services.play.state import ChannelGame, GameGone
from storage import games
from storage.database import Database
from storage.games import GameRow, State, Step
from storage.log.entries import NewEntry


class GameStore:
    def __init__(
        self, database: Database, knowledge: KnowledgeStore, clock: Callable[[], float], idle: float
    ) -> None:
        self.locks = Locks()
        self._database = database
        self._knowledge = knowledge
        self._clock = clock
        self._idle = idle
        # Each channel's game in progress, which spares a click its read. With None, it must be read.
        # Once `_is_listed`, a channel that is not here has no game in progress.
        self._latest: dict[int, ChannelGame | None] = {}
        self._is_listed = False

    async def find(self, channel_id: int, game_id: int) -> ChannelGame:
        if (game := self._latest.get(channel_id)) and game.row.id == game_id:
            return await self._expired_if_idle(game)
        if row := await games.find(self._database, channel_id, game_id):
            return await self._expired_if_idle(read_game(row))
        raise GameGone

    async def playing(self, channel_id: int) -> ChannelGame | None:
        if not self._is_listed:
            for busy in await games.busy_channels(self._database):
                self._latest.setdefault(busy, None)
            self._is_listed = True
        if channel_id not in self._latest:
            return None
        row = await games.playing(self._database, channel_id)
        game = row and await self._expired_if_idle(read_game(row))
        return game if game and game.row.state == "playing" else None

    async def expire(self) -> list[ChannelGame]:
        """End the games that have been left idle, and return them. It takes the locks itself."""
        expired = []
        for idle in await games.idle(self._database, self._clock() - self._idle):
            async with self.locks[idle.channel_id]:
                if await games.find(self._database, idle.channel_id, idle.id) == idle:
                    expired.append(await self.end(read_game(idle), "expired"))
        return expired

    def is_idle(self, game: ChannelGame) -> bool:
        return game.row.touched_at < self._clock() - self._idle

    async def end(self, game: ChannelGame, state: State) -> ChannelGame:
        return await self.commit(game._replace(row=game.row._replace(state=state, closes_at=None)))

    async def commit(
        self, game: ChannelGame, user_id: int = 0, entry: NewEntry | None = None, **parts: Any
    ) -> ChannelGame:
        """Save the game, the user's log entry if there is one, and these parts of a Step, all at once."""
        row = game.row._replace(play=write_board(game.board))
        step = Step(row, logged=entry is not None, **parts)
        # A lesson on an earlier game leaves the channel's own alone.
        before = self._latest.get(row.channel_id)
        is_latest = row.state == "playing" or (before is not None and before.row.id == row.id)
        if is_latest:
            # If the write fails or is cancelled, the next click reads what the database really has.
            self._latest[row.channel_id] = None
        if entry:
            await self._knowledge.add(row.owner, user_id, self._clock(), entry, step)
        elif not (game_id := await games.save(self._database, step)):
            raise GameGone
        elif not row.id:
            row = row._replace(id=game_id)
        game = ChannelGame(row, game.board)
        if row.state == "playing":
            self._latest[row.channel_id] = game
        elif is_latest:
            del self._latest[row.channel_id]
        return game

    async def _expired_if_idle(self, game: ChannelGame) -> ChannelGame:
        return await self.end(game, "expired") if game.row.state == "playing" and self.is_idle(game) else game


def read_game(row: GameRow) -> ChannelGame:
    return ChannelGame(row, read_board(row.play))
