"""Weka's Attribute-Relation File Format: a line that declares each column, and then the rows.

No library reads what Weka does. scipy's fails on accents, strings and most quoting. liac-arff fails on Weka's
own supermarket.arff, and on dates, tabs and a remark after a row.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, dropwhile

import numpy as np

from bot.formats.files.csv_records import SizeCheck, records_of
from bot.formats.files.csv_table import Grid, grid_under
from bot.formats.files.decode import quoted, split_lines
from bot.refusal import Refusal

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(\{{.*\}}|\w+)", re.IGNORECASE)
# A value runs to the next comma or tab. A comment matches too, but with the group empty.
VALUE = re.compile(rf"%.*|({QUOTED}|[^,\s](?:[^,\s]| +(?=[^,\s%]))*)")
SPARSE_VALUE = re.compile(rf"(\d{{1,9}})\s+({QUOTED}|[^,\s}}]+)")
START = re.compile(r"(?<![^\r\n])[ \t]*@(relation|attribute)\s", re.IGNORECASE)
# The declarations must start within this many characters. Remarks, or a title, may come first.
OPENING_LENGTH = 200_000
NUMBERS = ("numeric", "real", "integer")


def is_arff(text: str) -> bool:
    return bool(START.search(text, 0, OPENING_LENGTH))


def read_arff(text: str, check_size: SizeCheck | None = None) -> Grid:
    numbered = dropwhile(lambda each: each[1][:1] != "@", enumerate(map(str.strip, split_lines(text)), 1))
    lines = [(at, line) for at, line in numbered if line and not line.startswith("%")]
    end = next((at for at, (_, line) in enumerate(lines) if line.lower().startswith("@data")), 0)
    columns = [_declared(*each) for each in lines[:end] if not each[1].lower().startswith("@relation")]
    if not columns:
        raise Refusal("An ARFF file needs its @attribute lines, and then a line that says @data.")
    names, kinds = zip(*columns, strict=True)
    if check_size:
        check_size(len(lines) - end - 1, (len(lines) - end - 1) * len(names))
    # A sparse row leaves out the zeros, and for a nominal column zero is its first value.
    zeros = [(_values(kind[1:-1]) or ["?"])[0] if kind[0] == "{" else "0" for kind in kinds]
    records = records_of(chain([(lines[end][0], list(names))], _rows(lines[end + 1 :], zeros)), _unquoted)
    grid = grid_under(records.row(0), records, 0, np.arange(1, len(records)))
    numeric = {at: kind in NUMBERS for at, kind in enumerate(kinds) if kind in NUMBERS or kind[0] == "{"}
    return replace(grid, decimal_point=True, numeric=numeric)


def _declared(line: int, text: str) -> tuple[str, str]:
    """A column's name, and its type or its list of values."""
    if not (match := ATTRIBUTE.match(text)) or not _unquoted(match[1]):
        raise Refusal(f"Line {line} should be @attribute, a name and a type, but is {quoted(text)}.")
    if match[2].lower() == "relational":
        raise Refusal(f"Line {line} declares a table within a cell, which a decision tree cannot use.")
    return match[1], match[2] if match[2][0] == "{" else match[2].lower()


def _rows(lines: list[tuple[int, str]], zeros: list[str]) -> Iterator[tuple[int, list[str]]]:
    for line, text in lines:
        if text.startswith("{"):
            given = {int(column): value for column, value in SPARSE_VALUE.findall(text)}
            if max(given, default=0) >= len(zeros):
                raise Refusal(f"Line {line} has a value for column {max(given)}, which is not declared.")
            row = [given.get(column, zero) for column, zero in enumerate(zeros)]
        elif len(row := _values(text)) < len(zeros) and "," not in text:
            row = re.findall(rf"{QUOTED}|\S+", text)
        if len(row) != len(zeros):
            raise Refusal(f"Line {line} has {len(row):,} values, but there are {len(zeros):,} attributes.")
        yield line, row


def _values(text: str) -> list[str]:
    return list(filter(None, VALUE.findall(text)))


def _unquoted(value: str) -> str:
    return re.sub(r"\\(\W)", r"\1", value[1:-1]).strip() if re.fullmatch(QUOTED, value) else value
