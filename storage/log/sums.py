"""The stored sum of each owner's log, and reading the log from where the sum ends."""

import json
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from storage import schema
from storage.database import Database
from storage.log.entries import Entry

# A player, or 0 for everyone, and a thing's number.
RowKey = tuple[int, int]
# Rows deleted in one write. More holds up the clicks that wait to write.
_DELETED_AT_ONCE = 5000
_CHANGES = "FROM sum_changes WHERE owner = ?1"
_CURRENT = f"FROM sums WHERE owner = ?1 AND version = ?2 AND NOT EXISTS (SELECT 1 {_CHANGES})"
_THROUGH = f"(SELECT coalesce(max(through), 0) {_CURRENT})"
_LIVE = "FROM entries INDEXED BY entries_in_order WHERE owner = ?1 AND state = 'live'"
_ROWS = """
    SELECT player, thing, data FROM json_each(?3) CROSS JOIN sum_rows
    ON owner = ?1 AND player = json_extract(value, '$[0]') AND thing = json_extract(value, '$[1]')
    WHERE (SELECT stamp FROM sums WHERE owner = ?1) = ?2
"""


class StoredSum(NamedTuple):
    through: int = 0
    stamp: int = 0
    head: str | None = None


class Backlog(NamedTuple):
    """What a load must read: how many live entries come after the sum, and the bytes of both."""

    entries: int
    size: int


class LogReader:
    """One owner's log and sum as they were at one moment. It blocks."""

    def __init__(self, connection: Connection, owner: str, version: str) -> None:
        self._query, self._owner = connection.execute, owner
        sql = f"SELECT through, stamp, head {_CURRENT}"
        self.sum = StoredSum(*self._query(sql, (owner, version)).fetchone() or ())

    def tree(self) -> tuple[int, str | None]:
        """The last entry that the stored tree was grown from, and its nodes."""
        sql = "SELECT through, nodes FROM trees WHERE owner = ?"
        return self._query(sql, (self._owner,)).fetchone() or (0, None)

    def after(self, entry: int) -> Iterator[Entry]:
        sql = f"SELECT id, player, change, votes {_LIVE} AND id > ?2 ORDER BY id"
        return map(Entry._make, self._query(sql, (self._owner, entry)))

    def entries(self, ids: Collection[int]) -> list[Entry]:
        sql = """SELECT id, player, change, votes FROM entries
                 WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"""
        return list(map(Entry._make, self._query(sql, (json.dumps([*ids]),))))

    def rows(self, keys: Collection[RowKey]) -> dict[RowKey, bytes]:
        found = self._query(_ROWS, (self._owner, self.sum.stamp, json.dumps([*keys])))
        return {(player, thing): data for player, thing, data in found}

    def everyones_rows(self) -> dict[RowKey, bytes]:
        sql = "SELECT thing, data FROM sum_rows WHERE owner = ? AND player = 0"
        return {(0, thing): data for thing, data in self._query(sql, (self._owner,))}


@contextmanager
def reading(path: Path, owner: str, version: str) -> Iterator[LogReader]:
    with schema.snapshot(path) as connection:
        yield LogReader(connection, owner, version)


async def rows(database: Database, owner: str, stamp: int, keys: Collection[RowKey]) -> dict[RowKey, bytes]:
    """No rows if the sum with this stamp is no longer the stored one."""
    found = await database.read(_ROWS, owner, stamp, json.dumps([*keys])) if stamp and keys else []
    return {(player, thing): data for player, thing, data in found}


async def backlog(database: Database, owner: str, version: str, most: int) -> Backlog:
    """It stops counting at `most` entries."""
    [(count, size)] = await database.read(
        f"""SELECT count(*), total(size) + (SELECT total(length(head)) FROM sums WHERE owner = ?1)
                   + (SELECT total(length(data)) FROM sum_rows WHERE owner = ?1 AND player = 0)
            FROM (SELECT length(votes) AS size {_LIVE} AND id > {_THROUGH} LIMIT ?3)""",
        owner,
        version,
        most,
    )
    return Backlog(count, int(size))


async def due(database: Database, owner: str, version: str, but_last: int) -> int:
    """How many live entries come after the sum, leaving out the newest few."""
    sql = f"SELECT count(*) {_LIVE} AND id > {_THROUGH}"
    [(count,)] = await database.read_long(sql, owner, version)
    return max(int(count) - but_last, 0)


async def clear_unused(database: Database, owner: str, version: str) -> None:
    """Delete a sum that cannot be used, and its rows a few at a time. A new sum must start with none."""
    if await database.read(f"SELECT 1 {_CURRENT}", owner, version):
        return
    await database.write(("DELETE FROM sums WHERE owner = ?", (owner,)))
    sql = """DELETE FROM sum_rows WHERE rowid IN (SELECT rowid FROM sum_rows WHERE owner = ? LIMIT ?)
             RETURNING 1"""
    while await database.write((sql, (owner, _DELETED_AT_ONCE))):
        pass


class Extension(NamedTuple):
    """A sum that takes in more entries than the stored one."""

    earlier: StoredSum
    entries: Sequence[int]
    head: str
    # Only those that have changed.
    rows: Mapping[RowKey, bytes]


async def extend(database: Database, owner: str, version: str, extension: Extension) -> bool:
    """Store it whole. False, and nothing is stored, if the log or the sum has changed since it was read."""
    earlier, entries, head, changed = extension
    heading = f"""
        REPLACE INTO sums SELECT ?1, ?2, ?3, ?9, ?4
        WHERE coalesce((SELECT stamp FROM sums WHERE owner = ?1), 0) = ?5 AND NOT EXISTS (SELECT 1 {_CHANGES})
        AND (?5 OR NOT EXISTS (SELECT 1 FROM sum_rows WHERE owner = ?1))
        AND (SELECT count(*), sum(id) {_LIVE} AND id > ?6 AND id <= ?3) = (?7, ?8) RETURNING 1
    """
    values = (entries[-1], head, earlier.stamp, earlier.through, len(entries), sum(entries))
    return await store(database, owner, heading, (version, *values), changed)


async def store(
    database: Database, owner: str, heading: str, values: Sequence[object], rows: Mapping[RowKey, bytes]
) -> bool:
    """`heading` takes the owner, the values and a new stamp. The rows are stored only if it returns one."""
    stamp = secrets.randbits(62) + 1
    row = "REPLACE INTO sum_rows SELECT owner, ?, ?, ? FROM sums WHERE owner = ? AND stamp = ?"
    return bool(
        await database.write(
            (heading, (owner, *values, stamp)),
            *((row, (*key, data, owner, stamp)) for key, data in rows.items()),
        )
    )
