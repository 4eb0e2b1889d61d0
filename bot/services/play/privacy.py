"""Deleting users' and servers' data: on request, and after the bot has been removed from a server."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.services import owners
from bot.services.knowledge.store import KnowledgeStore
from bot.services.play.games import Games
from bot.services.play.state import ChannelGame
from storage import erasure, players
from storage.database import Database

DAY = 24 * 3600
# Long enough that a server which removed the bot by mistake keeps its leaderboards.
DAYS_AFTER_REMOVAL = 30


class Forgotten(NamedTuple):
    was_known: bool
    # The user's games that were in progress, whose boards should now show that they have ended.
    stopped: list[ChannelGame]


class Privacy:
    def __init__(
        self, database: Database, store: KnowledgeStore, games: Games, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._store = store
        self._games = games
        self._clock = clock

    async def forget(self, user_id: int) -> Forgotten:
        own = owners.direct_messages(user_id)
        stopped = await self._games.stop_all_of(user_id)
        async with self._store.repairing(own):
            was_known = await erasure.forget_user(self._database, user_id, own, self._clock())
        await self._database.scrub()
        return Forgotten(was_known, stopped)

    async def erase_server(self, server_id: int) -> bool:
        """Returns whether anything was stored."""
        owner = owners.server(server_id)
        async with self._store.repairing(owner):
            was_known = await erasure.erase_owner(self._database, owner)
        await self._database.scrub()
        return was_known

    async def forget_departed(self, present: Iterable[int]) -> list[str]:
        """Given the servers that the bot is in, forget the users of those that it left long enough ago."""
        stored = filter(owners.is_moderated, await erasure.owners_with_user_ids(self._database))
        now = self._clock()
        await erasure.set_departed(self._database, {*stored} - {*map(owners.server, present)}, now)
        if forgotten := await erasure.forget_departed(self._database, now - DAYS_AFTER_REMOVAL * DAY):
            await self._database.scrub()
        return forgotten

    async def purge(self) -> None:
        await players.purge(self._database, self._clock() - DAY)
