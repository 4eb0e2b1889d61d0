"""Scores and leaderboards. They are running totals: migrations/002_scores.sql says how they are kept."""

import json
from collections.abc import Collection
from typing import Literal, NamedTuple

from storage.database import Database
from storage.writer import Statement

ALL_TIME = 0
Credit = Literal["stumped", "confirmed"]
_DAY = 24 * 3600
_ADDING = "ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + excluded.wins"
# A reset may have cleared the score since the game was counted.
_SUBTRACTING = "SET games = max(games - 1, 0), wins = max(wins - :won, 0) WHERE owner = :owner"


class Score(NamedTuple):
    games: int = 0
    # The bot's.
    wins: int = 0


class Result(NamedTuple):
    """A finished game."""

    owner: str
    user_id: int
    at: float
    # Whether the bot won.
    won: bool


def week_of(at: float) -> int:
    """Weeks begin on Monday at 00:00 UTC, and 1970 began on a Thursday."""
    return int((at + 3 * _DAY) // (7 * _DAY))


def count(result: Result) -> list[Statement]:
    values = result._asdict() | {"week": week_of(result.at)}
    # The game is gone if its user has just been forgotten, and then their id must not come back.
    if_known = "WHERE EXISTS (SELECT 1 FROM games WHERE user_id = :user_id)"
    rows = (
        "owners (owner, games, wins) SELECT :owner, 1, :won",
        "weekly_scores SELECT :week, :owner, 1, :won",
        "user_scores SELECT :user_id, :owner, 1, :won",
    )
    return [(f"INSERT INTO {row} {if_known} {_ADDING}", values) for row in rows]


def uncount(result: Result) -> list[Statement]:
    values = result._asdict() | {"week": week_of(result.at)}
    return [
        (f"UPDATE owners {_SUBTRACTING}", values),
        (f"UPDATE weekly_scores {_SUBTRACTING} AND week = :week", values),
        (f"UPDATE user_scores {_SUBTRACTING} AND user_id = :user_id", values),
    ]


async def of_owner(database: Database, owner: str, week: int) -> Score:
    if week == ALL_TIME:
        return await _score(database, "owners WHERE owner = ?", owner)
    return await _score(database, "weekly_scores WHERE week = ? AND owner = ?", week, owner)


async def of_user(database: Database, owner: str, user_id: int) -> Score:
    return await _score(database, "user_scores WHERE user_id = ? AND owner = ?", user_id, owner)


async def leaders(
    database: Database, owner: str, week: int, credit: Credit, limit: int
) -> list[tuple[int, int]]:
    """Users, best first, each with their number of different things."""
    sql = """SELECT user_id, things FROM standings CROSS JOIN players ON players.id = player
             WHERE standings.owner = ? AND week = ? AND credit = ? AND things > 0 AND user_id NOT NULL
             ORDER BY things DESC, player LIMIT ?"""
    return await database.read(sql, owner, week, credit, limit)


async def plays(database: Database, owner: str, things: Collection[str]) -> dict[str, int]:
    """By ref, the games that were about each thing once it was known. One with none is left out."""
    sql = """SELECT thing, entries FROM credits WHERE (owner, week, credit, player) = (?, 0, 'played', 0)
             AND thing IN (SELECT value FROM json_each(?))"""
    return dict(await database.read(sql, owner, json.dumps([*things])))


async def purge(database: Database, before_week: int) -> None:
    by_owner = "WHERE owner IN (SELECT owner FROM owners) AND week > 0 AND week < ?"
    await database.write(
        ("DELETE FROM weekly_scores WHERE week < ?", (before_week,)),
        *((f"DELETE FROM {table} {by_owner}", (before_week,)) for table in ("credits", "standings")),
    )


async def _score(database: Database, source: str, *parameters: object) -> Score:
    rows = await database.read(f"SELECT games, wins FROM {source}", *parameters)
    return Score._make(rows[0]) if rows else Score()
