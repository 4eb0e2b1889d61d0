"""The records of a CSV text. Cells are dictionary-encoded: each is an index into a list of texts."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from bot.id3.examples import Flags, Ints
from bot.refusal import Refusal

Texts = NDArray[np.object_]

# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
FORMULA = re.compile(r"'*\s*[-+=@].", re.DOTALL)


@dataclass(frozen=True)
class Records:
    """The rows of a file that are not empty. They may differ in width. Cells are stripped."""

    # The different cells, the empty one first, and every cell of the file as its index there.
    texts: Texts
    cells: Ints
    # By record: where its cells start, how many it has, and how many of those hold something.
    starts: Ints
    widths: Ints
    filled: Ints
    # By record: the line on which it starts, counted from 1, and whether an empty row comes before it.
    lines: Ints
    after_gap: Flags

    def __len__(self) -> int:
        return len(self.starts)

    def row(self, at: int) -> list[str]:
        return list(self.texts[self.cells[self.starts[at] :][: self.widths[at]]])


def read_records(source: list[str], separator: str) -> Records:
    widths, ends = list[int](), [0]

    def rows() -> Iterator[list[str]]:
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        while ends[-1] < len(source):
            try:
                row = next(reader) or [""]
            except csv.Error:
                row = _loosely_quoted(source[ends[-1]], ends[-1] + 1, separator)
            widths.append(len(row))
            ends.append(reader.line_num)
            yield row

    indexes = _numbering()
    cells = np.fromiter(map(indexes.__getitem__, chain.from_iterable(rows())), np.int32)
    texts = [
        text[1:] if text[:1] == "'" and FORMULA.match(text) else text for text in map(str.strip, indexes)
    ]
    if texts != list(indexes):
        indexes = _numbering()
        cells = np.fromiter(map(indexes.__getitem__, texts), np.int32)[cells]

    starts = np.cumsum(widths) - widths
    filled = np.add.reduceat(cells > 0, starts, dtype=np.int32)
    by_record = starts, np.array(widths), filled, np.array(ends[:-1]) + 1, np.append(False, filled[:-1] == 0)
    return Records(np.array(list(indexes), object), cells, *(each[filled > 0] for each in by_record))


def _numbering() -> dict[str, int]:
    """Gives each new text the next number."""
    return defaultdict(count(1).__next__, {"": 0})


def _loosely_quoted(text: str, line: int, separator: str) -> list[str]:
    """Text after a closing quote is harmless within one line. Across lines, it means swallowed rows."""
    try:
        cells = next(csv.reader([text.rstrip("\r\n") + "\n"], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise Refusal(f"Line {line} has a cell of over {csv.field_size_limit():,} characters.") from None
    if cells[-1].endswith("\n"):
        raise Refusal(f'Line {line} opens a quote (") that is not closed.')
    return cells
