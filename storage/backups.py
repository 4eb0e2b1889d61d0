"""Copies of the whole database. These functions block."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage import schema
from storage.errors import StorageError, explained
from storage.writer import sole_writer

_UNFINISHED = ".copying-"


def clear_unfinished(folder: Path) -> None:
    """A process that is killed while it copies leaves its copy behind."""
    for left in folder.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(left)


def back_up(database: Path, target: Path) -> None:
    """Safe beside a running bot. The target appears whole or not at all."""
    with _copy(database, beside=target) as copy:
        copy.replace(target)


def restore(backup: Path, database: Path, set_aside: Path) -> bool:
    """Put a backup in the database's place. Returns whether there was one to move to `set_aside`."""
    if not schema.version(backup):
        raise StorageError("That file is not a Breadbox backup.")
    with sole_writer(database), _copy(backup, beside=database) as copy:
        existed = database.exists()
        # A write-ahead log left beside the backup would be replayed into it.
        for suffix in ("-wal", "-shm", ""):
            if (old := Path(f"{database}{suffix}")).exists():
                old.replace(f"{set_aside}{suffix}")
        copy.replace(database)
    return existed


@contextmanager
def _copy(source: Path, beside: Path) -> Iterator[Path]:
    with explained(), tempfile.TemporaryDirectory(dir=beside.parent, prefix=_UNFINISHED) as folder:
        copy = Path(folder, "copy.db")
        copy.touch(mode=0o600)
        with closing(sqlite3.connect(schema.read_only(source), uri=True)) as connection:
            connection.execute("VACUUM INTO ?", (str(copy),))
        schema.check(copy)
        with copy.open("rb+") as file:
            os.fsync(file.fileno())
        yield copy
