"""The files of the starter pack, line by line."""

from collections.abc import Callable
from pathlib import Path

from bot.refusal import Refusal


def each_line(file: Path, take: Callable[[str], None]) -> None:
    """Skips blank lines and comments. A Refusal from `take` gains the file's name and the line's number."""
    for number, line in enumerate(file.read_text("utf-8-sig").splitlines(), 1):
        if (text := line.strip()) and not text.startswith(";"):
            try:
                take(text)
            except Refusal as fault:
                raise Refusal(
                    f"Starter pack, {file.parent.name}/{file.name}, line {number}: {fault}"
                ) from None
