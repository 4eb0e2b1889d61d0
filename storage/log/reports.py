"""Players' reports of things and questions, and what moderators decided."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Literal, NamedTuple

from storage import schema
from storage.database import Database
from storage.writer import Statement

Decision = Literal["kept", "removed"]


class ReportRow(NamedTuple):
    id: int
    subject: Literal["thing", "question"]
    ref: str
    state: Literal["waiting", "kept", "removed"]
    at: float
    user_id: int | None


def _sql(where: str) -> str:
    return f"SELECT {', '.join(ReportRow._fields)} FROM reports WHERE owner = ? AND {where} ORDER BY id"


async def _select(database: Database, owner: str, where: str, *parameters: object) -> list[ReportRow]:
    return list(map(ReportRow._make, await database.read(_sql(where), owner, *parameters)))


async def find(database: Database, owner: str, report: int) -> ReportRow | None:
    return next(iter(await _select(database, owner, "id = ?", report)), None)


async def about(database: Database, owner: str, subject: str, ref: str) -> ReportRow | None:
    return next(iter(await _select(database, owner, "subject = ? AND ref = ?", subject, ref)), None)


async def waiting(database: Database, owner: str) -> list[ReportRow]:
    return await _select(database, owner, "state = 'waiting'")


def waiting_now(path: Path, owner: str) -> list[ReportRow]:
    """The same, for a worker. It blocks."""
    with schema.snapshot(path) as connection:
        return list(map(ReportRow._make, connection.execute(_sql("state = 'waiting'"), (owner,))))


async def made_by(database: Database, owner: str, user_id: int, after: float) -> list[ReportRow]:
    return await _select(database, owner, "user_id = ? AND at > ?", user_id, after)


async def add(database: Database, owner: str, subject: str, ref: str, user_id: int, at: float) -> None:
    await database.write(
        ("INSERT INTO reports VALUES (NULL, ?, ?, ?, 'waiting', ?, ?)", (owner, subject, ref, at, user_id)),
        # Being forgotten lifts the limit on reports, and it is counted only for a user who is a player.
        ("INSERT OR IGNORE INTO players (owner, user_id) VALUES (?, ?)", (owner, user_id)),
    )


def decide(owner: str, subject: str, ref: str, decision: Decision, at: float) -> Statement:
    """Whether or not it was reported."""
    sql = """INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?, NULL)
             ON CONFLICT DO UPDATE SET state = excluded.state"""
    return sql, (owner, subject, ref, decision, at)


def erase(owner: str, but: Collection[str]) -> Statement:
    """All but those about these refs."""
    sql = "DELETE FROM reports WHERE owner = ? AND ref NOT IN (SELECT value FROM json_each(?))"
    return sql, (owner, json.dumps([*but]))
