"""Scores and blocks."""

from typing import NamedTuple

from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.owners import SERVER
from storage import owners, players
from storage.database import Database

LEADERS = 5


class Stats(NamedTuple):
    games: int
    wins: int
    things: int
    # Of those, how many are not from the starter pack.
    taught: int
    questions: int
    # Users and their counts, best first.
    stumpers: list[tuple[int, int]]
    teachers: list[tuple[int, int]]


class Server(NamedTuple):
    id: int
    games: int
    wins: int
    entries: int
    held: int


class Players:
    def __init__(self, database: Database, store: KnowledgeStore) -> None:
        self._database = database
        self._store = store

    async def stats(self, owner: str) -> Stats:
        knowledge = await self._store.knowledge(owner)
        score = await owners.find(self._database, owner)
        things = knowledge.things
        return Stats(
            score.games,
            score.wins,
            things.count,
            int(things.live[things.inherited :].sum()),
            knowledge.questions.count,
            await owners.stumpers(self._database, owner, LEADERS),
            await owners.teachers(self._database, owner, LEADERS),
        )

    async def servers(self) -> list[Server]:
        rows = await owners.listing(self._database, SERVER)
        return [Server(int(owner.removeprefix(SERVER)), *counts) for owner, *counts in rows]

    async def block(self, owner: str, user_id: int) -> None:
        await players.block(self._database, owner, user_id)

    async def unblock(self, owner: str, user_id: int) -> None:
        if not await players.unblock(self._database, owner, user_id):
            raise Refusal("That user is not blocked.")

    async def blocked(self, owner: str) -> list[int | None]:
        return await players.blocked(self._database, owner)
