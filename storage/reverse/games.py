"""Reverse games: the public ones, and each user's try at the daily puzzle."""

from typing import Literal, NamedTuple

from storage.database import Database
from storage.writer import Statement

ReverseState = Literal["playing", "solved", "lost", "stopped", "expired"]


class ReverseRow(NamedTuple):
    id: int
    owner: str
    user_id: int
    channel_id: int | None
    day: int | None
    message_id: int | None
    state: ReverseState
    touched_at: float
    theme: str
    moves: str
    thing: str
    secret: bytes | None


_SELECT = f"""
    SELECT {", ".join(ReverseRow._fields[:-1])},
           coalesce(secret, (SELECT secret FROM daily_secrets WHERE owner = game.owner AND day = game.day))
    FROM reverse_games AS game WHERE """


async def _select(database: Database, where: str, *parameters: object) -> list[ReverseRow]:
    return list(map(ReverseRow._make, await database.read(_SELECT + where, *parameters)))


async def find(database: Database, game: int) -> ReverseRow | None:
    return next(iter(await _select(database, "id = ?", game)), None)


async def playing(database: Database, channel_id: int) -> ReverseRow | None:
    return next(iter(await _select(database, "channel_id = ? AND state = 'playing'", channel_id)), None)


async def latest_try(database: Database, owner: str, user_id: int) -> ReverseRow | None:
    where = "user_id = ? AND owner = ? AND day NOT NULL ORDER BY day DESC LIMIT 1"
    return next(iter(await _select(database, where, user_id, owner)), None)


async def started_by(database: Database, user_id: int) -> list[ReverseRow]:
    """The user's public games in progress."""
    return await _select(database, "user_id = ? AND state = 'playing' AND day IS NULL", user_id)


async def idle(database: Database, before: float, today: int) -> list[int]:
    """The games in progress that were last touched before then, other than today's tries."""
    sql = "SELECT id FROM reverse_games WHERE state = 'playing' AND touched_at < ? AND day IS NOT ?"
    return [game for (game,) in await database.read(sql, before, today)]


async def recent_things(database: Database, owner: str, count: int) -> list[str]:
    sql = "SELECT thing FROM reverse_games WHERE owner = ? AND day IS NULL ORDER BY id DESC LIMIT ?"
    return [thing for (thing,) in await database.read(sql, owner, count)]


async def confirmed_things(database: Database, owner: str, least_players: int) -> list[str]:
    """The refs of the taught things that so many different players have thought of."""
    # The pack's refs begin with a tab, so the index skips the games about its things.
    sql = """SELECT thing FROM entries INDEXED BY entries_by_thing
             WHERE owner = ? AND thing >= ' ' AND state = 'live' AND kind IN ('win', 'loss', 'lesson')
             GROUP BY thing HAVING count(DISTINCT player) >= ?"""
    return [thing for (thing,) in await database.read_long(sql, owner, least_players)]


async def add(database: Database, row: ReverseRow, *also: Statement) -> int:
    """Returns the new game's id."""
    names = row._fields[1:]
    sql = f"INSERT INTO reverse_games ({', '.join(names)}) VALUES (:{', :'.join(names)}) RETURNING id"
    [(game,)] = await database.write((sql, row._asdict()), *also)
    return int(game)


async def save(database: Database, row: ReverseRow, *also: Statement) -> bool:
    """False if the game has been deleted."""
    sql = """UPDATE reverse_games SET state = :state, touched_at = :touched_at, moves = :moves
             WHERE id = :id RETURNING 1"""
    return bool(await database.write((sql, row._asdict()), *also))


async def set_message(database: Database, game: int, message_id: int) -> None:
    await database.write(("UPDATE reverse_games SET message_id = ? WHERE id = ?", (message_id, game)))


def took_turn(game: int, user_id: int, *, solved: bool) -> list[Statement]:
    playing = "REPLACE INTO reverse_players SELECT id, ?, ? FROM reverse_games WHERE id = ?"
    solving = """INSERT INTO reverse_solves SELECT owner, ?, 1 FROM reverse_games
                 WHERE id = ? AND day IS NULL AND ? ON CONFLICT DO UPDATE SET solves = solves + 1"""
    return [(playing, (user_id, solved, game)), (solving, (user_id, game, solved))]


async def players(database: Database, game: int) -> dict[int, int]:
    """Each user who took a turn, and whether they solved it."""
    return dict(await database.read("SELECT user_id, solved FROM reverse_players WHERE game = ?", game))


async def solves(database: Database, owner: str, user_id: int) -> int:
    sql = "SELECT solves FROM reverse_solves WHERE user_id = ? AND owner = ?"
    return sum(count for (count,) in await database.read(sql, user_id, owner))


async def has_disputed(database: Database, game: int, user_id: int, move: int) -> bool:
    sql = "SELECT 1 FROM reverse_disputes WHERE game = ? AND user_id = ? AND move = ?"
    return bool(await database.read(sql, game, user_id, move))


async def note_dispute(database: Database, game: int, user_id: int, move: int) -> None:
    sql = "INSERT OR IGNORE INTO reverse_disputes SELECT id, ?, ? FROM reverse_games WHERE id = ?"
    await database.write((sql, (user_id, move, game)))


async def purge(database: Database, before: float) -> None:
    await database.write(("DELETE FROM reverse_games WHERE state != 'playing' AND touched_at < ?", (before,)))
