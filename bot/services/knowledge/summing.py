"""Keeping the stored sum of each owner's log a little behind the log."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TypeVar

from bot.formats.knowledge.log_codec import SUM_VERSION, read_sum, write_sum
from bot.game.guessing import tuning
from bot.game.knowledge.outline import Outline
from bot.services.knowledge.replay import Source, authored
from bot.services.knowledge.starter import NO_PACK
from bot.services.locks import Locks
from bot.services.workers import Workers
from storage.database import Database
from storage.log import amendments, sums

T = TypeVar("T")

# So many of the newest entries stay out of the sum. Undoing one of them is quick, while undoing an older one
# sums its things' entries again. More makes every load slower.
RECENT = 200
# The fewest entries worth a write, and the most in one. More sums a long log sooner, and holds up clicks.
FEWEST, MOST = 100, 5000
# So many entries are summed in a thread, sooner than a child process starts.
QUICK = 1000
# The most entries that are summed again in one go, to amend a sum. More holds up clicks with one long write.
MOST_AMENDED = 50_000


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
                await self._amend(source)
                while (due := await sums.due(database, owner, SUM_VERSION, RECENT)) >= FEWEST:
                    await self._sum(source, due)
                    await self._amend(source)
            finally:
                self.progress.pop(owner, None)

    async def _amend(self, source: Source) -> None:
        """Bring the sum up to date with undos and approvals. If that is too much, `_sum` starts afresh."""
        while await amendments.is_due(self._database, source.owner):
            backlog = await sums.backlog(self._database, source.owner, SUM_VERSION, QUICK + 1)
            if not (amendment := await self._run(partial(_amendment, source), backlog.entries)):
                return
            await amendments.amend(self._database, source.owner, amendment)

    async def _sum(self, source: Source, due: int) -> None:
        """Stops early if an entry changes meanwhile."""
        self.progress[source.owner] = 0
        await sums.clear_unused(self._database, source.owner, SUM_VERSION)
        for done in range(0, due, MOST):
            self.progress[source.owner] = done / due
            extension = await self._run(partial(_extension, source, min(MOST, due - done)), due)
            if not extension or not await sums.extend(self._database, source.owner, SUM_VERSION, extension):
                return

    async def _run(self, job: Callable[[], T], entries: int) -> T:
        return await (asyncio.to_thread(job) if entries <= QUICK else self._workers.run(job))


def _extension(source: Source, count: int) -> sums.Extension | None:
    with sums.reading(source.database, source.owner, SUM_VERSION) as reader:
        if not (entries := [*islice(reader.after(reader.sum.through), count)]):
            return None
        totals, outline = read_sum(reader.sum.head)
        log = authored(entries)
        totals.rows = reader.rows(totals.needed_by(log))
    totals.add(log, [entry.id for entry in entries])
    for entry, (player, change) in zip(entries, log, strict=True):
        outline.note(entry.id, player, change)
    return sums.Extension(reader.sum, [each.id for each in entries], write_sum(totals, outline), totals.rows)


def _amendment(source: Source) -> amendments.Amendment | None:
    """Sum again just the things that the changed entries name. None if that is too much for one step."""
    with amendments.reading(source.database, source.owner, SUM_VERSION) as stored:
        if not stored.sum.head or len(stored.changed) > MOST_AMENDED:
            return None
        totals, earlier = read_sum(stored.sum.head)
        changed = authored(stored.entries(stored.changed))
        refs = {ref for _, change in changed for ref in change.things}
        # Once the entry that added a thing is undone, the first game about it is what keeps it known.
        refs |= {edit.ref for _, change in changed for edit in change.edits if edit[:2] == ("thing", "add")}
        if max(len(refs), len(ids := stored.about(refs, MOST_AMENDED + 1))) > MOST_AMENDED:
            return None
        # The outline is made afresh, which also takes every entry that is in it or might now be.
        ids |= stored.but_games() | stored.live({*stored.changed, *earlier.entries(NO_PACK)})
        for player in {player for player, _ in changed}:
            ids |= stored.latest_but_lessons(player, tuning.RECENT_ENTRIES)
        outline, rising = Outline(), sorted(ids)
        for start in range(0, len(rising), MOST):
            entries = stored.entries(rising[start : start + MOST])
            log = [(entry.id, each) for entry, each in zip(entries, authored(entries), strict=True)]
            for entry, (player, change) in log:
                outline.note(entry, player, change)
            voting = {entry: each for entry, each in log if not refs.isdisjoint(each[1].things)}
            totals.add([*voting.values()], [*voting])
    things = {totals.things[ref] for ref in refs if ref in totals.things}
    # A row that nothing is left in is emptied.
    rows = dict.fromkeys(totals.needed_by(changed), b"")
    rows |= {key: row for key, row in totals.rows.items() if key[1] in things}
    return amendments.Amendment(stored.sum, len(stored.changed), write_sum(totals, outline), rows)
