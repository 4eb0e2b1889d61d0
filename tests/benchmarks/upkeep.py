"""For kills.py: kills during the work that the bot does by itself on a database from the first release.

Each kind of work is done once undisturbed, to learn how long it takes and what it leaves. Then the bot is
killed at random moments within it, and restarted, until the work is done. The result must be the same.
"""

import asyncio
import gzip
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.services.knowledge.summing import FEWEST, RECENT
from tests.benchmarks.figures import check_log, print_table
from tests.process.host import ROOT, hosting, until
from tests.process.members import Member

FIXTURES = ROOT / "tests" / "fixtures"
# The server whose tree the fixtures hold.
SERVER = 1
# Added to the log, so that migrating it and summing it last long enough to be hit.
MORE_GAMES = 30_000
# Kills are spread over a little more than the work's time, so that some come just after its commit.
SPREAD = 1.2


class Migration:
    name, starter = "Migrating from format 1", False
    # What the work must leave, besides the export.
    results = ("SELECT * FROM entries", "SELECT id, play FROM games", "SELECT * FROM sqlite_schema")

    def __init__(self, host):
        self.host = host

    def make_database(self):
        shutil.copy(FIXTURES / "format-1.db", self.host.database)
        columns = "owner, kind, state, at, player, thing, summary, change, votes"
        with closing(sqlite3.connect(self.host.database)) as database, database:
            games = database.execute(f"SELECT {columns} FROM entries WHERE kind = 'win'").fetchall()
            copies = (games[number % len(games)] for number in range(MORE_GAMES))
            database.executemany(f"INSERT INTO entries ({columns}) VALUES ({', '.join('?' * 9)})", copies)

    async def begin(self):
        """Returns as the work is about to start."""
        lock = Path(f"{self.host.database}.lock")
        lock.unlink(missing_ok=True)
        await self.host.launch()
        await until(lock.exists)

    def is_done(self):
        return self.host.query("PRAGMA user_version") != [(1,)]


class Summing(Migration):
    name = "Summing a log"
    results = ("SELECT * FROM entries", "SELECT through, head FROM sums", "SELECT * FROM sum_rows")

    async def begin(self):
        await self.host.start()
        # The first use of a server's knowledge sums its log.
        self._asking = asyncio.create_task(Member(self.host.discord).slash("20q play"))
        self._asking.add_done_callback(lambda task: task.cancelled() or task.exception())

    def is_done(self):
        sql = "SELECT count(*) FROM entries WHERE id > (SELECT coalesce(max(through), 0) FROM sums)"
        return self.host.query(sql)[0][0] < RECENT + FEWEST


class Compiling(Migration):
    name, starter = "Compiling the starter pack", True
    results = ("SELECT * FROM entries", "SELECT * FROM starter_pack")

    def make_database(self):
        self.host.database.write_bytes(gzip.decompress((FIXTURES / "format-1-starter.db.gz").read_bytes()))

    def is_done(self):
        return super().is_done() and bool(self.host.query("SELECT 1 FROM starter_pack"))


async def measure(kills, rng):
    """Returns the faults."""
    rows, faults = [], []
    for kind in (Migration, Summing, Compiling):
        with TemporaryDirectory() as folder:
            async with hosting(folder, starter=kind.starter, shared_by=SERVER) as host:
                *figures, found = await _trial(kind(host), kills, rng)
                check_log(host)
        rows.append([kind.name, kills, *figures, len(found)])
        faults += [f"{kind.name}: {fault}" for fault in found]
    print_table(["Upkeep", "Kills", "Left it unfinished", "Results compared", "Faults"], rows)
    return faults


async def _trial(work, kills, rng):
    host, faults, unfinished, compared = work.host, [], 0, 0
    _start_afresh(work)
    seconds = await _finish(work)
    expected = await _result(work)
    _start_afresh(work)
    for left in reversed(range(kills)):
        await work.begin()
        await asyncio.sleep(rng.uniform(0, SPREAD * seconds))
        await host.stop(signal.SIGKILL)
        await until(lambda: not host.children())
        if not host.is_sound():
            faults.append("The database is damaged.")
        unfinished += not work.is_done()
        if work.is_done() or not left:
            await _finish(work)
            compared += 1
            if await _result(work) != expected:
                faults.append("The result differs from that of an undisturbed run.")
            _start_afresh(work)
    return unfinished, compared, faults


def _start_afresh(work):
    shutil.rmtree(work.host.database.parent, ignore_errors=True)
    work.host.database.parent.mkdir()
    work.make_database()


async def _finish(work):
    """Let the bot do what is left of the work, and connect. Returns the seconds that the work took."""
    await work.begin()
    began = time.perf_counter()
    while not work.is_done():
        assert work.host.process.returncode is None, work.host.log
        await asyncio.sleep(0.01)
    seconds = time.perf_counter() - began
    await until(work.host.discord.gateway.connected.is_set)
    await work.host.stop()
    return seconds


async def _result(work):
    status, export = await work.host.terminal("export", "--server", SERVER)
    assert status == 0, export
    return export, [work.host.query(sql) for sql in work.results]
