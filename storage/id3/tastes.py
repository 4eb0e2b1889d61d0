"""Each person's opinions on waiting for a table, and their tree."""

from storage.database import Database


async def find(database: Database, owner: str) -> tuple[str, bytes, int] | None:
    """The opinions, the tree, and whether it is in use."""
    rows = await database.read("SELECT opinions, tree, in_use FROM tastes WHERE owner = ?", owner)
    return rows[0] if rows else None


async def save(database: Database, owner: str, opinions: str, tree: bytes) -> None:
    sql = "INSERT OR REPLACE INTO tastes (owner, opinions, tree, in_use) VALUES (?, ?, ?, 1)"
    await database.write((sql, (owner, opinions, tree)))


async def set_in_use(database: Database, owner: str, in_use: bool) -> None:
    await database.write(("UPDATE tastes SET in_use = ? WHERE owner = ?", (in_use, owner)))


async def delete(database: Database, owner: str) -> None:
    await database.write(("DELETE FROM tastes WHERE owner = ?", (owner,)))
