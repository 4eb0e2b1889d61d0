"""Copies of the whole database. These functions block."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from storage import schema
from storage.errors import StorageError, as_storage_error
from storage.writer import sole_writer

_UNFINISHED = ".copying-"
_COPY = "copy.db"


def clear_unfinished(folder: Path) -> None:
    """A process that is killed while it copies leaves its copy behind."""
    for left in folder.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(left)


def back_up(database: Path, target: Path) -> None:
    """Safe beside a running bot. The target appears whole or not at all."""
    with as_storage_error(), tempfile.TemporaryDirectory(dir=target.parent, prefix=_UNFINISHED) as folder:
        copy = Path(folder, _COPY)
        _copy(database, copy)
        copy.replace(target)


def restore(backup: Path, database: Path, set_aside: str) -> bool:
    """Put a backup in the database's place. Returns whether there was one to keep, named `set_aside`.

    Both files are first copied to a staging folder, and then one rename makes the change. So a kill at any
    point leaves the old database or the new one, whole, and `finish_restore` can tell which.
    """
    if not schema.version(backup):
        raise StorageError("That file is not a Breadbox backup.")
    with sole_writer(database), as_storage_error():
        finish_restore(database)
        staging, existed = _staging_folder(database), database.exists()
        staging.mkdir()
        try:
            _copy(backup, staging / _COPY)
            if existed:
                _empty_log(database)
                for suffix in ("", "-wal"):
                    if (old := Path(f"{database}{suffix}")).exists():
                        _flush(Path(shutil.copy2(old, staging / f"{set_aside}{suffix}")))
            # A write-ahead log left beside the backup would be replayed into it.
            for suffix in ("-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            (staging / _COPY).replace(database)
        finally:
            finish_restore(database)
    return existed


def finish_restore(database: Path) -> None:
    """Remove a restore's staging folder, keeping the old database if it was replaced. Hold the lock."""
    staging = _staging_folder(database)
    if not staging.exists():
        return
    was_replaced = not (staging / _COPY).exists()
    for old in [file for file in staging.iterdir() if file.name != _COPY]:
        if was_replaced:
            old.replace(database.with_name(old.name))
        else:
            old.unlink()
    shutil.rmtree(staging)


def _staging_folder(database: Path) -> Path:
    return database.with_name(f".restoring-{database.name}")


def _empty_log(database: Path) -> None:
    """Move the last commits from the -wal file into the .db file, unless that is too damaged to open."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as connection:
        if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise StorageError("Another program is reading the database. Try again when it has finished.")


def _copy(source: Path, copy: Path) -> None:
    copy.touch(mode=0o600)
    with closing(sqlite3.connect(schema.read_only(source), uri=True)) as connection:
        connection.execute("VACUUM INTO ?", (str(copy),))
    schema.check(copy)
    _flush(copy)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
