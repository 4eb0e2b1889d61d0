"""Trees and forests learned from tables."""

from storage.database import Database

# The owner of those that lie under everyone's own.
EVERYONE = ""
# Reading more would hold up the clicks behind it for longer than another connection takes to open.
LARGE_BYTES = 100_000


async def listing(database: Database, owner: str) -> list[tuple[str, str, str, int]]:
    """Owner, name, summary and size, by name. The owner's own hides everyone's of that name."""
    return await database.read(
        """SELECT max(owner), name, summary, length(model) FROM models
           WHERE owner IN (?, ?) GROUP BY name ORDER BY name""",
        owner,
        EVERYONE,
    )


async def read(database: Database, owner: str, name: str, summary: str, size: int) -> bytes | None:
    """None if it has been deleted or replaced since it was listed."""
    sql = "SELECT model FROM models WHERE owner = ? AND name = ? AND summary = ?"
    rows = await (database.read_long if size > LARGE_BYTES else database.read)(sql, owner, name, summary)
    return rows[0][0] if rows else None


async def save(database: Database, owner: str, name: str, summary: str, model: bytes) -> None:
    sql = "INSERT OR REPLACE INTO models (owner, name, summary, model) VALUES (?, ?, ?, ?)"
    await database.write((sql, (owner, name, summary, model)))


async def delete(database: Database, owner: str, name: str) -> None:
    await database.write(("DELETE FROM models WHERE owner = ? AND name = ?", (owner, name)))
