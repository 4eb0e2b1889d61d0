"""Numbers, lists and tables, as they are written in messages."""

from collections.abc import Sequence
from unicodedata import east_asian_width

# Longer lists end in "and N more".
LISTED = 30


def amount(weight: float) -> str:
    """A number of examples, which has a fraction where some were shared among branches."""
    return f"{weight:,.2f}".rstrip("0").rstrip(".")


def counted(weight: float, noun: str, plural: str = "") -> str:
    return f"{amount(weight)} {noun if amount(weight) == '1' else plural or noun + 's'}"


def listed(names: Sequence[str], last: str = "", most: int = LISTED) -> str:
    comma = "; " if any(", " in name for name in names[:most]) else ", "
    if len(names) > most:
        return f"{comma.join(names[:most])} and {len(names) - most:,} more"
    if last and len(names) > 1:
        return f"{comma.join(names[:-1])} {last} {names[-1]}"
    return comma.join(names)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table, with the first column to the left and the others to the right."""
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        spaces = [" " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join([row[0] + spaces[0], *map(str.__add__, spaces[1:], row[1:])]).rstrip())
    return lines


def display_width(text: str) -> int:
    """The columns that the text takes, where Chinese characters and emoji take two."""
    return len(text) + sum(east_asian_width(character) in ("W", "F") for character in text if character > "~")
