"""Everything that holds a user's id: who a player is, who is blocked, and forgetting."""

import hashlib
from typing import Literal

from storage import entries
from storage.database import Database


def _digest(owner: str, user_id: int) -> bytes:
    return hashlib.sha256(f"{owner} {user_id}".encode()).digest()


async def user_of(database: Database, player: int) -> int | None:
    rows = await database.read("SELECT user_id FROM players WHERE id = ?", player)
    return rows[0][0] if rows else None


async def player_of(database: Database, owner: str, user_id: int) -> int | None:
    rows = await database.read("SELECT id FROM players WHERE user_id = ? AND owner = ?", user_id, owner)
    return rows[0][0] if rows else None


async def teaching_ban(
    database: Database, owner: str, user_id: int
) -> Literal["blocked", "forgotten"] | None:
    """Why the user may not teach, if they may not."""
    sql = """SELECT 'blocked' FROM blocks WHERE owner = ? AND digest = ?
             UNION ALL SELECT 'forgotten' FROM forgotten WHERE digest = ? AND times > 1"""
    rows = await database.read(sql, owner, _digest(owner, user_id), _digest("", user_id))
    return rows[0][0] if rows else None


async def blocked(database: Database, owner: str) -> list[int | None]:
    rows = await database.read("SELECT user_id FROM blocks WHERE owner = ? ORDER BY rowid", owner)
    return [user_id for (user_id,) in rows]


async def block(database: Database, owner: str, user_id: int) -> None:
    sql = "INSERT OR IGNORE INTO blocks VALUES (?, ?, ?)"
    await database.write((sql, (owner, _digest(owner, user_id), user_id)))


async def unblock(database: Database, owner: str, user_id: int) -> bool:
    sql = "DELETE FROM blocks WHERE owner = ? AND digest = ? RETURNING 1"
    return bool(await database.write((sql, (owner, _digest(owner, user_id)))))


async def forget(database: Database, user_id: int, own: str, at: float) -> None:
    """`own` is the owner of the user's direct messages, whose very name holds the id."""
    await database.write(
        (
            "INSERT INTO forgotten VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET times = times + 1",
            (_digest("", user_id), at),
        ),
        *entries.erase(own),
        *((f"DELETE FROM {table} WHERE owner = ?", (own,)) for table in ("models", "owners")),
        *((f"DELETE FROM {table} WHERE user_id = ?", (user_id,)) for table in ("drafts", "games")),
        *(
            (f"UPDATE {table} SET user_id = NULL WHERE user_id = ?", (user_id,))
            for table in ("players", "blocks")
        ),
    )


async def purge(database: Database, before: float) -> None:
    await database.write(("DELETE FROM forgotten WHERE at < ?", (before,)))
