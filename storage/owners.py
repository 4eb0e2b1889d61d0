"""Each tree's owner: its score, its settings and its leaderboards."""

from typing import NamedTuple

from storage.database import Database
from storage.writer import Statement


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


def count_game(owner: str, won: bool) -> Statement:
    sql = """INSERT INTO owners (owner, games, wins) VALUES (?, 1, ?)
             ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + excluded.wins"""
    return sql, (owner, won)


def uncount_game(owner: str, won: bool) -> Statement:
    """A reset may have cleared the score since the game was counted."""
    return "UPDATE owners SET games = max(games - 1, 0), wins = max(wins - ?, 0) WHERE owner = ?", (
        won,
        owner,
    )


async def set_review_all(database: Database, owner: str, review_all: bool) -> None:
    sql = """INSERT INTO owners (owner, review_all) VALUES (?, ?)
             ON CONFLICT DO UPDATE SET review_all = excluded.review_all"""
    await database.write((sql, (owner, review_all)))


async def stumpers(database: Database, owner: str, limit: int) -> list[tuple[int, int]]:
    """Users, and with how many different things each has beaten the bot."""
    return await database.read_long(
        """SELECT user_id, count(DISTINCT thing) FROM entries JOIN players ON players.id = player
           WHERE entries.owner = ? AND state = 'live' AND kind IN ('loss', 'lesson') AND user_id NOT NULL
           GROUP BY player ORDER BY 2 DESC, player LIMIT ?""",
        owner,
        limit,
    )


async def teachers(database: Database, owner: str, limit: int) -> list[tuple[int, int]]:
    """Users, and how many of their things someone else's game has confirmed."""
    return await database.read_long(
        """SELECT user_id, count(DISTINCT thing) FROM players CROSS JOIN entries ON teacher = players.id
           WHERE players.owner = ? AND state = 'live' AND user_id NOT NULL
           GROUP BY teacher ORDER BY 2 DESC, teacher LIMIT ?""",
        owner,
        limit,
    )
