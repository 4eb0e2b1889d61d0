"""The log, and the tree that was grown from it."""

import json
from collections.abc import Collection
from typing import Literal, NamedTuple

from storage.database import Database
from storage.writer import Statement

State = Literal["live", "held", "undone", "rejected"]
_WHOLE = "SELECT id, kind, state, part_of, thing, summary, change, votes FROM entries"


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


class StoredEntry(NamedTuple):
    id: int
    kind: str
    state: State
    part_of: int | None
    thing: str | None
    summary: str
    change: str
    votes: bytes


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


async def since(database: Database, owner: str, entry: int, through: int | None = None) -> list[Entry]:
    """The live entries after this one."""
    sql = """SELECT id, player, change, votes FROM entries
             WHERE owner = ? AND id > ? AND id <= coalesce(?, id) AND +state = 'live' ORDER BY id"""
    return list(map(Entry._make, await database.read(sql, owner, entry, through)))


async def line(database: Database, owner: str, entry: int) -> StoredEntry | None:
    rows = await database.read(f"{_WHOLE} WHERE owner = ? AND id = ?", owner, entry)
    return StoredEntry._make(rows[0]) if rows else None


async def newest_about(database: Database, owner: str, user_id: int | None, thing: str) -> int | None:
    """The id of the newest live entry about this thing by a user, or by the terminal, leaving out wins."""
    sql = """SELECT id FROM entries INDEXED BY entries_by_player
             WHERE player IS (SELECT id FROM players WHERE user_id = ?2 AND owner = ?1) AND owner = ?1
             AND thing = ?3 AND state = 'live' AND kind != 'win' ORDER BY at DESC, id DESC LIMIT 1"""
    rows = await database.read(sql, owner, user_id, thing)
    return rows[0][0] if rows else None


async def but_games(
    database: Database, owner: str, *, entry: int | None = None, player: int | None = None
) -> list[StoredEntry]:
    """Lessons, imports and repairs, without their votes: all, or one entry and its parts, or one player's."""
    sql = """SELECT id, kind, state, part_of, thing, summary, change, x''
             FROM entries INDEXED BY entries_but_games
             WHERE owner = ?1 AND kind NOT IN ('win', 'loss') AND id >= coalesce(?2, 0)
             AND (coalesce(?2, ?3) IS NULL OR ?2 IN (id, part_of) OR player = ?3) ORDER BY id"""
    return list(map(StoredEntry._make, await database.read_long(sql, owner, entry, player)))


async def live_about(database: Database, owner: str, thing: str) -> list[StoredEntry]:
    sql = f"{_WHOLE} WHERE owner = ? AND thing = ? AND +state = 'live'"
    return list(map(StoredEntry._make, await database.read_long(sql, owner, thing)))


async def later_than(database: Database, owner: str, moment: int) -> list[StoredEntry]:
    """The entries made or approved since, each with the rest of its lesson."""
    sql = f"""
        WITH later AS (
            SELECT id, part_of FROM entries WHERE owner = ?1 AND id > ?2
            UNION SELECT id, part_of FROM entries WHERE owner = ?1 AND approved > ?2
        ), lessons AS (
            SELECT id FROM entries WHERE id IN (SELECT coalesce(part_of, id) FROM later) AND kind != 'import'
        )
        {_WHOLE}
        WHERE id IN (SELECT id FROM later UNION SELECT id FROM lessons) OR part_of IN lessons ORDER BY id
    """
    return list(map(StoredEntry._make, await database.read_long(sql, owner, moment)))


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
) -> list[tuple[int, int | None]]:
    """Undo one entry with its parts, or all of one player's. Returns the id and `part_of` of each."""
    sql = """UPDATE entries SET state = 'undone'
             WHERE +owner = :owner AND +state IN ('live', 'held')
             AND (id = :entry OR part_of = :entry OR player = :player) RETURNING id, part_of"""
    return await database.write((sql, {"owner": owner, "entry": entry, "player": player}))


def approve(owner: str, entry: int, state: State) -> list[Statement]:
    """Make live an entry and its parts that are in this state. A row comes back for each."""
    sql = """UPDATE entries
             SET state = 'live', approved = (SELECT seq FROM sqlite_sequence WHERE name = 'entries')
             WHERE +owner = ?1 AND (id = ?2 OR part_of = ?2) AND +state = ?3 RETURNING id"""
    return [
        ("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'entries'", ()),
        (sql, (owner, entry, state)),
    ]


async def reject(database: Database, owner: str, entry: int) -> bool:
    """With its parts. False if it was no longer held."""
    sql = """UPDATE entries SET state = 'rejected' WHERE +owner = ?1 AND (id = ?2 OR part_of = ?2)
             AND +state = 'held' AND (SELECT state FROM entries WHERE id = ?2) != 'live' RETURNING id"""
    return bool(await database.write((sql, (owner, entry))))


async def newest(database: Database, owner: str) -> int:
    """The moment of the last entry or approval."""
    [(moment,)] = await database.read(
        """SELECT max(
               (SELECT coalesce(max(id), 0) FROM entries WHERE owner = ?1),
               (SELECT coalesce(max(approved), 0) FROM entries WHERE owner = ?1 AND approved NOT NULL)
           )""",
        owner,
    )
    return int(moment)


def erase(owner: str, through: int | None = None, but: Collection[int] = ()) -> list[Statement]:
    """By default the whole log."""
    values = {"owner": owner, "through": through, "but": json.dumps([*but])}
    kept = "(SELECT value FROM json_each(:but))"
    statements = [
        f"UPDATE entries SET part_of = NULL WHERE id IN {kept} AND part_of NOT IN {kept}",
        f"DELETE FROM entries WHERE owner = :owner AND id <= coalesce(:through, id) AND id NOT IN {kept}",
        *(f"DELETE FROM {table} WHERE owner = :owner" for table in ("trees", "sums", "sum_rows")),
        """DELETE FROM players WHERE owner = :owner AND NOT EXISTS
           (SELECT 1 FROM entries WHERE player = players.id OR teacher = players.id)""",
        "UPDATE owners SET games = 0, wins = 0 WHERE owner = :owner",
    ]
    return [(sql, values) for sql in statements]


async def reject_through(database: Database, owner: str, entry: int) -> None:
    sql = """UPDATE entries INDEXED BY entries_by_state SET state = 'rejected'
             WHERE owner = ?1 AND state = 'held'
             AND (id <= ?2 OR part_of <= ?2 AND (SELECT state FROM entries AS first
                                                 WHERE first.id = entries.part_of) != 'live')"""
    await database.write((sql, (owner, entry)))
