"""Amending a stored sum after entries in it have been undone or approved."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from storage import schema
from storage.database import Database
from storage.log import sums

_LISTED = "(SELECT value FROM json_each(?3))"


class Amendment(NamedTuple):
    earlier: sums.StoredSum
    # How many changes it takes in.
    changes: int
    head: str
    # Only those that may have changed.
    rows: Mapping[sums.RowKey, bytes]


class OutdatedSum:
    """A sum as it is stored, and the live entries up to its end as they now are. It blocks."""

    def __init__(self, connection: Connection, owner: str, version: str) -> None:
        self._query, self._owner = connection.execute, owner
        self.entries = sums.LogReader(connection, owner, version).entries
        sql = "SELECT through, stamp, head FROM sums WHERE owner = ? AND version = ?"
        self.sum = sums.StoredSum(*self._query(sql, (owner, version)).fetchone() or ())
        # An entry comes once for each time that it changed.
        sql = "SELECT entry FROM sum_changes WHERE owner = ?"
        self.changed: list[int] = [entry for (entry,) in self._query(sql, (owner,))]

    def live(self, ids: Collection[int]) -> set[int]:
        return self._ids(f"NOT INDEXED WHERE id IN {_LISTED}", json.dumps([*ids]))

    def but_games(self) -> set[int]:
        return self._ids("INDEXED BY entries_but_games WHERE kind NOT IN ('win', 'loss')")

    def about(self, things: Collection[str], most: int) -> set[int]:
        """It stops at `most`. A game is about one thing, and votes on no other."""
        where = f"INDEXED BY entries_by_thing WHERE thing IN {_LISTED}"
        return self._ids(where, json.dumps([*things]), then=f"LIMIT {most}")

    def latest_but_lessons(self, player: int | None, count: int) -> set[int]:
        where = "INDEXED BY entries_by_player WHERE player IS ?3 AND json_extract(change, '$.split') IS NULL"
        return self._ids(where, player, then=f"ORDER BY id DESC LIMIT {count}")

    def _ids(self, where: str, *values: object, then: str = "") -> set[int]:
        """The live entries in the sum that meet a condition. Its values are numbered from ?3."""
        sql = f"SELECT id FROM entries {where} AND owner = ?1 AND id <= ?2 AND state = 'live' {then}"
        return {entry for (entry,) in self._query(sql, (self._owner, self.sum.through, *values))}


@contextmanager
def reading(path: Path, owner: str, version: str) -> Iterator[OutdatedSum]:
    with schema.snapshot(path) as connection:
        yield OutdatedSum(connection, owner, version)


async def is_due(database: Database, owner: str) -> bool:
    return bool(await database.read("SELECT 1 FROM sum_changes WHERE owner = ? LIMIT 1", owner))


async def amend(database: Database, owner: str, amendment: Amendment) -> bool:
    """Store it whole. False, and nothing is stored, if the log or the sum has changed since it was read."""
    # Replacing the sum's row deletes its changes.
    heading = """
        REPLACE INTO sums SELECT owner, version, through, ?5, ?2 FROM sums WHERE owner = ?1 AND stamp = ?3
        AND (SELECT count(*) FROM sum_changes WHERE owner = ?1) = ?4 RETURNING 1
    """
    values = amendment.head, amendment.earlier.stamp, amendment.changes
    return await sums.store(database, owner, heading, values, amendment.rows)
