"""The rows of a table, and how a text is cut into them. Each cell is an index into a list of texts."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.formats.files.decode import split_lines
from bot.id3.examples import Flags, Ints
from bot.refusal import Refusal

if TYPE_CHECKING:
    from _csv import Reader

Texts = NDArray[np.object_]

# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
FORMULA = re.compile(r"'*\s*[-+=@].", re.DOTALL)

SEPARATORS = ",;\t|"
# The rows that decide the separator and the header: more would see past a longer preamble, and cost time.
SAMPLE_ROWS = 60
SEPARATOR_HINT = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*[\r\n]*', re.IGNORECASE)
# A line drawn across a table, as under a Markdown header, or the fence of a code block around it.
RULE = re.compile(r"(?=[-=+|:\s]*(---|===))[-=+|:\s]+|```\w*\s*")
# Markdown allows one hyphen a column. Anywhere but under the header, that would be a row of minus signs.
SHORT_RULE = re.compile(r"\|?( *:?-+:? *\|)+[-: ]*\s*")
# What stands between columns that were lined up by hand: tabs, two spaces or more, or any space.
PADDINGS = (r" *\t\s*", r"\s*\t\s*|\s{2,}", r"\s+")

# Told the numbers of rows and cells before they are read, so that it can refuse too many.
SizeCheck = Callable[[int, int], None]


class Dialect(NamedTuple):
    separator: str = ","
    quote: str = '"'
    # One of PADDINGS, which is replaced by the separator before a line is read.
    padding: str = ""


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


def records_of(rows: Iterable[tuple[int, list[str]]], tidy: Callable[[str], str] = str.strip) -> Records:
    """From each row's line number and cells. `tidy` is called once for each different cell."""
    widths, lines = list[int](), list[int]()

    def counted() -> Iterator[list[str]]:
        for line, row in rows:
            widths.append(len(row) or 1)
            lines.append(line)
            yield row or [""]

    indexes = _numbering()
    cells = np.fromiter(map(indexes.__getitem__, chain.from_iterable(counted())), np.int32)
    if not cells.size or not any(texts := list(map(tidy, indexes))):
        raise Refusal("The file has no header and no rows.")
    if texts != list(indexes):
        indexes = _numbering()
        cells = np.fromiter(map(indexes.__getitem__, texts), np.int32)[cells]

    starts = np.cumsum(widths) - widths
    filled = np.add.reduceat(cells > 0, starts, dtype=np.int32)
    by_record = starts, np.array(widths), filled, np.array(lines), np.append(False, filled[:-1] == 0)
    return Records(np.array(list(indexes), object), cells, *(each[filled > 0] for each in by_record))


def read_records(text: str, check_size: SizeCheck | None = None) -> tuple[Records, Dialect]:
    source = split_lines(text)
    if check_size:
        check_size(len(source) - 1, 0)
    if hint := SEPARATOR_HINT.fullmatch(source[0]):
        dialect, source[0] = Dialect(hint[1]), "\n"
    else:
        source = ["\n" if RULE.fullmatch(line) else line for line in source]
        if len(source) > 1 and SHORT_RULE.fullmatch(source[1]):
            source[1] = "\n"
        dialect = dialect_of(source)
    source = list(_unpadded(source, dialect))
    if check_size:
        check_size(0, sum(line.count(dialect.separator) + 1 for line in source[1:]))
    return records_of(_rows(source, dialect), _unguarded), dialect


def dialect_of(source: Iterable[str]) -> Dialect:
    """The separator that cuts the most rows into the same number of cells, and the quotation mark."""
    sample = list(islice((line for line in source if line.strip() and line[:2] != "# "), SAMPLE_ROWS))
    single_quoted = sum(bool(re.search(r"(^|[\s,;|])'[^']*'([\s,;|]|$)", line)) for line in sample)
    quote = "'" if single_quoted * 2 > len(sample) and '"' not in "".join(sample) else '"'

    def fit(dialect: Dialect) -> tuple[int, int]:
        """How many rows have the commonest width above one, and that width."""
        try:
            widths = [len(row) for row in _reader(_unpadded(sample, dialect), dialect)]
        except csv.Error:
            return 0, 1
        best = max(((rows, width) for width, rows in Counter(widths).items() if width > 1), default=(0, 0))
        # Any prose can be cut at its spaces, so all lines but one must fit, or all if they have two cells.
        misfits = len(widths) - best[0]
        if dialect.padding and (misfits > (best[1] > 2) or 1 in widths[:1]):
            return 0, 0
        return best

    best = max((Dialect(separator, quote) for separator in SEPARATORS), key=fit)
    # In "a, b, c" the spaces fit as well as the commas do.
    if sum(bool(re.search("[,;|]\\s", line.strip())) for line in sample) * 2 > len(sample):
        return best
    padded = (Dialect("\t", quote, padding) for padding in PADDINGS)
    return max((best, *padded), key=lambda dialect: fit(dialect)[0])


def _unpadded(lines: Iterable[str], dialect: Dialect) -> Iterable[str]:
    if not dialect.padding:
        return lines
    pieces = re.compile(f"({dialect.quote}[^{dialect.quote}]*{dialect.quote})|{dialect.padding}")
    return (pieces.sub(lambda piece: piece[1] or dialect.separator, line.strip()) + "\n" for line in lines)


def _reader(lines: Iterable[str], dialect: Dialect, strict: bool = False) -> "Reader":
    separator, quote, _ = dialect
    return csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict)


def _rows(source: list[str], dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    reader = _reader(source, dialect, strict=True)
    while (done := reader.line_num) < len(source):
        try:
            yield done + 1, next(reader)
        except csv.Error:
            yield done + 1, _loosely_quoted(source[done], done + 1, dialect)


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


def _numbering() -> dict[str, int]:
    """Gives each new text the next number."""
    return defaultdict(count(1).__next__, {"": 0})


def _loosely_quoted(text: str, line: int, dialect: Dialect) -> list[str]:
    """Text after a closing quote is harmless within one line. Across lines, it means swallowed rows."""
    try:
        cells = next(_reader([text.rstrip("\r\n") + "\n"], dialect))
    except csv.Error:
        raise Refusal(f"Line {line} has a cell of over {csv.field_size_limit():,} characters.") from None
    if cells[-1].endswith("\n"):
        raise Refusal(f"Line {line} opens a quote ({dialect.quote}) that is not closed.")
    return cells
