"""The daily puzzle: one secret a day for a whole server, and one try each."""

from collections.abc import Callable
from typing import NamedTuple

from bot.game.play.game import ANYTHING
from bot.refusal import Refusal
from bot.services.locks import Locks
from bot.services.reverse.codec import write_secret
from bot.services.reverse.games import ReverseGames, StoredGame
from bot.services.reverse.secrets import Secrets
from storage.database import Database
from storage.reverse import daily, games
from storage.reverse.daily import DailyResult
from storage.reverse.games import ReverseRow

# A secret is not drawn again for this many days, if there are enough others.
_DAYS_REMEMBERED = 365


class ReverseRecord(NamedTuple):
    # Days in a row on which the puzzle was solved, up to today or yesterday.
    streak: int
    best_streak: int
    days_played: int
    days_solved: int
    # Public reverse games that the user solved.
    channel_solves: int


class DailyPuzzle:
    def __init__(
        self, database: Database, secrets: Secrets, reverse: ReverseGames, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._secrets = secrets
        self._reverse = reverse
        self._clock = clock
        self._owners = Locks()

    async def begin(self, owner: str, user_id: int) -> StoredGame:
        """The user's try at today's puzzle, new unless they have begun or finished it."""
        async with self._owners[owner]:
            day = self._reverse.today
            if (earlier := await games.latest_try(self._database, owner, user_id)) and earlier.day == day:
                return await self._reverse.find(earlier.id)
            if await daily.has_tried(self._database, owner, day, user_id):
                raise Refusal("You have had today's try. There is a new puzzle at midnight UTC.")
            thing = await daily.thing_of(self._database, owner, day) or await self._draw(owner, day)
            row = ReverseRow(
                0, owner, user_id, None, day, None, "playing", self._clock(), ANYTHING, "[]", thing, None
            )
            return await self._reverse.find(
                await games.add(self._database, row, daily.tried(owner, day, user_id))
            )

    async def current(self, owner: str, user_id: int) -> StoredGame | None:
        row = await games.latest_try(self._database, owner, user_id)
        return await self._reverse.find(row.id) if row and row.state == "playing" else None

    async def ranking(self, owner: str, day: int) -> list[DailyResult]:
        return await daily.ranking(self._database, owner, day)

    async def record(self, owner: str, user_id: int) -> ReverseRecord:
        results = await daily.results_of(self._database, owner, user_id)
        # The length of the streak up to each day that was solved.
        streaks: dict[int, int] = {}
        for result in results:
            streaks[result.day] = streaks.get(result.day - 1, 0) + 1 if result.solved else 0
        today = self._reverse.today
        return ReverseRecord(
            streaks.get(today, streaks.get(today - 1, 0)),
            max(streaks.values(), default=0),
            len(results),
            sum(result.solved for result in results),
            await games.solves(self._database, owner, user_id),
        )

    async def purge(self) -> None:
        await daily.purge(self._database, self._reverse.today, _DAYS_REMEMBERED)

    async def _draw(self, owner: str, day: int) -> str:
        secret = await self._secrets.draw(owner, ANYTHING, await daily.recent_things(self._database, owner))
        await daily.add_secret(self._database, owner, day, secret.ref, write_secret(secret))
        return secret.ref
