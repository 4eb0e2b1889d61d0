"""The compiled starter pack."""

from pathlib import Path

from storage import schema
from storage.database import Database


def read(path: Path, version: str) -> bytes | None:
    """Blocks, on a connection of its own."""
    with schema.snapshot(path) as connection:
        row = connection.execute("SELECT data FROM starter_pack WHERE version = ?", (version,)).fetchone()
    return row[0] if row else None


async def exists(database: Database, version: str) -> bool:
    return bool(await database.read("SELECT 1 FROM starter_pack WHERE version = ?", version))


async def save(database: Database, version: str, data: bytes) -> None:
    await database.write(
        ("DELETE FROM starter_pack", ()), ("INSERT INTO starter_pack VALUES (?, ?)", (version, data))
    )
