"""The format of the file, and the migrations that bring an older one up to it."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from storage.errors import DAMAGED, StorageError, as_storage_error

APPLICATION_ID = 0x42726478  # "Brdx"
# The first with STRICT tables.
OLDEST_SQLITE = (3, 37)


def migrations() -> list[str]:
    """One script for each format: all the files with its number, in name order, in one transaction."""
    found = sorted(files("storage").joinpath("migrations").iterdir(), key=lambda file: file.name)
    by_format: dict[int, str] = defaultdict(str)
    for file in found:
        if file.name.endswith(".sql"):
            by_format[int(file.name[:3])] += file.read_text("utf-8") + "\n"
    # The file of format 1 has its own transaction.
    return [
        sql if number == 1 else f"BEGIN IMMEDIATE;\n{sql};\nPRAGMA user_version = {number};\nCOMMIT;"
        for number, sql in by_format.items()
    ]


def read_only(path: Path) -> str:
    return f"{path.absolute().as_uri()}?mode=ro"


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """A blocking, read-only view of one moment, for work that runs off the event loop."""
    with (
        as_storage_error(),
        closing(sqlite3.connect(read_only(path), uri=True, isolation_level=None)) as connection,
    ):
        connection.execute("BEGIN")
        yield connection


def version(path: Path) -> int:
    """The file's format, 0 if it is new. Refuses one that this release must not touch."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"Breadbox needs SQLite 3.37 or later, and this Python has {sqlite3.sqlite_version}. "
            "Run it with `uv run --managed-python breadbox`, which fetches a Python that has a newer one."
        )
    with as_storage_error():
        if not path.exists():
            return 0
        if path.is_dir():
            raise StorageError("The database must be a file, but this is a folder.")
    with snapshot(path) as connection:
        application, found, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
    if application != APPLICATION_ID and (tables or found):
        raise StorageError("The database belongs to another program, and was left alone.")
    if found > (known := len(migrations())):
        raise StorageError(
            f"The database is from a newer Breadbox (format {found}; this one reads up to {known}), "
            "and was left alone. Upgrade Breadbox."
        )
    return int(found)


def is_current(path: Path) -> bool:
    return version(path) == len(migrations())


def check(path: Path) -> None:
    with snapshot(path) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError(DAMAGED)
