"""What the cells of one column mean: categories, measurements, gaps, or names that tell nothing."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.entropy import Reals
from bot.formats.files.csv_table import Grid
from bot.formats.files.decode import quoted
from bot.formats.id3.values import (
    GAPS,
    NUMBER_GAPS,
    a_number,
    are_numbers,
    is_ambiguous,
    key_of,
    numbers_in,
    range_order,
    unit_of,
    value_key,
    without_unit,
)
from bot.id3.examples import MISSING, Attribute, Flags, Ints
from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.wording import listed
from bot.text.yes_no import yes_or_no

# Whole numbers are codes for categories if they lie this close together, as 1, 2, 3 or a count of legs do.
CODE_RANGE = 9
# A column is taken for names or ids when this share of its cells differ, given enough rows to tell.
UNIQUE_SHARE, ENOUGH_ROWS = 0.9, 6
# Past this many different values, half of them being different is enough, and a few words among
# numbers are slips and not categories.
MANY = 20
# The different cells that are looked at for a unit, or for dates.
SAMPLE = 100

ID_NAME = re.compile(
    r"(.*[ _.-])?(id|uuid|key|name|timestamp)|(?-i:.*[a-z]I[dD])"
    r"|no\.?|nr\.?|#|index|row|example|case|\(unnamed\)|unnamed: 0",
    re.IGNORECASE,
)
# A date, a time of day, or both, in any order of day, month and year.
DATE = re.compile(
    r"(\d{1,4}([-/.])(\d\d?|[a-z]{3})\2\d{1,4}|(\d\d? [a-z]{3,9}\.?|[a-z]{3,9}\.? \d\d?,?) \d{4}|(?=\d\d?:))"
    r"(,? ?t?\d\d?:\d\d.{0,24})?",
    re.IGNORECASE,
)
DECIMAL = re.compile(r"-?\d+\.(\d\d?|\d{4,})")
# What spreadsheets make of a range such as 10-30: 30-Oct, Oct-30, 2026-10-30, 10/30/2026 or 30.10.2026.
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
RANGE_AS_DATE = re.compile(
    rf"\d\d?[-. ]+{MONTH}|{MONTH}[-. ]+\d\d?|\d{{4}}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{{4}}", re.IGNORECASE
)


def decimal_mark(grid: Grid) -> str:
    """The one that the table's numbers show, as 17,8 shows a comma. Empty if they show neither, or both."""
    sample = grid.texts[np.unique(grid.cells[:SAMPLE])].tolist()
    point, comma = (~np.isnan(numbers_in(sample, mark)) for mark in (False, True))
    marks = "." * bool((point & ~comma).any()) + "," * bool((comma & ~point).any())
    return marks if len(marks) == 1 else "." * grid.decimal_point


def _measured(numbers: Reals) -> bool:
    return bool((numbers % 1 > 0).any() or np.nanmax(numbers) - np.nanmin(numbers) > CODE_RANGE)


