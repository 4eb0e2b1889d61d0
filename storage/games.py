"""Games in Discord's channels, and the lessons begun on them."""

from typing import Literal, NamedTuple

from storage.database import Database
from storage.writer import Statement

State = Literal["playing", "won", "lost", "stopped", "expired"]


class GameRow(NamedTuple):
    id: int
    owner: str
    channel_id: int
    message_id: int | None
    user_id: int
    anyone: bool
    state: State
    version: int
    touched_at: float
    play: str


_COLUMNS = ", ".join(GameRow._fields)


async def _select(database: Database, where: str, *parameters: object) -> list[GameRow]:
    rows = await database.read(f"SELECT {_COLUMNS} FROM games WHERE {where}", *parameters)
    return list(map(GameRow._make, rows))


async def find(database: Database, channel_id: int, game: int) -> GameRow | None:
    return next(iter(await _select(database, "id = ? AND channel_id = ?", game, channel_id)), None)


async def playing(database: Database, channel_id: int) -> GameRow | None:
    return next(iter(await _select(database, "channel_id = ? AND state = 'playing'", channel_id)), None)


async def idle(database: Database, before: float) -> list[GameRow]:
    return await _select(database, "state = 'playing' AND touched_at < ?", before)


def save(game: GameRow) -> Statement:
    """Returns the game's id, which is a new one if it was 0."""
    if game.id:
        sql = """UPDATE games SET state = :state, version = :version, touched_at = :touched_at, play = :play
                 WHERE id = :id RETURNING id"""
    else:
        sql = f"INSERT INTO games ({_COLUMNS}) VALUES (NULL, :{', :'.join(game._fields[1:])}) RETURNING id"
    return sql, game._asdict()


async def set_message(database: Database, game: int, message_id: int) -> None:
    await database.write(("UPDATE games SET message_id = ? WHERE id = ?", (message_id, game)))


async def purge(database: Database, before: float) -> None:
    await database.write(("DELETE FROM games WHERE state != 'playing' AND touched_at < ?", (before,)))


async def draft(database: Database, game: int, user_id: int) -> str | None:
    rows = await database.read("SELECT draft FROM drafts WHERE game = ? AND user_id = ?", game, user_id)
    return rows[0][0] if rows else None


def save_draft(game: int, user_id: int, text: str) -> Statement:
    return "INSERT OR REPLACE INTO drafts SELECT id, ?, ? FROM games WHERE id = ?", (user_id, text, game)
