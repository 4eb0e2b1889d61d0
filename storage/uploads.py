"""Files that wait for a moderator to confirm their import."""

from storage.database import Database
from storage.writer import Statement


async def add(database: Database, owner: str, at: float, name: str, data: bytes) -> int:
    sql = "INSERT INTO uploads (owner, at, name, data) VALUES (?, ?, ?, ?) RETURNING id"
    [(upload,)] = await database.write((sql, (owner, at, name, data)))
    return int(upload)


async def find(database: Database, owner: str, upload: int) -> tuple[str, bytes] | None:
    rows = await database.read_long(
        "SELECT name, data FROM uploads WHERE owner = ? AND id = ?", owner, upload
    )
    return rows[0] if rows else None


def delete(owner: str, upload: int) -> Statement:
    return "DELETE FROM uploads WHERE owner = ? AND id = ?", (owner, upload)


async def purge(database: Database, before: float) -> None:
    await database.write(("DELETE FROM uploads WHERE at < ?", (before,)))
