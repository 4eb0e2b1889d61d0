"""What the cells of one column mean: categories, measurements, gaps, or names that tell nothing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from bot.entropy import Reals
from bot.formats.files.csv_table import Grid
from bot.formats.files.decode import quoted
from bot.id3.examples import MISSING, Attribute, Flags, Ints
from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.fold import folded
from bot.text.yes_no import NO, YES

GAPS = ("", "?")
# These are gaps only among numbers. Elsewhere None or NA may well be a value.
NUMBER_GAPS = {*GAPS, "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "-", "--", "–", "—", "."}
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
# A number and the word or sign after it. The th of 4th is no unit.
WITH_UNIT = re.compile(r"(.{0,30}?\d) ?(?!th$)((?:°|[^\W\d_])(?:[^\W\d_]|[ /°.]){0,15})")
SYMBOLS = re.compile(r"[$€£¥₹%]|(?<=\d)[ '’](?=\d{3}\b)")
# A line that is no number, if the decimal mark is the first of these and the second separates thousands.
NO_NUMBER = r"(?m)^(?! *[-+]?(?:\d+{0}?\d*|[1-9]\d?\d?(?:{1}\d\d\d)+(?:{0}\d*)?|{0}\d+)(?:e[-+]?\d+)? *$).*"


def key_of(text: str) -> str:
    """What all spellings of a name or a value share. Case, spacing and a closing full stop do not count."""
    text = folded(text)
    return text.removesuffix(".") if text[-2:-1].isalpha() else text


def numbers_in(texts: Sequence[str], decimal_comma: bool = False) -> Reals:
    """NaN for a text that is no number. They are joined into lines, as one regex call is much the fastest."""
    mark, thousands = ",." if decimal_comma else ".,"
    lines = unicodedata.normalize("NFKC", "\0".join(texts)).lower().replace("\n", " ").replace("\0", "\n")
    lines = SYMBOLS.sub("", lines).replace("−", "-")
    lines = re.sub(NO_NUMBER.format(re.escape(mark), re.escape(thousands)), "nan", lines)
    values = np.array(lines.replace(thousands, "").replace(mark, ".").split()[: len(texts)], float)
    return np.where(np.isinf(values), np.nan, values)


def number(text: str, decimal_comma: bool = False) -> float | None:
    return None if np.isnan(value := numbers_in([text], decimal_comma)[0]) else float(value)


def without_unit(text: str, unit: str) -> str:
    """The number alone, if that is its unit. A year and years are the same one."""
    match = WITH_UNIT.fullmatch(plain(text)) if unit else None
    return match[1] if match and _singular(match[2]) == _singular(unit) else text


def a_number(unit: str) -> str:
    return f"a number in {unit}" if unit else "a number"


def _singular(unit: str) -> str:
    return re.sub(r"(?<=..)s$", "", key_of(unit))


def _unit_of(texts: list[str]) -> str:
    """The unit that follows most of these, if they are numbers."""
    sample = [plain(text) for text in texts[:SAMPLE] if text.casefold() not in NUMBER_GAPS]
    matches = list(filter(None, map(WITH_UNIT.fullmatch, sample)))
    units = [match[2] for match in compress(matches, _are_numbers([match[1] for match in matches]))]
    counts = Counter(map(_singular, units))
    return next((unit for unit in units if counts[_singular(unit)] * 2 > len(sample)), "")


def _are_numbers(texts: Sequence[str]) -> Flags:
    return ~np.isnan(np.fmin(numbers_in(texts), numbers_in(texts, decimal_comma=True)))


def spellings(values: Iterable[str]) -> dict[str | float, int]:
    """Each way to write one of these categories, with its code. Look it up with `code_of`."""
    codes: dict[str | float, int] = {key_of(value): code for code, value in enumerate(values)}
    for text, code in list(codes.items()):
        if (value := number(str(text))) is not None:
            codes.setdefault(value, code)
        for words, digit in ((YES, 1.0), (NO, 0.0)):
            if text in words and len(set(codes.values())) <= 2:
                codes.setdefault(digit, code)
                codes.update({word: code for word in words if word not in codes})
    return codes


def code_of(text: str, codes: dict[str | float, int]) -> int | None:
    for key in (key_of(text), number(text), number(text, decimal_comma=True)):
        if key is not None and key in codes:
            return codes[key]
    return None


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

    @staticmethod
    def of(grid: Grid, at: int, unit: str | None = None) -> "Column":
        texts, indexes = grid.column(at)
        unit = _unit_of(texts) if unit is None else unit
        return Column(plain(grid.header[at]), texts, indexes, grid.lines, unit)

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
        point, comma = numbers_in(self._without_units), numbers_in(self._without_units, decimal_comma=True)
        neither = np.flatnonzero(np.isnan(point) & np.isnan(comma))
        return point, comma, [self.texts[at] for at in neither if key_of(self.texts[at]) not in NUMBER_GAPS]

    def numbers(self) -> Reals:
        """Each text as a number, or NaN for a gap."""
        point, comma, words = self.readings
        if words:
            raise Refusal(
                f"Line {self.line_of(words[0])} has {quoted(words[0])} under {quoted(self.name)}, "
                f"where {a_number(self.unit)} belongs. Correct it, or write ? if it is not known."
            )
        only_point, only_comma = np.isnan(comma) & ~np.isnan(point), np.isnan(point) & ~np.isnan(comma)
        doubtful = np.flatnonzero(np.abs(point - comma) > 0)
        # A point is a decimal point, unless 1.234 stands among the likes of 950.
        suspect = "," in "".join(self.texts) or (point[point == comma] >= 100).any()
        if len(doubtful) and suspect and only_point.any() == only_comma.any():
            text = self.texts[doubtful[0]]
            raise Refusal(
                f"Line {self.line_of(text)} has {quoted(text)} under {quoted(self.name)}, which could be "
                f"{point[doubtful[0]]:g} or {comma[doubtful[0]]:g}. Save the column without thousands "
                "separators, or give that number one more decimal."
            )
        likely, other = (comma, point) if only_comma.any() else (point, comma)
        return np.where(np.isnan(likely), other, likely)

    @cached_property
    def holds_numbers(self) -> bool:
        """Every cell is a number or a gap, or so many are that the others must be slips."""
        sample = self._without_units[:: len(self.texts) // SAMPLE + 1]
        if len(self.texts) > SAMPLE and not _are_numbers(sample).any():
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

    def categories(self, tidy: bool = True) -> tuple[Attribute, Ints]:
        """The attribute and each row's code. A category is shown as it was first spelled.

        They come as first seen, except that `tidy` puts numbers in order and yes before no.
        """
        keys: list[str | float | None] = [None if key in GAPS else key for key in map(key_of, self.texts)]
        if set(keys) <= {None, *YES, *NO}:
            keys = [key and ("yes" if key in YES else "no") for key in keys]
        elif self.holds_numbers and not self.readings[2]:
            # Among codes such as 1, 2 and None, the None is one more code.
            keys = [
                (key if key == "none" else None) if np.isnan(value) else value
                for key, value in zip(keys, self.numbers().tolist(), strict=True)
            ]
        shown: dict[str | float, str] = {}
        for key, text in zip(keys, self.texts, strict=True):
            if key is not None:
                shown.setdefault(key, plain(text))
        order = list(shown)
        if tidy and order == ["no", "yes"]:
            order.reverse()
        elif tidy:
            order.sort(key=lambda key: key if isinstance(key, float) else -np.inf)
        code = {key: index for index, key in enumerate(order)}
        codes = np.array([MISSING if key is None else code[key] for key in keys], np.int32)
        return Attribute(self.name, tuple(shown[key] for key in order)), codes[self.indexes]
