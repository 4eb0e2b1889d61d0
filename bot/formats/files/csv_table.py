"""A table as people and spreadsheets save it: finding the header and the rows. Also writes CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.formats.files.csv_records import (
    FORMULA,
    SAMPLE_ROWS,
    SEPARATORS,
    Dialect,
    Records,
    SizeCheck,
    Texts,
    dialect_of,
    read_records,
)
from bot.formats.files.decode import quoted
from bot.id3.examples import Flags, Ints
from bot.refusal import Refusal
from bot.text.wording import counted

# What a first column with no name is called. Row labels are often saved so.
UNNAMED = "(unnamed)"

NUMBER = re.compile(r"-?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
REMARK = re.compile(r"(#+|\*+|//) |(notes?|sources?):", re.IGNORECASE)


class BadHeader(Refusal):
    """The rows could be read, if their columns were named some other way."""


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
    # What was skipped, where that may surprise.
    notes: tuple[str, ...] = ()
    # The format suggests that 1,234 is over a thousand and 1.234 is not.
    decimal_point: bool = False
    # By column, where the format declares it: whether it holds numbers.
    numeric: Mapping[int, bool] = field(default_factory=dict)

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


def read_grid(text: str, check_size: SizeCheck | None = None, header: bool = True) -> Grid:
    records, dialect = read_records(text, check_size)
    return replace(find_grid(records, header), decimal_point=dialect.separator == ",")


def find_grid(records: Records, header: bool = True) -> Grid:
    """Without titles and footnotes. If there is no header, the columns are Column1, Column2 and so on."""
    top = _header_at(records) if header else _first_row_at(records)
    end = _notes_at(records, top)
    names = records.row(top) if header else _numbered(records, np.arange(top, end))
    grid = grid_under(names, records, top, np.arange(top + header, end))
    skipped = [*range(0 if header else top), *range(end, len(records))]
    if unmarked := [at for at in skipped if not REMARK.match(records.row(at)[0])]:
        line, text = records.lines[unmarked[0]], quoted(" ".join(records.row(unmarked[0])))
        note = f"Skipped {counted(len(unmarked), 'line')} outside the table, from line {line}: {text}."
        return replace(grid, notes=(note,))
    return grid


def write_grid(header: Sequence[str], rows: Iterable[Iterable[str]]) -> bytes:
    out, guarded = io.StringIO(newline=""), cache(_guarded)
    writer = csv.writer(out)
    writer.writerow(map(guarded, header))
    writer.writerows(map(guarded, row) for row in rows)
    text = out.getvalue()
    out.seek(0)
    if dialect_of(out) != Dialect():
        # So many cells hold another separator or quote that a reader would take it for the real one.
        text = f"sep=,\r\n{text}"
    # Without a byte order mark, Excel garbles accents and takes a file that starts with ID for another
    # format. Other programs are better off without one.
    return text.encode("utf-8" if text.isascii() and not text.startswith("ID") else "utf-8-sig")


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell and FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def _first_row_at(records: Records) -> int:
    widths, filled = records.widths[:SAMPLE_ROWS], records.filled[:SAMPLE_ROWS]
    return int(((widths == np.bincount(widths).argmax()) & (filled >= min(2, filled.max()))).argmax())


def _numbered(records: Records, body: Ints) -> list[str]:
    """Empty columns at the edges get no name, which leaves them out."""
    width, starts = int(records.widths[body[0]]), records.starts[body]
    rows = sliding_window_view(records.cells, width)[starts[records.widths[body] >= width]]
    first, last = np.flatnonzero(rows.any(axis=0))[[0, -1]]
    return [f"Column{at - first + 1}" if first <= at <= last else "" for at in range(width)]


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
        is_row = not apart and _other_separator(records.row(at), records.filled[top])
        is_note = REMARK.match(first) or (sum((short[at], lone[at], apart, wordy)) >= 3 and not is_row)
        end = min(end, at) if is_note else len(records)
    return end


def _other_separator(row: list[str], width: int) -> bool:
    """Whether the row would be as wide as the others, if it were cut at another separator."""
    return any(separator in row[0] and "".join(row).count(separator) == width - 1 for separator in SEPARATORS)


def grid_under(names: list[str], records: Records, top: int, body: Ints) -> Grid:
    """The records of the body, without remarks, empty columns and repeats of the header."""
    header_line = int(records.lines[top])
    if not names[0] and records.cells[records.starts[body]].any():
        names[0] = UNNAMED
    named = [at for at, name in enumerate(names) if name]
    width = named[-1] + 1

    def ragged(at: int, advice: str) -> Refusal:
        return Refusal(
            f"Line {records.lines[at]} has {counted(records.widths[at], 'cell')}, "
            f"but line {header_line} has {width}. {advice}"
        )

    if len(body) > 1 and np.ptp(records.widths[body]) == 0:
        found = min(int(records.widths[body[0]]), max(int(records.filled[body].min()), width))
        if found != width:
            raise BadHeader(
                f"Line {header_line} names {counted(width, 'column')}, but the rows have {found}."
            )

    short = records.widths[body] < width
    for at in body[short]:
        if _other_separator(records.row(at), len(named)):
            raise ragged(at, "It has another separator than the other lines.")
        if records.filled[at] > 1 or not records.row(at)[0].startswith("#"):
            raise ragged(at, "An empty cell still needs its separator.")
    body = body[~short]
    windows = sliding_window_view(records.cells, width)
    cells = windows[records.starts[body]]
    repeats = (cells == windows[records.starts[top]]).all(axis=1) & (top not in body[:1])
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
