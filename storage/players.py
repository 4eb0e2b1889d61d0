"""Everything that holds a user's id: who a player is, who is blocked, and forgetting."""

import hashlib

from storage import entries
from storage.database import Database


def _digest(owner: str, user_id: int) -> bytes:
    return hashlib.sha256(f"{owner} {user_id}".encode()).digest()


async def user_of(database: Database, player: int) -> int | None:
    rows = await database.read("SELECT user_id FROM players WHERE id = ?", player)
    return rows[0][0] if rows else None


async def is_blocked(database: Database, owner: str, user_id: int) -> bool:
    sql = "SELECT 1 FROM blocks WHERE owner = ? AND digest = ?"
    return bool(await database.read(sql, owner, _digest(owner, user_id)))


async def blocked(database: Database, owner: str) -> list[int | None]:
    rows = await database.read("SELECT user_id FROM blocks WHERE owner = ? ORDER BY rowid", owner)
    return [user_id for (user_id,) in rows]


async def block(database: Database, owner: str, user_id: int) -> None:
    sql = "INSERT OR IGNORE INTO blocks VALUES (?, ?, ?)"
    await database.write((sql, (owner, _digest(owner, user_id), user_id)))


async def unblock(database: Database, owner: str, user_id: int) -> bool:
    sql = "DELETE FROM blocks WHERE owner = ? AND digest = ? RETURNING 1"
    return bool(await database.write((sql, (owner, _digest(owner, user_id)))))


async def forget(database: Database, user_id: int, own: str) -> None:
    """`own` is the owner of the user's direct messages, whose very name holds the id."""
    await database.write(
        *entries.erase(own),
        *((f"DELETE FROM {table} WHERE owner = ?", (own,)) for table in ("players", "models", "owners")),
        *((f"DELETE FROM {table} WHERE user_id = ?", (user_id,)) for table in ("drafts", "games")),
        *(
            (f"UPDATE {table} SET user_id = NULL WHERE user_id = ?", (user_id,))
            for table in ("players", "blocks")
        ),
    )
    await database.scrub()
