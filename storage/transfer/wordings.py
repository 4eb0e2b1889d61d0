"""The entries of a log that rename something or bring a question."""

from pathlib import Path

from storage import schema


def changes(path: Path, owner: str) -> list[str]:
    """Oldest first. Blocks, on a connection of its own."""
    sql = """SELECT change FROM entries WHERE owner = ? AND +state = 'live' AND kind != 'win'
             AND (instr(change, '"rename"') OR instr(change, '["question","add"')) ORDER BY id"""
    with schema.snapshot(path) as connection:
        return [change for (change,) in connection.execute(sql, (owner,))]
