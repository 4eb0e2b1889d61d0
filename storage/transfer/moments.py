"""Moments: points in a log, by which an export is recognised when it comes back.

A moment is worked out from the entries, so that taking one writes nothing. It reads "log.newest.live.check":
a digest of the log's first entry, the id of its newest live entry, how many are live, and a digest of the
log up to there. A log with no live entry has the moment "".

These functions block, on a connection of their own.
"""

import re
import sqlite3
from hashlib import blake2b
from pathlib import Path

from storage import schema
from storage.writer import Statement

_MOMENT = re.compile(r"(\w+)\.(\d{1,18})\.(\d{1,18})\.(\w+)")
_IMPORT = "(SELECT coalesce(part_of, id) FROM entries WHERE owner = ?1 ORDER BY id DESC LIMIT 1)"


def now(path: Path, owner: str) -> str:
    with schema.snapshot(path) as connection:
        sql = "SELECT max(id), count(*) FROM entries WHERE owner = ? AND state = 'live'"
        newest, live = connection.execute(sql, (owner,)).fetchone()
        if not live:
            return ""
        log, check = _digests(connection, owner, newest)
        return f"{log}.{newest}.{live}.{check}"


def is_held(path: Path, owner: str, moment: str) -> bool:
    """Whether the log has been through this moment, or has copied it or a later one of the same log.

    A reset deletes the entries that show either. Undoing later, or any number of other entries, does not.
    """
    if not (wanted := _MOMENT.fullmatch(moment)):
        return False
    with schema.snapshot(path) as connection:
        if _digests(connection, owner, int(wanted[2])) == (wanted[1], wanted[4]):
            return True
        sql = """SELECT moment FROM copied_moments JOIN entries ON id = entry
                 WHERE copied_moments.owner = ? AND state = 'live'"""
        copied = [_MOMENT.fullmatch(each) for (each,) in connection.execute(sql, (owner,))]
    return any(each and each[1] == wanted[1] and _age(each) >= _age(wanted) for each in copied)


def taken_edits(path: Path, owner: str, moment: str) -> list[bytes]:
    """What each live import of this moment's export took of its edits, oldest first."""
    sql = """SELECT edits FROM taken_edits CROSS JOIN entries ON id = entry
             WHERE taken_edits.owner = ? AND moment = ? AND state = 'live' ORDER BY entry"""
    with schema.snapshot(path) as connection:
        return [edits for (edits,) in connection.execute(sql, (owner, moment))]


def note_copied(owner: str, moment: str) -> Statement:
    """Goes straight after the statements that add the import."""
    return f"INSERT INTO copied_moments SELECT {_IMPORT}, ?1, ?2", (owner, moment)


def note_taken(owner: str, moment: str, edits: bytes) -> Statement:
    """Goes straight after the statements that add the import."""
    return f"INSERT INTO taken_edits SELECT {_IMPORT}, ?1, ?2, ?3", (owner, moment, edits)


def _age(moment: re.Match[str]) -> tuple[int, int]:
    return int(moment[2]), int(moment[3])


def _digests(connection: sqlite3.Connection, owner: str, newest: int) -> tuple[str, str]:
    sql = "SELECT min(id), max(id), count(*) FROM entries WHERE owner = ? AND id <= ?"
    first, last, count = connection.execute(sql, (owner, newest)).fetchone()

    def digest(entry: int, *more: int) -> str:
        row = connection.execute("SELECT id, at, summary FROM entries WHERE id = ?", (entry,)).fetchone()
        return blake2b(repr((owner, row, more)).encode(), digest_size=6).hexdigest()

    return digest(first), digest(last, count)
