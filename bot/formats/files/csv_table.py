"""CSV as people and spreadsheets save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.formats.files.csv_records import FORMULA, Records, Texts, read_records
from bot.formats.files.decode import quoted, split_lines
from bot.id3.examples import Flags, Ints
from bot.refusal import Refusal
from bot.text.wording import counted

SEPARATORS = ",;\t|"
# The rows that decide the separator and the header: more would see past a longer preamble, and cost time.
SAMPLE_ROWS = 60
# What a first column with no name is called. Row labels are often saved so.
UNNAMED = "(unnamed)"

SEPARATOR_HINT = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*[\r\n]*', re.IGNORECASE)
NUMBER = re.compile(r"-?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
REMARK = re.compile(r"(#+|\*+|//) |(notes?|sources?):", re.IGNORECASE)


@dataclass(frozen=True)
class Grid:
    """Cells are stripped, and every row is as wide as the header, whose names may repeat."""

    header: list[str]
    header_line: int
    # The different cells, and by row and column the index of each cell among them.
    texts: Texts
    cells: Ints
    # By row: the line of the file on which it starts, counted from 1.
    lines: Ints

    def __len__(self) -> int:
        return len(self.lines)

    def only(self, rows: Flags) -> "Grid":
        return replace(self, cells=self.cells[rows], lines=self.lines[rows])

    def column(self, at: int) -> tuple[list[str], Ints]:
        """Its different cells in the order first seen, and by row the index of that row's cell among them."""
        cells, rows = self.cells[:, at].astype(int), np.arange(len(self))
        index = np.empty(len(self.texts), int)
        index[cells] = len(self)
        np.minimum.at(index, cells, rows)
        different = cells[index[cells] == rows]
        index[different] = np.arange(len(different))
        return self.texts[different].tolist(), index[cells]


def read_grid(text: str, check_size: Callable[[int, int], None] | None = None) -> Grid:
    """`check_size` is told the lines and cells below the first line, before they are read."""
    source = split_lines(text)
    if hint := SEPARATOR_HINT.fullmatch(source[0]):
        separator, source[0] = hint[1], "\n"
    else:
        separator = _separator(source)
    if check_size:
        check_size(len(source) - 1, text.count(separator, len(source[0])) + len(source) - 1)
    records = read_records(source, separator)
    if not len(records):
        raise Refusal("The file has no header and no rows.")
    top = _header_at(records)
    return _grid_of(records, top, np.arange(top + 1, _notes_at(records, top)))


def write_grid(header: Sequence[str], rows: Iterable[Iterable[str]]) -> bytes:
    out, guarded = io.StringIO(newline=""), cache(_guarded)
    writer = csv.writer(out)
    writer.writerow(map(guarded, header))
    writer.writerows(map(guarded, row) for row in rows)
    text = out.getvalue()
    out.seek(0)
    if _separator(out) != ",":
        # So many cells hold another separator that a reader would take it for the real one.
        text = f"sep=,\r\n{text}"
    # Without a byte order mark, Excel garbles accents and takes a file that starts with ID for another
    # format. Other programs are better off without one.
    return text.encode("utf-8" if text.isascii() and not text.startswith("ID") else "utf-8-sig")


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell and FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def _separator(source: Iterable[str]) -> str:
    """The one that cuts the most rows into the same number of cells."""
    sample = list(islice((line for line in source if not line.isspace()), SAMPLE_ROWS))

    def fit(separator: str) -> tuple[int, int]:
        try:
            widths = Counter(map(len, csv.reader(sample, delimiter=separator, skipinitialspace=True)))
        except csv.Error:
            return 0, 1
        return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))

    return max(SEPARATORS, key=fit)


def _header_at(records: Records) -> int:
    """The first row that is not a title or a remark above the table."""
    sample = list(zip(records.widths[:SAMPLE_ROWS].tolist(), records.filled[:SAMPLE_ROWS], strict=True))
    widths = Counter(width for width, filled in sample if filled > 1)
    if not widths:
        return 0
    usual = max(widths, key=lambda width: (widths[width], width))
    fullest = max(filled for width, filled in sample if width == usual)
    doubtful = []
    for at, (width, filled) in enumerate(sample):
        row = records.row(at)
        unnamed_first = width == usual and not row[0] and all(row[1:])
        if filled >= fullest or unnamed_first:
            break
        if filled == 1 or row[0].startswith("#"):
            continue
        if filled * 2 > fullest and not records.after_gap[at + 1]:
            break
        doubtful.append(at)
    # A row of a few cells is a title only if a real header follows. If not, it is a header short of names.
    names = [name for name in row if name]
    is_header = len(set(names)) == len(names) and not any(map(NUMBER.fullmatch, names))
    return doubtful[-1] if doubtful and not is_header else at


def _notes_at(records: Records, top: int) -> int:
    """Where the notes under the table start. A last row that was merely cut short is not one."""
    end, apart = len(records), False
    if records.filled[top] == 1:
        return end
    short, lone = records.widths < records.filled[top], records.filled == 1
    for at in range(np.flatnonzero(~short & ~lone)[-1] + 1, len(records)):
        first = records.row(at)[0]
        apart = apart or records.after_gap[at]
        wordy = ":" in first or first.count(" ") >= 3
        is_note = REMARK.match(first) or sum((short[at], lone[at], apart, wordy)) >= 3
        end = min(end, at) if is_note else len(records)
    return end


def _grid_of(records: Records, top: int, body: Ints) -> Grid:
    """Without repeats of the header, remarks and empty columns."""
    names, header_line = records.row(top), int(records.lines[top])
    if not names[0] and records.cells[records.starts[body]].any():
        names[0] = UNNAMED
    named = [at for at, name in enumerate(names) if name]
    width = named[-1] + 1

    def ragged(at: int, advice: str) -> Refusal:
        return Refusal(
            f"Line {records.lines[at]} has {counted(records.widths[at], 'cell')}, "
            f"but the header on line {header_line} has {width}. {advice}"
        )

    short = records.widths[body] < width
    for at in body[short]:
        if records.filled[at] > 1 or not records.row(at)[0].startswith("#"):
            raise ragged(at, "An empty cell still needs its separator.")
    body = body[~short]
    windows = sliding_window_view(records.cells, width)
    cells = windows[records.starts[body]]
    repeats = (cells == windows[records.starts[top]]).all(axis=1)
    cells = cells if len(named) == width else cells[:, named]
    for at in body[np.count_nonzero(cells, axis=1) < records.filled[body]]:
        row = records.row(at)
        if any(row[len(names) :]):
            raise ragged(at, "Put quotes around a cell that holds the separator.")
        column = next(column for column, cell in enumerate(row) if cell and not names[column])
        raise Refusal(
            f"Line {records.lines[at]} has {quoted(row[column])} in column {column + 1}, "
            f"which has no name in the header on line {header_line}."
        )
    grid = Grid([names[at] for at in named], header_line, records.texts, cells, records.lines[body])
    return grid.only(~repeats) if repeats.any() else grid
