"""Reverse games in Discord, public or daily. Each turn is committed before it is shown."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.game.reverse.game import ReverseGame
from bot.game.reverse.meanings import Verdict
from bot.game.reverse.turns import Action, Offer, Outcome
from bot.refusal import Refusal
from bot.services.locks import Locks
from bot.services.reverse.codec import read_moves, read_secret, write_moves, write_secret
from bot.services.reverse.secrets import Secrets
from storage.database import Database
from storage.reverse import daily, games
from storage.reverse.games import ReverseRow, ReverseState
from storage.writer import Statement

DAY = 24 * 3600
# How long a finished game is kept, so that its answers can be disputed.
SECONDS_TO_DISPUTE = 3 * DAY
SUGGESTIONS = 3
# How many of a server's latest secrets are not drawn again.
_NOT_AGAIN = 200


class StoredGame(NamedTuple):
    row: ReverseRow
    game: ReverseGame

    @property
    def is_daily(self) -> bool:
        return self.row.day is not None

    @property
    def is_playing(self) -> bool:
        return self.row.state == "playing"


class ReverseGameGone(Refusal):
    """The game has been deleted: it is old, or its starter asked to be forgotten."""

    def __init__(self) -> None:
        super().__init__("That game has ended. Start a new one with /20q reverse.")


class ReverseGames:
    def __init__(self, database: Database, secrets: Secrets, clock: Callable[[], float], idle: float) -> None:
        self._database = database
        self._secrets = secrets
        self._clock = clock
        self._idle = idle
        self._games = Locks()

    @property
    def today(self) -> int:
        return int(self._clock() // DAY)

    def is_in_use(self, stored: StoredGame) -> bool:
        return stored.is_playing and stored.row.touched_at >= self._clock() - self._idle

    async def begin(self, owner: str, channel_id: int, user_id: int, theme: str) -> StoredGame:
        """The channel's game, new unless it has one. The caller has claimed the channel."""
        if current := await self.current(channel_id):
            return current
        # Today's puzzle may come up as any other thing does: to avoid it would tell players something.
        recent = await games.recent_things(self._database, owner, _NOT_AGAIN)
        secret = await self._secrets.draw(owner, theme, recent)
        row = ReverseRow(
            0, owner, user_id, channel_id, None, None, "playing", self._clock(), theme, "[]", secret.ref, None
        )
        return await self.find(await games.add(self._database, row._replace(secret=write_secret(secret))))

    async def current(self, channel_id: int) -> StoredGame | None:
        row = await games.playing(self._database, channel_id)
        return _read(row) if row else None

    async def find(self, game: int) -> StoredGame:
        if not (row := await games.find(self._database, game)):
            raise ReverseGameGone
        return _read(row)

    async def posted(self, game: int, message_id: int) -> None:
        await games.set_message(self._database, game, message_id)

    async def take(
        self, game: int, user_id: int, action: Action, seen_hints: int | None = None
    ) -> tuple[StoredGame, Outcome | None]:
        """The outcome is None if the game is over, or if a hint has been given since `seen_hints`."""
        async with self._games[game]:
            row, play = stored = await self._open_to(game, user_id)
            if not stored.is_playing or seen_hints not in (None, play.hints):
                return stored, None
            outcome = (await self._secrets.referee(row.owner)).take(play, action)
            if not outcome.move or outcome.is_repeat:
                return stored, outcome
            play = outcome.game
            state: ReverseState = "solved" if play.is_solved else "lost" if play.is_over else "playing"
            took_turn = games.took_turn(game, user_id, solved=play.is_solved)
            return await self._save(StoredGame(row, play), state, *took_turn), outcome

    async def end(self, game: int, state: ReverseState) -> StoredGame:
        async with self._games[game]:
            stored = await self.find(game)
            return await self._save(stored, state) if stored.is_playing else stored

    async def expire(self) -> list[StoredGame]:
        """End the games that have been left idle, and return the public ones. A try lasts out its day."""
        expired = []
        for game in await games.idle(self._database, self._clock() - self._idle, self.today):
            async with self._games[game]:
                row = await games.find(self._database, game)
                if row and (stored := _read(row)).is_playing and not self.is_in_use(stored):
                    expired.append(await self._save(stored, "expired"))
        return [stored for stored in expired if not stored.is_daily]

    async def started_by(self, user_id: int) -> list[StoredGame]:
        return [*map(_read, await games.started_by(self._database, user_id))]

    async def purge(self) -> None:
        await games.purge(self._database, self._clock() - SECONDS_TO_DISPUTE)

    async def suggestions(self, stored: StoredGame) -> Sequence[Offer]:
        return (await self._secrets.referee(stored.row.owner)).suggestions(stored.game, SUGGESTIONS)

    async def solver(self, stored: StoredGame) -> int | None:
        """Unless they have asked to be forgotten."""
        players = await games.players(self._database, stored.row.id)
        return next((user_id for user_id, solved in players.items() if solved), None)

    async def disputable(self, game: int, user_id: int) -> tuple[StoredGame, list[int]]:
        """The game, and the positions of the moves that this user may dispute."""
        row, play = stored = await self._open_to(game, user_id)
        if stored.is_playing:
            raise Refusal("An answer can be disputed once the game is over.")
        if user_id != row.user_id and user_id not in await games.players(self._database, game):
            raise Refusal("Only someone who played in that game can dispute an answer.")
        return stored, (await self._secrets.referee(row.owner)).disputable(play)

    async def dispute(self, game: int, user_id: int, move: int, verdict: Verdict) -> None:
        async with self._games[game]:
            (row, play), _ = await self.disputable(game, user_id)
            if await games.has_disputed(self._database, game, user_id, move):
                raise Refusal("You have already had your say on that answer.")
            await self._secrets.dispute(row.owner, user_id, play, move, verdict, private=row.day is not None)
            await games.note_dispute(self._database, game, user_id, move)

    async def _open_to(self, game: int, user_id: int) -> StoredGame:
        stored = await self.find(game)
        if stored.is_daily and stored.row.user_id != user_id:
            raise Refusal("That is someone else's try. /20q daily starts yours.")
        return stored

    async def _save(self, stored: StoredGame, state: ReverseState, *also: Statement) -> StoredGame:
        row, play = stored
        row = row._replace(state=state, touched_at=self._clock(), moves=write_moves(play.moves))
        result = [daily.finished(row.id, play.turns, play.hints)] if state != "playing" and play.moves else []
        if not await games.save(self._database, row, *also, *result):
            raise ReverseGameGone
        return StoredGame(row, play)


def _read(row: ReverseRow) -> StoredGame:
    assert row.secret, "A day's secret is kept as long as its games"
    return StoredGame(row, ReverseGame(read_secret(row.secret), row.theme, read_moves(row.moves)))
