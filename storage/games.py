"""Games in Discord's channels, and the lessons begun on them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from storage import scores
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
    # The newest entry of the log that came from this game.
    entry: int | None = None
    # While the channel is voting: when the votes will be counted.
    closes_at: float | None = None


class Ballot(NamedTuple):
    user_id: int
    version: int
    choice: str


class DraftRow(NamedTuple):
    user_id: int
    version: int
    draft: str


class Step(NamedTuple):
    """All that one press changes, apart from the log. It is committed whole."""

    game: GameRow
    # What this step adds to the score, or takes back from it.
    scored: scores.Result | None = None
    unscored: scores.Result | None = None
    # Whether the game had ended and now goes on, so that no lesson on it can.
    resumed: bool = False
    # The user who answered or voted. The starter need not be named.
    guest: int | None = None
    ballot: Ballot | None = None
    draft: DraftRow | None = None
    # Whether an entry is added to the log just before, in the same transaction.
    logged: bool = False


_COLUMNS = ", ".join(GameRow._fields)


async def _select(database: Database, where: str, *parameters: object) -> list[GameRow]:
    rows = await database.read(f"SELECT {_COLUMNS} FROM games WHERE {where}", *parameters)
    return list(map(GameRow._make, rows))


async def find(database: Database, channel_id: int, game: int) -> GameRow | None:
    return next(iter(await _select(database, "id = ? AND channel_id = ?", game, channel_id)), None)


async def playing(database: Database, channel_id: int) -> GameRow | None:
    return next(iter(await _select(database, "channel_id = ? AND state = 'playing'", channel_id)), None)


async def busy_channels(database: Database) -> list[int]:
    return [each for (each,) in await database.read("SELECT channel_id FROM games WHERE state = 'playing'")]


async def is_newest(database: Database, game: GameRow) -> bool:
    """Whether no game has been started in its channel since."""
    sql = "SELECT 1 FROM games WHERE id > ? AND channel_id = ? LIMIT 1"
    return not await database.read(sql, game.id, game.channel_id)


async def has_answered(database: Database, game: int, user_id: int) -> bool:
    return bool(
        await database.read("SELECT 1 FROM game_players WHERE game = ? AND user_id = ?", game, user_id)
    )


async def playing_by(database: Database, user_id: int) -> list[GameRow]:
    return await _select(database, "user_id = ? AND state = 'playing'", user_id)


async def idle(database: Database, before: float) -> list[GameRow]:
    return await _select(database, "state = 'playing' AND touched_at < ?", before)


async def voting(database: Database) -> list[GameRow]:
    return await _select(database, "state = 'playing' AND closes_at NOT NULL")


async def ballots(database: Database, game: GameRow) -> list[Ballot]:
    sql = "SELECT user_id, version, choice FROM ballots WHERE game = ? AND version = ?"
    return list(map(Ballot._make, await database.read(sql, game.id, game.version)))


async def save(database: Database, step: Step) -> int | None:
    """Returns the game's id, which is a new one if it was 0, or None if the game has been deleted."""
    rows = await database.write(*statements(step))
    return rows[0][0] if rows else None


def statements(step: Step) -> Iterator[Statement]:
    game = step.game
    if game.id:
        # Every click runs this. sqlite3 gives up the GIL once for each named parameter, so it has none.
        sql = """UPDATE games SET (message_id, mode, state, version, touched_at, play, closes_at)
                 = (?, ?, ?, ?, ?, ?, ?) WHERE id = ? RETURNING id"""
        changing = (game.message_id, game.mode, game.state, game.version, game.touched_at, game.play)
        yield sql, (*changing, game.closes_at, game.id)
    else:
        yield f"INSERT INTO games ({_COLUMNS}) VALUES (NULL{', ?' * len(game[1:])}) RETURNING id", game[1:]
    if step.scored:
        yield from scores.count(step.scored)
    if step.logged:
        yield "UPDATE games SET entry = (SELECT max(id) FROM entries) WHERE id = ?", (game.id,)
    if step.unscored:
        yield from scores.uncount(step.unscored)
    if step.resumed:
        yield "UPDATE games SET entry = NULL WHERE id = ?", (game.id,)
        yield "DELETE FROM drafts WHERE game = ?", (game.id,)
    if step.guest:
        yield "INSERT OR IGNORE INTO game_players SELECT id, ? FROM games WHERE id = ?", (step.guest, game.id)
    if step.ballot:
        yield "REPLACE INTO ballots SELECT id, ?, ?, ? FROM games WHERE id = ?", (*step.ballot, game.id)
    if step.draft:
        sql = "REPLACE INTO drafts (game, user_id, version, draft) SELECT id, ?, ?, ? FROM games WHERE id = ?"
        yield sql, (*step.draft, game.id)


async def purge(database: Database, before: float) -> None:
    await database.write(("DELETE FROM games WHERE state != 'playing' AND touched_at < ?", (before,)))


async def draft(database: Database, game: int, user_id: int) -> DraftRow | None:
    sql = "SELECT user_id, version, draft FROM drafts WHERE game = ? AND user_id = ?"
    return next(map(DraftRow._make, await database.read(sql, game, user_id)), None)
