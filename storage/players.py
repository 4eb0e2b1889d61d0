"""Which user a player is, and who may not teach."""

import hashlib
from typing import Literal

from storage.database import Database


def digest(owner: str, user_id: int) -> bytes:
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
    rows = await database.read(sql, owner, digest(owner, user_id), digest("", user_id))
    return rows[0][0] if rows else None


async def blocked(database: Database, owner: str) -> list[int | None]:
    rows = await database.read("SELECT user_id FROM blocks WHERE owner = ? ORDER BY rowid", owner)
    return [user_id for (user_id,) in rows]


async def block(database: Database, owner: str, user_id: int) -> None:
    sql = "INSERT OR IGNORE INTO blocks VALUES (?, ?, ?)"
    await database.write((sql, (owner, digest(owner, user_id), user_id)))


async def unblock(database: Database, owner: str, user_id: int) -> bool:
    sql = "DELETE FROM blocks WHERE owner = ? AND digest = ? RETURNING 1"
    return bool(await database.write((sql, (owner, digest(owner, user_id)))))


async def purge(database: Database, before: float) -> None:
    await database.write(("DELETE FROM forgotten WHERE at < ?", (before,)))
