"""Keeping the stored sum of each owner's log a little behind the log."""

import asyncio
from functools import partial
from itertools import islice

from bot.formats.knowledge.log_codec import SUM_VERSION, read_sum, write_sum
from bot.services.knowledge.replay import Source, authored
from bot.services.locks import Locks
from bot.services.workers import Workers
from storage.database import Database
from storage.log import sums

# So many of the newest entries stay out of the sum. Undoing one of them is quick, while undoing an older one
# sums the whole log again. More makes every load slower.
RECENT = 200
# The fewest entries worth a write, and the most in one. More sums a long log sooner, and holds up clicks.
FEWEST, MOST = 100, 5000
# So many entries are summed in a thread, sooner than a child process starts.
QUICK = 1000


class Summing:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self._locks = Locks()
        # By owner, while a sum is being made: the share that is done.
        self.progress: dict[str, float] = {}

    async def catch_up(self, source: Source) -> None:
        """Each step stores a whole sum, so after a kill the work goes on from the last step."""
        database, owner = self._database, source.owner
        async with self._locks[owner]:
            try:
                while (due := await sums.due(database, owner, SUM_VERSION, RECENT)) >= FEWEST:
                    await self._sum(source, due)
            finally:
                self.progress.pop(owner, None)

    async def _sum(self, source: Source, due: int) -> None:
        """Stops early if an entry changes meanwhile."""
        self.progress[source.owner] = 0
        await sums.clear_unused(self._database, source.owner, SUM_VERSION)
        for done in range(0, due, MOST):
            self.progress[source.owner] = done / due
            job = partial(_extension, source, min(MOST, due - done))
            extension = await (asyncio.to_thread(job) if due <= QUICK else self._workers.run(job))
            if not extension or not await sums.extend(self._database, source.owner, SUM_VERSION, extension):
                return


def _extension(source: Source, count: int) -> sums.Extension | None:
    with sums.reading(source.database, source.owner, SUM_VERSION) as reader:
        if not (entries := [*islice(reader.after(reader.sum.through), count)]):
            return None
        totals, outline = read_sum(reader.sum.head)
        log = authored(entries)
        totals.rows = reader.rows(totals.needed_by(log))
    totals.add(log)
    for entry, (player, change) in zip(entries, log, strict=True):
        outline.note(entry.id, player, change)
    return sums.Extension(reader.sum, [each.id for each in entries], write_sum(totals, outline), totals.rows)
