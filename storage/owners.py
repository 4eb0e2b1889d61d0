"""Each tree's owner: its totals and its settings."""

from typing import NamedTuple

from storage.database import Database


class Owner(NamedTuple):
    owner: str
    games: int = 0
    wins: int = 0
    review_all: bool = False


async def find(database: Database, owner: str) -> Owner:
    rows = await database.read("SELECT owner, games, wins, review_all FROM owners WHERE owner = ?", owner)
    return Owner._make(rows[0]) if rows else Owner(owner)


async def listing(database: Database, prefix: str) -> list[tuple[str, int, int, int, int]]:
    """Owner, games, wins, live entries and held entries."""
    count = "SELECT count(*) FROM entries WHERE entries.owner = owners.owner AND state ="
    return await database.read(
        f"""SELECT owner, games, wins, ({count} 'live'), ({count} 'held')
            FROM owners WHERE owner LIKE ? || '%' ORDER BY games DESC, owner""",
        prefix,
    )


async def set_review_all(database: Database, owner: str, review_all: bool) -> None:
    sql = """INSERT INTO owners (owner, review_all) VALUES (?, ?)
             ON CONFLICT DO UPDATE SET review_all = excluded.review_all"""
    await database.write((sql, (owner, review_all)))
