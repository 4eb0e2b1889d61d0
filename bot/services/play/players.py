"""Scores and blocks."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.owners import SERVER
from storage import owners, players, scores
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


class UserRecord(NamedTuple):
    games: int
    # The bot's.
    wins: int
    # The things that their lessons brought, each with its games since, most played first.
    taught: list[tuple[str, int]]


class Server(NamedTuple):
    id: int
    games: int
    wins: int
    entries: int
    held: int


class Players:
    def __init__(self, database: Database, store: KnowledgeStore, clock: Callable[[], float]) -> None:
        self._database = database
        self._store = store
        self._clock = clock

    async def stats(self, owner: str, *, this_week: bool = False) -> Stats:
        """What the bot knows is of all time, whatever the period."""
        week = scores.week_of(self._clock()) if this_week else scores.ALL_TIME
        knowledge = await self._store.knowledge(owner)
        things = knowledge.things
        return Stats(
            *await scores.of_owner(self._database, owner, week),
            things.count,
            int(things.live[things.inherited :].sum()),
            knowledge.questions.count,
            await scores.leaders(self._database, owner, week, "stumped", LEADERS),
            await scores.leaders(self._database, owner, week, "confirmed", LEADERS),
        )

    async def record(self, owner: str, user_id: int) -> UserRecord:
        player = await players.player_of(self._database, owner, user_id)
        knowledge = await self._store.knowledge(owner)
        things = knowledge.things
        # Newest first, which the sort keeps among things that have been played equally often.
        theirs = [thing for thing, teacher in reversed(knowledge.teachers.items()) if teacher == player]
        played = Counter(dict.fromkeys((thing for thing in theirs if things.successor(thing) == thing), 0))
        refs = {things.ref(thing): things.successor(thing) for thing in theirs}
        for ref, games in (await scores.plays(self._database, owner, refs)).items():
            if refs[ref] in played:
                played[refs[ref]] += games
        taught = [(things[thing].name, games) for thing, games in played.most_common()]
        return UserRecord(*await scores.of_user(self._database, owner, user_id), taught)

    async def purge(self) -> None:
        """Last week stays, as Back may yet take a game out of it."""
        await scores.purge(self._database, scores.week_of(self._clock()) - 1)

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