@dataclass(frozen=True)
class Column:
    name: str
    # Its different cells in the order first seen, and by row the index of that row's cell among them.
    texts: list[str]
    indexes: Ints
    lines: Ints
    unit: str
    # The decimal mark of the rest of the table, if it has one.
    mark: str

    @staticmethod
    def of(grid: Grid, at: int, mark: str = "", unit: str | None = None) -> "Column":
        texts, indexes = grid.column(at)
        unit = unit_of(texts[:SAMPLE]) if unit is None else unit
        return Column(plain(grid.header[at]), texts, indexes, grid.lines, unit, mark)

    @cached_property
    def _without_units(self) -> list[str]:
        return [without_unit(text, self.unit) for text in self.texts] if self.unit else self.texts

    @cached_property
    def known(self) -> Flags:
        """By row: whether it has a value."""
        return ~np.isin(self.indexes, [self.texts.index(gap) for gap in GAPS if gap in self.texts])

    def line_of(self, text: str) -> int:
        return int(self.lines[(self.indexes == self.texts.index(text)).argmax()])

    @cached_property
    def readings(self) -> tuple[Reals, Reals, list[str]]:
        """Each text as a number with a decimal point and with a decimal comma, and those that are words."""
        texts = self._without_units
        point = numbers_in(texts)
        # One number such as 0.25 settles the mark, which saves reading a long column a second time.
        settled = "," not in "".join(texts) and any(map(DECIMAL.fullmatch, texts[:SAMPLE]))
        comma = np.full(len(texts), np.nan) if settled else numbers_in(texts, decimal_comma=True)
        neither = np.flatnonzero(np.isnan(point) & np.isnan(comma))
        return point, comma, [self.texts[at] for at in neither if key_of(self.texts[at]) not in NUMBER_GAPS]

    def numbers(self, large: bool = False) -> Reals:
        """Each text as a number, or NaN for a gap. `large` says that hundreds or more are to be expected."""
        point, comma, words = self.readings
        if words:
            raise Refusal(
                f"Line {self.line_of(words[0])} has {quoted(words[0])} under {quoted(self.name)}, "
                f"where {a_number(self.unit)} belongs. Correct it, or write ? if it is not known."
            )
        only_point, only_comma = np.isnan(comma) & ~np.isnan(point), np.isnan(point) & ~np.isnan(comma)
        mark = self.mark if only_point.any() == only_comma.any() else "." if only_point.any() else ","
        if not mark and len(doubtful := np.flatnonzero(np.abs(point - comma) > 0)):
            text = self.texts[doubtful[0]]
            if is_ambiguous(text, large or bool((point[point == comma] >= 100).any())):
                raise Refusal(
                    f"Line {self.line_of(text)} has {quoted(text)} under {quoted(self.name)}, which could be "
                    f"{point[doubtful[0]]:g} or {comma[doubtful[0]]:g}. Save the column without thousands "
                    "separators, or give that number one more decimal."
                )
        likely, other = (comma, point) if mark == "," else (point, comma)
        return np.where(np.isnan(likely), other, likely)

    @cached_property
    def holds_numbers(self) -> bool:
        """Every cell is a number or a gap, or so many are that the others must be slips."""
        sample = self._without_units[:: len(self.texts) // SAMPLE + 1]
        if len(self.texts) > SAMPLE and not are_numbers(sample).any():
            return False
        point, comma, words = self.readings
        values = np.fmin(point, comma)
        read = ~np.isnan(values)
        if not words:
            # One number beside None or NA is a pair of categories.
            return bool(read.sum() > 1)
        wordy = np.fromiter(map(set(words).__contains__, self.texts), bool)[self.indexes]
        varied = read.sum() > MANY or (read.sum() > 4 * len(words) and _measured(values))
        return bool(varied and read[self.indexes].sum() >= 4 * wordy.sum())

    def holds_measurements(self) -> bool:
        return self.holds_numbers and _measured(self.numbers())

    def holds_dates(self) -> bool:
        """Too many to be categories. A branch for each would fit the examples, and no later case."""
        sample = [plain(text) for text in self.texts[:SAMPLE] if text.casefold() not in NUMBER_GAPS]
        return len(sample) > CODE_RANGE + 1 and all(map(DATE.fullmatch, sample))

    def holds_ids(self, first: bool) -> bool:
        """Whether the cells name the rows. Such a column has the highest gain and predicts nothing."""
        named = bool(ID_NAME.fullmatch(self.name))
        if self.holds_numbers and not (named and self.readings[2]):
            numbers = self.numbers()[self.indexes]
            if (numbers % 1 > 0).any() or len(self.texts) < UNIQUE_SHARE * len(numbers):
                return False
            counts_rows = bool((np.diff(numbers) == 1).all()) and numbers[0] in (0, 1)
            shuffled = len(numbers) > MANY and bool((np.diff(np.sort(numbers)) == 1).all())
            return named or (first and len(numbers) >= ENOUGH_ROWS and (counts_rows or shuffled))
        cells, distinct = int(self.known.sum()), len(set(map(str.casefold, self.texts)) - set(GAPS))
        if distinct >= UNIQUE_SHARE * cells:
            return cells >= (2 if named else ENOUGH_ROWS)
        return distinct > MANY and distinct > cells / 2

    def measurements(self) -> tuple[Attribute, Ints, Reals]:
        """The attribute, each row's code, and the scale of numbers that the codes stand for."""
        numbers = self.numbers()
        scale = np.unique(numbers[~np.isnan(numbers)])
        codes = np.where(np.isnan(numbers), MISSING, scale.searchsorted(numbers))
        return Attribute(self.name, unit=self.unit), codes[self.indexes], scale

    @cached_property
    def _keys(self) -> list[str | float | None]:
        """By text: what it has in common with other spellings of its category. None for a gap."""
        words = [None if key in GAPS else key for key in map(value_key, self.texts)]
        different = set(filter(None, words))
        if truth := yes_or_no(different):
            return [word and ("yes" if truth[word] else "no") for word in words]
        if self.holds_numbers and not self.readings[2]:
            # Among codes such as 1, 2 and None, the None is one more code.
            pairs = zip(words, self.numbers().tolist(), strict=True)
            return [(word if word == "none" else None) if np.isnan(value) else value for word, value in pairs]
        if len(different) == 1 and len(min(different)) <= 2:
            # Genes, such as AA, Aa and aa, differ only in letter case.
            return [word and plain(text) for word, text in zip(words, self.texts, strict=True)]
        return [*words]

    def categories(self, tidy: bool = True) -> tuple[Attribute, Ints]:
        """The attribute and each row's code. A category is shown as it was first spelled.

        They come as first seen, except that `tidy` puts numbers and ranges in order, and yes before no.
        """
        shown: dict[str | float, str] = {}
        for key, text in zip(self._keys, self.texts, strict=True):
            if key is not None:
                shown.setdefault(key, plain(text))
        order = list(shown)
        if tidy and order == ["no", "yes"]:
            order.reverse()
        elif tidy:
            ranks = {key: (key, 0) if isinstance(key, float) else range_order(shown[key]) for key in order}
            if all(rank or key == "none" for key, rank in ranks.items()):
                order.sort(key=lambda key: ranks[key] or (-np.inf, 0))
        code = {key: index for index, key in enumerate(order)}
        codes = np.array([MISSING if key is None else code[key] for key in self._keys], np.int32)
        return Attribute(self.name, tuple(shown[key] for key in order)), codes[self.indexes]

    def doubts(self) -> list[str]:
        """Notes on categories that may not be what was meant."""
        notes = []
        dates = [text for text in self.texts if RANGE_AS_DATE.fullmatch(text)]
        if dates and any(re.match(r"\d+ ?[-–] ?\d+$|[<>]=? ?\d", text) for text in self.texts):
            notes.append(
                f"Line {self.line_of(dates[0])} has {quoted(dates[0])} among the ranges of {self.name}. "
                "A spreadsheet makes such a date of a range like 10-30. Format it as text, and retype it."
            )
        spelt: dict[str | float | None, set[str]] = {}
        for key, text in zip(self._keys, self.texts, strict=True):
            spelt.setdefault(key, set()).add(text)
        for key, texts in spelt.items():
            # In a word, letter case is a slip. In a code of a letter or two it may be the difference.
            if isinstance(key, str) and len(texts) > 1 and len(key) <= 2 and key != "no":
                alike = listed(sorted(texts), "and")
                return [*notes, f"Took {alike} as one value of {self.name}. If they differ, rename them."]
        return notes
