"""CSV as people and spreadsheets save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.formats.text import quoted, read_text, split_lines
from bot.refusal import Refusal

SEPARATORS = ",;\t|"
# The rows that decide the separator and the header: more would see past a longer preamble, and cost time.
SAMPLE_ROWS = 60
# What a first column with no name is called. Row labels are often saved so.
UNNAMED = "(unnamed)"

SEPARATOR_HINT = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*[\r\n]*', re.IGNORECASE)
NUMBER = re.compile(r"-?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
REMARK = re.compile(r"(#+|\*+|//) |(notes?|sources?):", re.IGNORECASE)
# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
FORMULA = re.compile(r"'*\s*[-+=@].", re.DOTALL)
GUARDED = re.compile(r"'\s*[-+=@]")


@dataclass(frozen=True)
class Grid:
    """Cells are stripped, and every row is as wide as the header, whose names may repeat."""

    header: list[str]
    rows: list[list[str]]
    # Per row: the line of the file on which it starts, counted from 1.
    lines: list[int]
    header_line: int = 1


def read_grid(data: bytes) -> Grid:
    return parse_grid(read_text(data))


def parse_grid(text: str) -> Grid:
    source = split_lines(text)
    if source and (hint := SEPARATOR_HINT.fullmatch(source[0])):
        separator, source[0] = hint[1], "\n"
    else:
        separator = _separator(source)
    rows, lines, after_gap = _records(source, separator)
    if not rows:
        raise Refusal("The file has no header and no rows.")
    if GUARDED.search(text):
        rows = [[c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in row] for row in rows]
    top = _header_at(rows[:SAMPLE_ROWS], lines, after_gap)
    end = _notes_at(rows, lines, after_gap, top)
    return _squared(rows[top], lines[top], rows[top + 1 : end], lines[top + 1 : end])


def write_grid(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    out = io.StringIO(newline="")
    writer = csv.writer(out)
    writer.writerow(map(_guarded, header))
    writer.writerows(map(_guarded, row) for row in rows)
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


def _records(source: list[str], separator: str) -> tuple[list[list[str]], list[int], set[int]]:
    """The rows that are not empty, their lines, and the lines that follow an empty row."""
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    rows, lines, after_gap = [], [], set()
    while (line := reader.line_num + 1) <= len(source):
        try:
            cells = next(reader)
        except csv.Error:
            cells = _loosely_quoted(source[line - 1], line, separator)
        row = list(map(str.strip, cells))
        if any(row):
            rows.append(row)
            lines.append(line)
        else:
            after_gap.add(reader.line_num + 1)
    return rows, lines, after_gap


def _loosely_quoted(text: str, line: int, separator: str) -> list[str]:
    """Text after a closing quote is harmless within one line. Across lines, it means swallowed rows."""
    try:
        cells = next(csv.reader([text.rstrip("\r\n") + "\n"], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise Refusal(f"Line {line} has a cell of over {csv.field_size_limit():,} characters.") from None
    if cells[-1].endswith("\n"):
        raise Refusal(f'Line {line} opens a quote (") that is not closed.')
    return cells


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _header_at(sample: list[list[str]], lines: list[int], after_gap: set[int]) -> int:
    """The first row that is not a title or a remark above the table."""
    widths = Counter(len(row) for row in sample if _filled(row) > 1)
    if not widths:
        return 0
    usual = max(widths, key=lambda width: (widths[width], width))
    fullest = max(_filled(row) for row in sample if len(row) == usual)
    doubtful = []
    for at, row in enumerate(sample):
        filled = _filled(row)
        unnamed_first = len(row) == usual and not row[0] and all(row[1:])
        if filled >= fullest or unnamed_first:
            break
        if filled == 1 or row[0].startswith("#"):
            continue
        if filled * 2 > fullest and not (at + 1 < len(lines) and lines[at + 1] in after_gap):
            break
        doubtful.append(at)
    # A row of a few cells is a title only if a real header follows. If not, it is a header short of names.
    names = [name for name in sample[at] if name]
    is_header = len(set(names)) == len(names) and not any(map(NUMBER.fullmatch, names))
    return doubtful[-1] if doubtful and not is_header else at


def _notes_at(rows: list[list[str]], lines: list[int], after_gap: set[int], top: int) -> int:
    """Where the notes under the table start. A last row that was merely cut short is not one."""
    width, start = _filled(rows[top]), len(rows)
    while width > 1 and start > top + 1 and (len(rows[start - 1]) < width or _filled(rows[start - 1]) == 1):
        start -= 1
    end, apart = len(rows), False
    for at in range(start, len(rows)):
        row = rows[at]
        apart = apart or lines[at] in after_gap
        wordy = ":" in row[0] or row[0].count(" ") >= 3
        is_note = REMARK.match(row[0]) or sum((len(row) < width, _filled(row) == 1, apart, wordy)) >= 3
        end = min(end, at) if is_note else len(rows)
    return end


def _squared(header: list[str], header_line: int, body: list[list[str]], body_lines: list[int]) -> Grid:
    """Without repeats of the header, remarks and empty columns."""
    if len(header) > 1 and not header[0] and any(row[0] for row in body):
        names = [UNNAMED, *header[1:]]
    else:
        names = header
    named = [at for at, name in enumerate(names) if name]
    width = named[-1] + 1
    rows, lines = [], []
    for row, line in zip(body, body_lines, strict=True):
        if row == header:
            continue
        if len(row) != len(named) or len(named) != width:
            if row[0].startswith("#") and _filled(row) == 1 and len(row) < width:
                continue
            if len(row) < width or any(row[len(header) :]):
                raise Refusal(_ragged(len(row), line, width, header_line))
            kept = [row[at] for at in named]
            if _filled(kept) != _filled(row):
                at = next(at for at, cell in enumerate(row) if cell and not names[at])
                raise Refusal(
                    f"Line {line} has {quoted(row[at])} in column {at + 1}, "
                    f"which has no name in the header on line {header_line}."
                )
            row = kept
        rows.append(row)
        lines.append(line)
    return Grid([names[at] for at in named], rows, lines, header_line)


def _ragged(cells: int, line: int, width: int, header_line: int) -> str:
    advice = (
        "Put quotes around a cell that holds the separator."
        if cells > width
        else "An empty cell still needs its separator."
    )
    return (
        f"Line {line} has {cells} {'cell' if cells == 1 else 'cells'}, "
        f"but the header on line {header_line} has {width}. {advice}"
    )
