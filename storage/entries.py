"""The log, and the tree that was grown from it."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Literal, NamedTuple

from storage import schema
from storage.database import Database
from storage.writer import Statement

State = Literal["live", "held", "undone", "rejected"]
_REPLAY = (
    "SELECT id, player, change, votes FROM entries WHERE owner = ? AND id > ? AND +state = 'live' ORDER BY id"
)
_LINES = """
    SELECT entries.id, kind, state, at, player, user_id, thing, summary
    FROM entries LEFT JOIN players ON players.id = player WHERE entries.owner = ?
"""


class NewEntry(NamedTuple):
    kind: str
    summary: str
    change: str
    votes: bytes
    thing: str | None = None
    state: State = "live"
    teacher: int | None = None
    # For a lesson's follow-up: the lesson's first entry. Undoing that undoes this too.
    part_of: int | None = None


class Entry(NamedTuple):
    id: int
    player: int | None
    change: str
    votes: bytes


class Line(NamedTuple):
    """An entry as history shows it. The terminal has no player, and a forgotten player no user."""

    id: int
    kind: str
    state: State
    at: float
    player: int | None
    user_id: int | None
    thing: str | None
    summary: str


class Log(NamedTuple):
    entries: list[Entry]
    through: int
    nodes: str | None


def add(owner: str, user_id: int | None, at: float, entry: NewEntry, *parts: NewEntry) -> list[Statement]:
    """Statements that return an (id, player) row for the entry, and then for each of its parts.

    A follow-up to an entry that is no longer live takes that entry's state.
    """
    insert = """
        INSERT INTO entries (owner, kind, state, at, player, teacher, part_of, thing, summary, change, votes)
        VALUES (
            :owner, :kind,
            coalesce((SELECT state FROM entries WHERE id = :part_of AND state != 'live'), :state),
            :at, (SELECT id FROM players WHERE user_id = :user_id AND owner = :owner),
            (SELECT id FROM players WHERE id = :teacher),
            (SELECT coalesce(part_of, id) FROM entries
             WHERE id = iif(:is_part, (SELECT max(id) FROM entries), :part_of)),
            :thing, :summary, :change, :votes
        ) RETURNING id, player
    """
    shared = {"owner": owner, "user_id": user_id, "at": at}
    return [
        ("INSERT OR IGNORE INTO owners (owner) VALUES (:owner)", shared),
        (
            "INSERT OR IGNORE INTO players (owner, user_id) SELECT :owner, :user_id WHERE :user_id NOT NULL",
            shared,
        ),
        *((insert, shared | each._asdict() | {"is_part": each is not entry}) for each in (entry, *parts)),
    ]


def store_tree(owner: str, nodes: str, through: int | None = None) -> Statement:
    """By default the tree takes in the whole log. An owner that was erased meanwhile gets none."""
    sql = """
        INSERT OR REPLACE INTO trees (owner, through, nodes)
        SELECT owner, coalesce(?, (SELECT max(id) FROM entries)), ? FROM owners WHERE owner = ?
    """
    return sql, (through, nodes, owner)


def read_log(path: Path, owner: str) -> Log:
    """Blocks, on a connection of its own: a long log would hold up every other read."""
    with schema.snapshot(path) as connection:
        tree = connection.execute("SELECT through, nodes FROM trees WHERE owner = ?", (owner,)).fetchone()
        return Log(list(map(Entry._make, connection.execute(_REPLAY, (owner, 0)))), *(tree or (0, None)))


async def since(database: Database, owner: str, entry: int) -> list[Entry]:
    return list(map(Entry._make, await database.read(_REPLAY, owner, entry)))


async def is_within(database: Database, owner: str, entries: int, size: int) -> bool:
    """Whether the log has fewer entries than this, and fewer bytes of votes."""
    [(within,)] = await database.read(
        """SELECT count(*) < ? AND total(size) < ? FROM
           (SELECT length(votes) AS size FROM entries WHERE owner = ? AND state = 'live' LIMIT ?)""",
        entries,
        size,
        owner,
        entries,
    )
    return bool(within)


async def line(database: Database, owner: str, entry: int) -> Line | None:
    rows = await database.read(f"{_LINES} AND entries.id = ?", owner, entry)
    return Line._make(rows[0]) if rows else None


async def lines(
    database: Database,
    owner: str,
    limit: int,
    skip: int = 0,
    *,
    user_id: int | None = None,
    things: Collection[str] | None = None,
    state: State | None = None,
    but_not: str | None = None,
) -> list[Line]:
    """Newest first."""
    filters = {
        "AND user_id = ?": user_id,
        "AND thing IN (SELECT value FROM json_each(?))": None if things is None else json.dumps([*things]),
        "AND state = ?": state,
        "AND kind != ?": but_not,
    }
    used = {sql: value for sql, value in filters.items() if value is not None}
    sql = f"{_LINES} {' '.join(used)} ORDER BY entries.id DESC LIMIT ? OFFSET ?"
    return list(map(Line._make, await database.read_long(sql, owner, *used.values(), limit, skip)))


async def count_held(database: Database, owner: str) -> int:
    [(count,)] = await database.read("SELECT count(*) FROM entries WHERE owner = ? AND state = 'held'", owner)
    return int(count)


async def times_by(database: Database, owner: str, user_id: int, kind: str, after: float) -> list[float]:
    """When the user made entries of this kind, oldest first. An entry and its parts count once."""
    rows = await database.read(
        """SELECT min(at) FROM entries WHERE kind = ? AND at > ?
           AND player = (SELECT id FROM players WHERE user_id = ? AND owner = ?)
           GROUP BY coalesce(part_of, id) ORDER BY 1""",
        kind,
        after,
        user_id,
        owner,
    )
    return [at for (at,) in rows]


async def undo(
    database: Database, owner: str, *, entry: int | None = None, player: int | None = None
) -> list[tuple[int, str, str | None]]:
    """Undo one entry with its parts, or all of one player's. Returns the id, kind and thing of each."""
    sql = """UPDATE entries SET state = 'undone'
             WHERE +owner = :owner AND +state IN ('live', 'held')
             AND (id = :entry OR part_of = :entry OR player = :player) RETURNING id, kind, thing"""
    return await database.write((sql, {"owner": owner, "entry": entry, "player": player}))


async def decide(database: Database, owner: str, entry: int, state: State) -> bool:
    """False if the entry was no longer held."""
    sql = "UPDATE entries SET state = ? WHERE owner = ? AND id = ? AND state = 'held' RETURNING id"
    return bool(await database.write((sql, (state, owner, entry))))


async def newest(database: Database, owner: str) -> int:
    [(entry,)] = await database.read("SELECT coalesce(max(id), 0) FROM entries WHERE owner = ?", owner)
    return int(entry)


def erase(owner: str, through: int | None = None) -> list[Statement]:
    """By default the whole log."""
    return [
        ("DELETE FROM entries WHERE owner = ? AND id <= coalesce(?, id)", (owner, through)),
        ("DELETE FROM trees WHERE owner = ?", (owner,)),
        (
            """DELETE FROM players WHERE owner = ? AND NOT EXISTS
               (SELECT 1 FROM entries WHERE player = players.id OR teacher = players.id)""",
            (owner,),
        ),
        ("UPDATE owners SET games = 0, wins = 0 WHERE owner = ?", (owner,)),
    ]


async def reject_through(database: Database, owner: str, entry: int) -> None:
    sql = "UPDATE entries SET state = 'rejected' WHERE owner = ? AND id <= ? AND state = 'held'"
    await database.write((sql, (owner, entry)))
