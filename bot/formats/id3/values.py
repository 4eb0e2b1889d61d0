"""Single values as people write them: numbers with their marks and units, and spellings of a category."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Flags
from bot.text.clean import plain
from bot.text.fold import folded
from bot.text.yes_no import NO, YES, yes_or_no

GAPS = ("", "?")
# These are gaps only among numbers. Elsewhere None or NA may well be a value.
NUMBER_GAPS = {*GAPS, "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "-", "--", "–", "—", "."}
# A number and the word or sign after it. The th of 4th is no unit.
WITH_UNIT = re.compile(r"(.{0,30}?\d) ?(?!th$)((?:°|[^\W\d_])(?:[^\W\d_]|[ /°.]){0,15})")
CURRENCY = re.compile("[$€£¥₹]")
SYMBOLS = re.compile(rf"{CURRENCY.pattern}|%|[ '’](?<=\d.)(?=\d{{3}}\b)")
# Accountants write -5 as (5) or 5-.
NEGATIVE = re.compile(r"(?m)^ *(?:\( *([\d.,]++) *\)|([\d.,]++) *-) *$")
# A line that is no number, if the decimal mark is the first of these and the second separates thousands.
NO_NUMBER = r"(?m)^(?! *[-+]?(?:\d++{0}?\d*|[1-9]\d?\d?(?:{1}\d\d\d)+(?:{0}\d*)?|{0}\d+)(?:e[-+]?\d+)? *$).*"
# What comes before the first number of a range, as in "<=30", "over 60" or "$10-$20".
RANGE_START = re.compile(
    r"(?:(?P<below>[<≤]=?|under|below|up to|less than)|(?P<above>[>≥]=?|over|above|more than))?"
    r" ?[$€£¥₹]?(?P<number>-?\d+(?:[.,]\d+)*)"
)


def key_of(text: str) -> str:
    """What all spellings of a name or a value share. Case, spacing and a closing full stop do not count."""
    text = folded(text)
    return text.removesuffix(".") if text[-2:-1].isalpha() else text


def value_key(text: str) -> str:
    """For a category, nor do quotation marks around it, or the kind of dash: "‘0 – 10’" is "0-10"."""
    key = key_of(text)
    if len(key) > 2 and key[0] in "'\"‘“" and key[-1] in "'\"’”":
        key = key[1:-1].strip()
    return key if key.isalnum() else re.sub(r" ?[-‐–—−] ?", "-", re.sub(r"(?<=[<>=≤≥]) ", "", key))


def numbers_in(texts: Sequence[str], decimal_comma: bool = False) -> Reals:
    """NaN for a text that is no number. They are joined into lines, as one regex call is much the fastest."""
    mark, thousands = ",." if decimal_comma else ".,"
    lines = unicodedata.normalize("NFKC", "\0".join(texts)).lower().replace("\n", " ").replace("\0", "\n")
    lines = SYMBOLS.sub("", lines).replace("−", "-")
    if ")" in lines or "-\n" in f"{lines}\n":
        lines = NEGATIVE.sub(r"-\1\2", lines)
    lines = re.sub(NO_NUMBER.format(re.escape(mark), re.escape(thousands)), "nan", lines)
    values = np.array(lines.replace(thousands, "").replace(mark, ".").split()[: len(texts)], float)
    return np.where(np.isinf(values), np.nan, values)


def number(text: str, decimal_comma: bool = False) -> float | None:
    return None if np.isnan(value := numbers_in([text], decimal_comma)[0]) else float(value)


def is_ambiguous(text: str, among_hundreds: bool) -> bool:
    """For a number that either mark fits. $21,000 is thousands, and 1.234 a decimal except beside 950."""
    return not CURRENCY.search(text) if "," in text else among_hundreds


def without_unit(text: str, unit: str) -> str:
    """The number alone, if that is its unit. A year and years are the same one."""
    match = WITH_UNIT.fullmatch(plain(text)) if unit else None
    return match[1] if match and _singular(match[2]) == _singular(unit) else text


def a_number(unit: str) -> str:
    return f"a number in {unit}" if unit else "a number"


def _singular(unit: str) -> str:
    return re.sub(r"(?<=..)s$", "", key_of(unit))


def unit_of(sample: Sequence[str]) -> str:
    """The unit that follows most of these, if they are numbers."""
    sample = [plain(text) for text in sample if text.casefold() not in NUMBER_GAPS]
    matches = list(filter(None, map(WITH_UNIT.fullmatch, sample)))
    units = [match[2] for match in compress(matches, are_numbers([match[1] for match in matches]))]
    counts = Counter(map(_singular, units))
    return next((unit for unit in units if counts[_singular(unit)] * 2 > len(sample)), "")


def are_numbers(texts: Sequence[str]) -> Flags:
    return ~np.isnan(np.fmin(numbers_in(texts), numbers_in(texts, decimal_comma=True)))


def range_order(text: str) -> tuple[float, int] | None:
    """A key that sorts "<10", "10-30", "30" and ">30" in that order. None if there is no number to go by."""
    if not (match := RANGE_START.match(value_key(text))):
        return None
    start = number(match["number"])
    start = number(match["number"], decimal_comma=True) if start is None else start
    return None if start is None else (start, bool(match["above"]) - bool(match["below"]))


def spellings(values: Sequence[str]) -> dict[str | float, int]:
    """Each way to write one of these categories, with its code. Look it up with `code_of`."""
    keys = list(map(value_key, values))
    codes: dict[str | float, int] = {}
    for key, truth in yes_or_no(keys).items():
        codes |= dict.fromkeys((*YES, "t", 1.0) if truth else (*NO, "f", 0.0), keys.index(key))
    # Later ones win, so a value as it is spelt comes last.
    for forms in (numbers_in(values, decimal_comma=True).tolist(), numbers_in(values).tolist(), keys, values):
        codes |= {form: code for code, form in enumerate(forms)}
    return codes


def code_of(text: str, codes: dict[str | float, int]) -> int | None:
    for key in (plain(text), value_key(text)):
        if key in codes:
            return codes[key]
    readings = (number(text, mark) for mark in (False, True))
    return next((codes[each] for each in readings if each is not None and each in codes), None)
