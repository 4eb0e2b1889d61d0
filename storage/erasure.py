"""Deleting what is stored about a user or an owner.

The tables are found from the schema, so that a new one cannot be missed. A table names its owner in a column
`owner`, or goes with such a table's rows by ON DELETE CASCADE. It holds a user's id only in a column
`user_id`: if that may be NULL it is cleared, and otherwise the row is deleted.
"""

import json
from collections.abc import Collection

from storage.database import Database
from storage.players import digest
from storage.writer import Statement

# Lets rows that refer to each other be deleted in any order.
_ANY_ORDER: Statement = ("PRAGMA defer_foreign_keys = ON", ())


async def erase_owner(database: Database, owner: str) -> bool:
    """Returns whether anything was stored."""
    return bool(await database.write(*await _erasing(database, owner)))


async def forget_user(database: Database, user_id: int, own: str, at: float) -> bool:
    """Returns whether anything was stored. `own` is the owner of the user's direct messages."""
    # A request counts only if it lifts a limit, which takes a game or a lesson in a log since the last one.
    counting = """INSERT INTO forgotten SELECT ?, ?, 1 WHERE EXISTS (SELECT 1 FROM players WHERE user_id = ?)
                  ON CONFLICT DO UPDATE SET times = times + 1"""
    tables = await _tables_with(database, "user_id")
    return bool(
        await database.write(
            (counting, (digest("", user_id), at, user_id)),
            *await _erasing(database, own),
            *(_without_ids(table, required, "user_id", user_id) for table, required in tables.items()),
        )
    )


async def owners_with_user_ids(database: Database) -> set[str]:
    tables = await _tables_with_both(database)
    sql = " UNION ".join(f"SELECT owner FROM {table} WHERE user_id NOT NULL" for table in tables)
    return {owner for (owner,) in await database.read_long(sql)}


async def set_departed(database: Database, owners: Collection[str], now: float) -> None:
    """Each keeps the time at which it was first listed, or that of its last game if that is later."""
    listed = json.dumps([*owners])
    await database.write(
        ("DELETE FROM departures WHERE owner NOT IN (SELECT value FROM json_each(?))", (listed,)),
        ("INSERT OR IGNORE INTO departures SELECT value, ? FROM json_each(?)", (now, listed)),
        (
            """UPDATE departures SET at = latest
               FROM (SELECT owner, max(touched_at) AS latest FROM games GROUP BY owner) AS played
               WHERE played.owner = departures.owner AND latest > at""",
            (),
        ),
    )


async def forget_departed(database: Database, before: float) -> list[str]:
    """Remove every user id from the owners that departed before then, and return those owners."""
    owners = [owner for (owner,) in await database.read("SELECT owner FROM departures WHERE at < ?", before)]
    tables = await _tables_with_both(database)
    for owner in owners:
        await database.write(
            *(_without_ids(table, required, "owner", owner) for table, required in tables.items()),
            ("DELETE FROM departures WHERE owner = ?", (owner,)),
        )
    return owners


async def _erasing(database: Database, owner: str) -> list[Statement]:
    tables = await _tables_with(database, "owner")
    return [_ANY_ORDER, *((f"DELETE FROM {table} WHERE owner = ? RETURNING 1", (owner,)) for table in tables)]


def _without_ids(table: str, required: bool, column: str, value: object) -> Statement:
    action = f"DELETE FROM {table}" if required else f"UPDATE {table} SET user_id = NULL"
    return f"{action} WHERE {column} = ? RETURNING 1", (value,)


async def _tables_with(database: Database, column: str) -> dict[str, bool]:
    """Each table that has this column, and whether the column is NOT NULL there."""
    sql = """SELECT t.name, c."notnull" FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
             WHERE t.type = 'table' AND c.name = ?"""
    return dict(await database.read(sql, column))


async def _tables_with_both(database: Database) -> dict[str, bool]:
    owned, with_ids = await _tables_with(database, "owner"), await _tables_with(database, "user_id")
    return {table: required for table, required in with_ids.items() if table in owned}
