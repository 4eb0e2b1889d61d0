"""What went wrong with the database, in words that a host can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

DAMAGED = "The database is damaged, or is not a database. Bring back a backup with `breadbox restore`."
_FULL = "The disk that holds the database is full, so nothing was saved. Free some space and try again."
_READ_ONLY = "The database cannot be written: the file or its folder is read-only."
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened: it or its folder is missing or read-only.",
    sqlite3.SQLITE_BUSY: "Another program has locked the database, so nothing was saved.",
    sqlite3.SQLITE_IOERR: "The disk that holds the database is full or failing, so nothing was saved.",
}
_BY_ERRNO = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
}


class StorageError(Exception):
    """The message names the cause but no path, so that it can be shown in Discord."""


@contextmanager
def as_storage_error() -> Iterator[None]:
    """Turn faults of the disk or the file into a StorageError. Faults of our own SQL pass unchanged."""
    try:
        yield
    except sqlite3.Error as error:
        if message := _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StorageError(message) from error
        raise
    except OSError as error:
        otherwise = f"The database cannot be used: {error.strerror}."
        raise StorageError(_BY_ERRNO.get(error.errno or 0, otherwise)) from error
