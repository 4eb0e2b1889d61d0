"""Keeps each owner's knowledge in memory while it is in use, in step with the log, and regrows its tree."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from bot.formats.knowledge.log_codec import SUM_VERSION
from bot.game.knowledge.changes import Authored
from bot.game.knowledge.knowledge import Knowledge
from bot.game.tree.grow import regrowth_due
from bot.game.tree.remap import mend_tree
from bot.refusal import Refusal
from bot.services.knowledge.cache import KnowledgeCache
from bot.services.knowledge.replay import Loaded, Source, authored, load_for_play, pack_of
from bot.services.knowledge.starter import store_pack
from bot.services.knowledge.summing import FEWEST, RECENT, Summing
from bot.services.locks import Locks
from bot.services.owners import TERMINAL
from bot.services.workers import Workers
from storage import games
from storage.database import Database
from storage.errors import StorageError
from storage.log import entries, reports, sums
from storage.log.entries import Entry, NewEntry

log = logging.getLogger(__name__)

# With fewer entries after its sum than this, and fewer bytes in all, knowledge loads in a thread, sooner than
# a child process starts.
QUICK_ENTRIES, QUICK_BYTES = 1000, 2_500_000


@dataclass
class Repair:
    """What `KnowledgeStore.repairing` lends. Set its flags to say what should follow."""

    knowledge: Knowledge
    # The last entry that the tree was grown from.
    through: int
    # Grow the tree afresh before going on.
    regrow: bool = False
    # Grow it in the background. Until then the old one is played, mended to fit.
    regrow_later: bool = False
    # When to load the knowledge again. "Never" is for a log that was changed by `add` alone, or not at all.
    reload: Literal["now", "later", "never"] = "now"


class KnowledgeStore:
    """Once a change is committed, nothing here raises. If memory cannot follow, it is loaded again."""

    def __init__(self, database: Database, workers: Workers, starter: bool) -> None:
        self._database = database
        self._workers = workers
        self._starter = starter
        self._cache = KnowledgeCache()
        self._summing = Summing(database, workers)
        # Held briefly, so that memory takes entries in the order of the log.
        self._updating = Locks()
        # Held through a repair and its reload, so that only games and lessons can land meanwhile.
        self._rebuilding = Locks()
        # By owner: the entries that `add` has committed, and that wait for `_updating`.
        self._unlearned: dict[str, set[int]] = {}
        # A program that is about to end turns this off, since it would only throw the tree away.
        self.regrows_in_background = True
        self._background: set[asyncio.Task[None]] = set()
        # By owner, while a regrowth is under way: whether a repair has come since it read the log.
        self._is_overtaken: dict[str, bool] = {}
        self._regrowths: dict[str, asyncio.Task[None]] = {}
        self._one_regrowth = asyncio.Semaphore()
        # A load takes tens of megabytes for a moment, and several threads at once would be no quicker.
        self._one_load = asyncio.Semaphore()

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

    async def knowledge_within(self, owner: str, seconds: float) -> Knowledge | None:
        """None if it is not in memory by then. It goes on loading."""

        async def loading() -> None:
            await self.knowledge(owner)

        if not self._cache.get(owner):
            await asyncio.wait([self._start(loading())], timeout=seconds)
        return loaded.knowledge if (loaded := self._cache.get(owner)) else None

    def progress(self, owner: str) -> float | None:
        """While the owner's log is being summed, the share that is done."""
        return self._summing.progress.get(owner)

    async def add(
        self, owner: str, user_id: int | None, at: float, entry: NewEntry, step: games.Step | None = None
    ) -> int:
        """Commit an entry with the `step` of its game, learn from it if it is live, and return its id."""
        saving = games.statements(step) if step else ()
        (entry_id, _), *_ = await self._database.write(*entries.add(owner, user_id, at, entry), *saving)
        self._unlearned.setdefault(owner, set()).add(entry_id)
        async with self._updating[owner]:
            # Whoever comes first learns them all, which takes little longer than learning one.
            if waiting := self._unlearned.pop(owner, None):
                with self._after_commit(owner):
                    await self._learn(await self._in_memory(owner), waiting)
        return int(entry_id)

    @asynccontextmanager
    async def repairing(self, owner: str) -> AsyncIterator[Repair]:
        """Change the log in any way within. Games go on with the old knowledge until the new is ready."""
        async with self._rebuilding[owner]:
            async with self._updating[owner]:
                loaded = await self._in_memory(owner)
            repair = Repair(loaded.knowledge, loaded.through)
            try:
                yield repair
            except asyncio.CancelledError:
                # A write goes on to its end even if its task is cancelled.
                self._cache.drop(owner)
                raise
            finally:
                if owner in self._is_overtaken:
                    self._is_overtaken[owner] = True
            with self._after_commit(owner):
                if repair.reload == "later":
                    self._start(self._reload_in_turn(owner))
                elif repair.reload == "now":
                    await self._swap_in(await self._load(owner, grow=repair.regrow))
                else:
                    await self._mend(owner)
            if repair.regrow_later:
                self._regrow_later(owner)

    async def hide_reported(self, owner: str) -> None:
        """Call it when a report has been made or decided."""
        async with self._updating[owner]:
            with self._after_commit(owner):
                if loaded := self._cache.get(owner):
                    await self._hide_reported(loaded)

    async def regrown(self, patience: float | None = None) -> None:
        """Wait for the work in the background, and with no `patience` for any that it starts."""
        while self._background:
            await asyncio.wait(self._background, timeout=patience)
            if patience is not None:
                return

    def is_regrowing(self, owner: str) -> bool:
        return owner in self._regrowths

    async def uncrowded(self, owner: str) -> None:
        """Wait for a regrowth that is parting crowded leaves, unless it is yet to start or to start again."""
        loaded = self._cache.get(owner)
        if loaded and loaded.mending == "crowded" and self._is_overtaken.get(owner) is False:
            await asyncio.wait([self._regrowths[owner]])

    def drop_unused(self) -> None:
        self._cache.drop_unused()

    async def close(self) -> None:
        for task in self._background:
            task.cancel()
        await self.regrown()

    async def _in_memory(self, owner: str) -> Loaded:
        """The caller holds `_updating`."""
        if not (loaded := self._cache.get(owner)):
            await self._keep(loaded := await self._load(owner, grow=False))
        return loaded

    async def _learn(self, loaded: Loaded, ids: set[int]) -> None:
        """The caller holds `_updating`."""
        owner = loaded.source.owner
        # Knowledge that was loaded since a commit has that entry already.
        if max(ids) > loaded.newest:
            live = await entries.since(self._database, owner, max(min(ids) - 1, loaded.newest), max(ids))
            if changes := await self._ready_to_learn(loaded, [entry for entry in live if entry.id in ids]):
                loaded.knowledge.learn(changes)
                self._cache.weigh(owner)
        if regrowth_due(loaded.changes, loaded.knowledge.things.count):
            self._regrow_later(owner)

    async def _load(self, owner: str, *, grow: bool) -> Loaded:
        source = self.source(owner)
        backlog = await sums.backlog(self._database, owner, SUM_VERSION, QUICK_ENTRIES)
        if self._database.writable and backlog.entries >= RECENT + FEWEST:
            # The knowledge can be loaded all the same, only more slowly.
            with _logged("A log was not summed"):
                await self._summing.catch_up(source)
            backlog = await sums.backlog(self._database, owner, SUM_VERSION, QUICK_ENTRIES)
        if not grow and backlog.entries < QUICK_ENTRIES and backlog.size < QUICK_BYTES:
            async with self._one_load:
                return await asyncio.to_thread(load_for_play, source, "never")
        return await self._workers.run(load_for_play, source, "always" if grow else "never")

    async def _swap_in(self, loaded: Loaded) -> None:
        """The caller holds `_rebuilding`, and no repair has come since this was loaded."""
        owner = loaded.source.owner
        async with self._updating[owner]:
            meanwhile = await entries.since(self._database, owner, loaded.newest)
            if changes := await self._ready_to_learn(loaded, meanwhile):
                # Nobody else has this knowledge yet, so a thread may change it.
                await asyncio.to_thread(loaded.knowledge.learn, changes)
            await self._keep(loaded)

    async def _keep(self, loaded: Loaded) -> None:
        owner = loaded.source.owner
        if loaded.grown and self._database.writable:
            await self._database.write(entries.store_tree(owner, loaded.grown, loaded.through))
        loaded.grown = None
        await self._hide_reported(loaded)
        self._cache.put(owner, loaded)
        if loaded.mending != "none":
            self._regrow_later(owner)

    async def _ready_to_learn(self, loaded: Loaded, new: Sequence[Entry]) -> list[Authored]:
        """Count these entries as known, and fetch what their players have said before, for the cap."""
        changes, totals = authored(new), loaded.knowledge.totals
        needed = totals.needed_by(changes)
        totals.rows |= await sums.rows(self._database, loaded.source.owner, loaded.stamp, needed)
        loaded.newest = new[-1].id if new else loaded.newest
        loaded.changes += len(new)
        return changes

    async def _hide_reported(self, loaded: Loaded) -> None:
        waiting = await reports.waiting(self._database, loaded.source.owner)
        loaded.knowledge.hide((report.subject, report.ref) for report in waiting)

    async def _mend(self, owner: str) -> None:
        async with self._updating[owner]:
            if loaded := self._cache.get(owner):
                mending = await asyncio.to_thread(mend_tree, loaded.knowledge)
                loaded.mending = "crowded" if loaded.mending == "crowded" else mending

    async def _reload_in_turn(self, owner: str) -> None:
        async with self._rebuilding[owner]:
            with self._after_commit(owner):
                await self._swap_in(await self._load(owner, grow=False))

    def _regrow_later(self, owner: str) -> None:
        if self.regrows_in_background and owner not in self._is_overtaken:
            self._is_overtaken[owner] = True
            self._regrowths[owner] = self._start(self._regrow(owner))

    async def _regrow(self, owner: str) -> None:
        """No repair waits for it. If one comes meanwhile, the tree is grown once more."""
        try:
            while self._is_overtaken[owner]:
                async with self._one_regrowth:
                    self._is_overtaken[owner] = False
                    loaded = await self._load(owner, grow=True)
                async with self._rebuilding[owner]:
                    if not self._is_overtaken[owner]:
                        await self._swap_in(loaded)
        finally:
            del self._is_overtaken[owner], self._regrowths[owner]

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def ended(task: asyncio.Task[None]) -> None:
            self._background.remove(task)
            if not task.cancelled():
                with _logged("Knowledge was not loaded or regrown"):
                    task.result()

        self._background.add(task := asyncio.create_task(work))
        task.add_done_callback(ended)
        return task

    @contextmanager
    def _after_commit(self, owner: str) -> Iterator[None]:
        with _logged("A change was saved, and will be known at the next load"):
            try:
                yield
            except BaseException:
                self._cache.drop(owner)
                raise


@contextmanager
def _logged(failure: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, StorageError) as error:
        log.warning("%s: %s", failure, error)
    except Exception:
        log.exception(failure)
