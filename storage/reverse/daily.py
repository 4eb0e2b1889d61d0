"""The daily puzzle: each day's secret, who has tried it, and the results."""

from typing import NamedTuple

from storage.database import Database
from storage.players import digest
from storage.writer import Statement


class DailyResult(NamedTuple):
    user_id: int
    day: int
    solved: bool
    turns: int
    hints: int


_RESULTS = f"SELECT {', '.join(DailyResult._fields)} FROM daily_results WHERE "


async def thing_of(database: Database, owner: str, day: int) -> str | None:
    rows = await database.read("SELECT thing FROM daily_secrets WHERE owner = ? AND day = ?", owner, day)
    return rows[0][0] if rows else None


async def recent_things(database: Database, owner: str) -> list[str]:
    """The newest first."""
    rows = await database.read("SELECT thing FROM daily_secrets WHERE owner = ? ORDER BY day DESC", owner)
    return [thing for (thing,) in rows]


async def add_secret(database: Database, owner: str, day: int, thing: str, secret: bytes) -> None:
    await database.write(("INSERT INTO daily_secrets VALUES (?, ?, ?, ?)", (owner, day, thing, secret)))


async def has_tried(database: Database, owner: str, day: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM daily_tries WHERE owner = ? AND day = ? AND digest = ?"
    return bool(await database.read(sql, *_try(owner, day, user_id)))


def tried(owner: str, day: int, user_id: int) -> Statement:
    return "INSERT INTO daily_tries VALUES (?, ?, ?)", _try(owner, day, user_id)


def finished(game: int, turns: int, hints: int) -> Statement:
    """Adds the result of a game that has just been saved, if it is a try at a daily puzzle."""
    sql = """INSERT INTO daily_results SELECT owner, user_id, day, state = 'solved', ?, ?, touched_at
             FROM reverse_games WHERE id = ? AND day NOT NULL"""
    return sql, (turns, hints, game)


async def ranking(database: Database, owner: str, day: int) -> list[DailyResult]:
    """The best first: by turns, then by hints, then by who finished first."""
    where = "owner = ? AND day = ? ORDER BY solved DESC, turns, hints, at"
    return list(map(DailyResult._make, await database.read(_RESULTS + where, owner, day)))


async def results_of(database: Database, owner: str, user_id: int) -> list[DailyResult]:
    where = "user_id = ? AND owner = ? ORDER BY day"
    return list(map(DailyResult._make, await database.read(_RESULTS + where, user_id, owner)))


async def purge(database: Database, today: int, days_remembered: int) -> None:
    await database.write(
        ("DELETE FROM daily_tries WHERE day < ?", (today,)),
        (
            """UPDATE daily_secrets SET secret = NULL WHERE day < ? AND secret NOT NULL
               AND (owner, day) NOT IN (SELECT owner, day FROM reverse_games WHERE day NOT NULL)""",
            (today - 1,),
        ),
        ("DELETE FROM daily_secrets WHERE day < ? AND secret IS NULL", (today - days_remembered,)),
    )


def _try(owner: str, day: int, user_id: int) -> tuple[str, int, bytes]:
    return owner, day, digest(f"{owner} {day}", user_id)
