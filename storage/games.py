"""Games in Discord's channels, and the lessons begun on them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from storage import owners
from storage.database import Database
from storage.writer import Statement

State = Literal["playing", "won", "lost", "stopped", "expired"]


class GameRow(NamedTuple):
    id: int
    owner: str
    channel_id: int
    message_id: int | None
    user_id: int
    mode: int
    state: State
    version: int
    touched_at: float
    play: str


class Step(NamedTuple):
    """All that one press changes, apart from the log. It is committed whole."""

    game: GameRow
    # Whether this step ended the game, which then counts in the owner's score.
    scored: bool = False
    # A user, and their lesson so far.
    draft: tuple[int, str] | None = None


_COLUMNS = "id, owner, channel_id, message_id, user_id, mode, state, version, touched_at, play"


async def _select(database: Database, where: str, *parameters: object) -> list[GameRow]:
    rows = await database.read(f"SELECT {_COLUMNS} FROM games WHERE {where}", *parameters)
    return list(map(GameRow._make, rows))


async def find(database: Database, channel_id: int, game: int) -> GameRow | None:
    return next(iter(await _select(database, "id = ? AND channel_id = ?", game, channel_id)), None)


async def playing(database: Database, channel_id: int) -> GameRow | None:
    return next(iter(await _select(database, "channel_id = ? AND state = 'playing'", channel_id)), None)


async def playing_by(database: Database, user_id: int) -> list[GameRow]:
    return await _select(database, "user_id = ? AND state = 'playing'", user_id)


async def idle(database: Database, before: float) -> list[GameRow]:
    return await _select(database, "state = 'playing' AND touched_at < ?", before)


async def save(database: Database, step: Step) -> int | None:
    """Returns the game's id, which is a new one if it was 0, or None if the game has been deleted."""
    rows = await database.write(*statements(step))
    return rows[0][0] if rows else None


def statements(step: Step) -> Iterator[Statement]:
    game = step.game
    if game.id:
        sql = """UPDATE games SET message_id = :message_id, state = :state, version = :version,
                 touched_at = :touched_at, play = :play WHERE id = :id RETURNING id"""
    else:
        sql = f"INSERT INTO games ({_COLUMNS}) VALUES (NULL, :{', :'.join(game._fields[1:])}) RETURNING id"
    yield sql, game._asdict()
    if step.scored:
        yield owners.count_game(game.owner, game.state == "won")
    if step.draft:
        yield "INSERT OR REPLACE INTO drafts SELECT id, ?, ? FROM games WHERE id = ?", (*step.draft, game.id)


async def purge(database: Database, before: float) -> None:
    await database.write(("DELETE FROM games WHERE state != 'playing' AND touched_at < ?", (before,)))


async def draft(database: Database, game: int, user_id: int) -> str | None:
    rows = await database.read("SELECT draft FROM drafts WHERE game = ? AND user_id = ?", game, user_id)
    return rows[0][0] if rows else None
