"""The starter pack: compiled once for each version, kept in the database, and read once by each process."""

import asyncio
import pickle
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

from bot.formats.knowledge.starter.compiled import read_pack, write_pack
from bot.formats.knowledge.starter.source import read_starter, starter_version
from bot.game.knowledge.pack import Pack
from bot.services.workers import Workers
from storage import starter_pack
from storage.database import Database

NO_PACK = Pack()
_version = cache(starter_version)
_reading = threading.Lock()
_pack: Pack | None = None


def the_pack(database: Path) -> Pack:
    """Blocks the first time, and for seconds if the database lacks this version's."""
    global _pack
    with _reading:
        if not _pack:
            data = starter_pack.read(database, _version())
            _pack = read_pack(data) if data else Pack(read_starter())
        return _pack


async def is_stored(database: Database) -> bool:
    return await starter_pack.exists(database, _version())


async def store_pack(database: Database, workers: Workers, progress: Callable[[str], None]) -> None:
    """Compile the pack into the database, unless it is there. `progress` is told of each slow step."""
    if await is_stored(database):
        return
    if _pack:
        data = await asyncio.to_thread(write_pack, _pack)
    else:
        progress("Preparing the starter pack, for this start only. Step 1 of 2: reading it.")
        things, contents = await workers.run(_read)
        progress(f"Step 2 of 2: growing the tree of its {things:,} things.")
        data = await workers.run(_compiled, contents)
        # The worker, and the last job that was sent to it, would otherwise stay in memory for minutes.
        workers.stop_idle()
    await starter_pack.save(database, _version(), data)


def _read() -> tuple[int, bytes]:
    """Pickled, or the bot would build every name only to pass it on, and keep the memory that took."""
    contents = read_starter()
    return len(contents.things), pickle.dumps(contents)


def _compiled(contents: bytes) -> bytes:
    return write_pack(Pack(pickle.loads(contents)))
