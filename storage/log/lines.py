"""The log as moderators read it. A lesson and its follow-ups are one line."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

from storage.database import Database
from storage.log.entries import State

# A lesson's follow-up, or a scope that an import brought, has a line of its own only while its state differs
# from its first entry's, as when it alone is held.
_HAS_LINE = """(part_of IS NULL OR kind NOT IN ('loss', 'lesson', 'scope')
                OR state != (SELECT state FROM entries AS first WHERE first.id = entries.part_of))"""
_LINES = """
    SELECT entries.id, kind, state, at, player, user_id, thing, summary, (
        SELECT json_group_array(summary) FROM entries AS part INDEXED BY entries_by_import
        WHERE part.part_of = entries.id AND part.kind = 'lesson' AND part.state = entries.state
    )
    FROM entries LEFT JOIN players ON players.id = player
"""
_HELD = (
    f"SELECT id FROM entries INDEXED BY entries_by_state WHERE owner = ?1 AND state = 'held' AND {_HAS_LINE}"
)


class Line(NamedTuple):
    """The terminal has no player, and a forgotten player no user."""

    id: int
    kind: str
    state: State
    at: float
    player: int | None
    user_id: int | None
    thing: str | None
    summary: str


class About(NamedTuple):
    """The entries about one thing: those that have one of its refs in `thing`, and these others."""

    refs: Collection[str]
    entries: Collection[int]


def _line(row: tuple[Any, ...]) -> Line:
    line, follow_ups = Line._make(row[:-1]), json.loads(row[-1])
    if not follow_ups:
        return line
    first = [line.summary] if line.kind == "lesson" else []
    return line._replace(kind="lesson", summary="; ".join([*first, *follow_ups]))


async def find(database: Database, owner: str, entry: int) -> Line | None:
    rows = await database.read(f"{_LINES} WHERE entries.owner = ? AND entries.id = ?", owner, entry)
    return _line(rows[0]) if rows else None


async def page(
    database: Database, owner: str, limit: int, skip: int, user_id: int | None, about: About | None
) -> list[Line]:
    """Newest first. Won games would crowd out the rest, so they show only for a user or a thing."""
    by_user = "player = (SELECT id FROM players WHERE user_id = ?2 AND owner = ?1)"
    if about:
        ids = f"""SELECT id FROM entries WHERE id IN (
                      SELECT id FROM entries WHERE owner = ?1 AND thing IN (SELECT value FROM json_each(?3))
                      UNION SELECT value FROM json_each(?4)
                  ) AND (?2 IS NULL OR {by_user}) AND {_HAS_LINE} ORDER BY id DESC"""
    elif user_id:
        ids = f"SELECT id FROM entries WHERE {by_user} AND {_HAS_LINE} ORDER BY at DESC, id DESC"
    else:
        ids = f"""SELECT id FROM entries INDEXED BY entries_but_wins
                  WHERE owner = ?1 AND kind != 'win' AND {_HAS_LINE} ORDER BY id DESC"""
    sql = f"{_LINES} WHERE entries.id IN ({ids} LIMIT ?5 OFFSET ?6) ORDER BY entries.id DESC"
    lists = [json.dumps([*each]) for each in about or ((), ())]
    return list(map(_line, await database.read_long(sql, owner, user_id, *lists, limit, skip)))


async def held(database: Database, owner: str, skip: int) -> Line | None:
    """Newest first."""
    sql = f"{_LINES} WHERE entries.id = ({_HELD} ORDER BY id DESC LIMIT 1 OFFSET ?2)"
    return next(map(_line, await database.read(sql, owner, skip)), None)


async def count_held(database: Database, owner: str) -> int:
    [(count,)] = await database.read(f"SELECT count(*) FROM ({_HELD})", owner)
    return int(count)
