"""Files that a command is given, and files that it makes."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from bot.refusal import Refusal


def by_ending(formats: Iterable[str]) -> dict[str, str]:
    """The format that each ending of a file's name stands for."""
    return {f".{format}": format for format in formats} | {".txt": "outline", ".gv": "dot"}


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte over the limit, which is enough for a reader to refuse it. "-" is standard input."""
    try:
        with click.open_file(path, "rb") as file:
            return bytes(file.read(limit + 1))
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def write_file(path: Path | None, data: bytes) -> None:
    """To standard output if there is no path."""
    if path is None or path == Path("-"):
        if data.startswith(b"\x89PNG") and sys.stdout.isatty():
            raise Refusal("A picture cannot be shown here. Name a file for it with -o.")
        click.echo(data, nl=False)
        return
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(15) == b"SQLite format 3":
                    raise Refusal(f"{path} is a database, and was left alone. Choose another name.")
        _replace(path, data)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {path}.", err=True)


def _replace(path: Path, data: bytes) -> None:
    """A file is replaced whole or not at all, so that a full disk spoils nothing."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        # A device or a pipe is written to in place, and a read-only file refuses.
        path.write_bytes(data)
        return
    path = path.resolve()
    partial = path.with_name(f".breadbox-{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
