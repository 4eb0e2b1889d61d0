"""Keeps each owner's knowledge in memory while it is in use, in step with the log, and regrows its tree."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from bot.formats.knowledge.log_codec import read_change
from bot.game.knowledge.knowledge import Knowledge
from bot.game.tree.grow import regrowth_due
from bot.services.knowledge.cache import KnowledgeCache
from bot.services.knowledge.replay import Loaded, MustGrow, Source, load, pack_of
from bot.services.knowledge.starter import store_pack
from bot.services.locks import Locks
from bot.services.owners import TERMINAL
from bot.services.workers import Workers
from storage import entries, games
from storage.database import Database
from storage.entries import Entry, NewEntry
from storage.errors import StorageError

log = logging.getLogger(__name__)

# A log under this many entries and bytes of votes loads in a thread, sooner than a child process starts.
QUICK_ENTRIES, QUICK_BYTES = 1000, 1_000_000


@dataclass
class Repair:
    """What `KnowledgeStore.repairing` lends. Set `regrow` if the tree should be grown afresh afterwards."""

    knowledge: Knowledge
    through: int
    regrow: bool = False


class KnowledgeStore:
    def __init__(self, database: Database, workers: Workers, starter: bool) -> None:
        self._database = database
        self._workers = workers
        self._starter = starter
        self._cache = KnowledgeCache()
        # Held briefly, so that memory takes entries in the order of the log.
        self._updating = Locks()
        # Held while a log is summed afresh, so that only games and lessons can land meanwhile.
        self._rebuilding = Locks()
        self._regrowths: dict[str, asyncio.Task[None]] = {}
        self._one_regrowth = asyncio.Semaphore()

    def source(self, owner: str) -> Source:
        return Source(self._database.path, owner, self._starter)

    async def warm_up(self, progress: Callable[[str], None]) -> None:
        """Make the starter pack ready, so that no game waits for it."""
        if self._starter and self._database.writable:
            await store_pack(self._database, self._workers, progress)
        await asyncio.to_thread(pack_of, self.source(TERMINAL))

    async def knowledge(self, owner: str) -> Knowledge:
        if loaded := self._cache.get(owner):
            return loaded.knowledge
        async with self._updating[owner]:
            return (await self._in_memory(owner)).knowledge

    async def add(
        self, owner: str, user_id: int | None, at: float, entry: NewEntry, step: games.Step | None = None
    ) -> None:
        """Commit a win or a lesson with the `step` of its game, and learn from it unless it is held."""
        saving = games.statements(step) if step else ()
        (entry_id, player), *_ = await self._database.write(*entries.add(owner, user_id, at, entry), *saving)
        async with self._updating[owner]:
            loaded = await self._in_memory(owner)
            # Knowledge that was loaded since the commit has the entry already.
            if entry.state == "live" and entry_id > loaded.newest:
                _learn(loaded, Entry(entry_id, player, entry.change, entry.votes))
        if owner not in self._regrowths and regrowth_due(loaded.changes, loaded.knowledge.things.count):
            self._regrowths[owner] = asyncio.create_task(self._regrow(owner))

    @asynccontextmanager
    async def repairing(self, owner: str) -> AsyncIterator[Repair]:
        """Change the log in any way within. Games go on with the old knowledge until the new is ready."""
        async with self._rebuilding[owner]:
            async with self._updating[owner]:
                loaded = await self._in_memory(owner)
            repair = Repair(loaded.knowledge, loaded.through)
            yield repair
            try:
                await self._rebuild(owner, regrow=repair.regrow)
            except BaseException:
                self._cache.drop(owner)
                raise

    async def regrown(self, patience: float | None = None) -> None:
        """Wait for the regrowths under way."""
        if self._regrowths:
            await asyncio.wait(self._regrowths.values(), timeout=patience)

    def drop_unused(self) -> None:
        self._cache.drop_unused()

    async def close(self) -> None:
        for regrowth in self._regrowths.values():
            regrowth.cancel()
        await self.regrown()

    async def _in_memory(self, owner: str) -> Loaded:
        if not (loaded := self._cache.get(owner)):
            loaded, is_quick = await self._load(owner, regrow=False)
            await self._swap_in(owner, loaded, is_quick)
        return loaded

    async def _load(self, owner: str, *, regrow: bool) -> tuple[Loaded, bool]:
        """The knowledge, and whether its log is short."""
        is_quick = await entries.is_within(self._database, owner, QUICK_ENTRIES, QUICK_BYTES)
        if is_quick and not regrow:
            with suppress(MustGrow):
                return await asyncio.to_thread(load, self.source(owner), "never"), is_quick
        return await self._workers.run(
            load, self.source(owner), "always" if regrow else "if needed"
        ), is_quick

    async def _rebuild(self, owner: str, *, regrow: bool) -> None:
        loaded, is_quick = await self._load(owner, regrow=regrow)
        async with self._updating[owner]:
            if meanwhile := await entries.since(self._database, owner, loaded.newest):
                # Nobody else has this knowledge yet, so a thread may change it.
                await asyncio.to_thread(_learn, loaded, *meanwhile)
            await self._swap_in(owner, loaded, is_quick)

    async def _swap_in(self, owner: str, loaded: Loaded, is_quick: bool) -> None:
        if loaded.grown and self._database.writable:
            await self._database.write(entries.store_tree(owner, loaded.grown, loaded.through))
        loaded.grown = None
        self._cache.put(owner, loaded, is_quick=is_quick)

    async def _regrow(self, owner: str) -> None:
        try:
            async with self._one_regrowth, self._rebuilding[owner]:
                await self._rebuild(owner, regrow=True)
        except StorageError as error:
            log.warning("A tree was not regrown: %s", error)
        except Exception:
            log.exception("A tree was not regrown")
        finally:
            del self._regrowths[owner]


def _learn(loaded: Loaded, *new: Entry) -> None:
    loaded.knowledge.learn([(entry.player, read_change(entry.change, entry.votes)) for entry in new])
    loaded.newest = new[-1].id
    loaded.changes += len(new)
