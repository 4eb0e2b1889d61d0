"""A table of examples, with every cell turned into a small number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from bot.arrays import Ints as Ints
from bot.entropy import Reals

Flags = NDArray[np.bool_]

MISSING = -1
# The name of the category that stands for a missing value, where that is treated as one.
GAP = "?"


@dataclass(frozen=True)
class Attribute:
    name: str
    # The categories, in the order in which ties are broken. An attribute without any is a measurement.
    values: tuple[str, ...] = ()
    # What is written after each number of a measurement, such as kg.
    unit: str = ""

    @property
    def numeric(self) -> bool:
        return not self.values

    @property
    def choices(self) -> tuple[str, ...]:
        """The categories that somebody could name."""
        return self.values[:-1] if self.values[-1:] == (GAP,) else self.values


@dataclass(frozen=True)
class Examples:
    attributes: tuple[Attribute, ...]
    target: Attribute
    # (attributes, examples): the index of each value in the attribute's values or scale, or MISSING.
    codes: Ints
    # (examples,): the index of each class in the target's values.
    labels: Ints
    # For each measurement, its distinct numbers in rising order.
    scales: dict[int, Reals] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.labels)

    def width(self, attribute: int) -> int:
        """How many different codes the attribute has."""
        return len(self.attributes[attribute].values) or len(self.scales[attribute])

    def take(self, rows: Ints) -> "Examples":
        return replace(self, codes=self.codes.take(rows, axis=1), labels=self.labels[rows])

    def with_gaps_as_values(self) -> "Examples":
        """With GAP as one more category wherever some are missing, since an empty cell can be a clue."""
        attributes, codes = list(self.attributes), self.codes.copy()
        for at, attribute in enumerate(attributes):
            if not attribute.numeric and (gaps := codes[at] == MISSING).any():
                attributes[at] = Attribute(attribute.name, (*attribute.values, GAP))
                codes[at, gaps] = len(attribute.values)
        return replace(self, attributes=tuple(attributes), codes=codes)

    def cases(self, rows: Ints | slice = slice(None), asked: Iterable[int] | None = None) -> "Cases":
        """The rows as things to classify. Only the attributes that will be asked about need be filled in."""
        values, gaps = np.zeros((len(self.attributes), len(self.labels[rows]))), False
        for attribute in range(len(values)) if asked is None else asked:
            codes = self.codes[attribute][rows]
            values[attribute] = self.scales[attribute][codes] if attribute in self.scales else codes
            if codes.min() == MISSING:
                values[attribute, codes == MISSING], gaps = np.nan, True
        return Cases.exactly(values) if gaps else Cases(values, values)


@dataclass(frozen=True)
class Cases:
    """Things to classify: the least and the most that each value can be, as arrays (attributes, cases).

    A category counts as its code, and one that training never met as a code past the last.
    A range lets "more than 2.5" stand for a measurement, and an infinite range for a value that is not known.
    """

    low: Reals
    high: Reals

    @staticmethod
    def exactly(values: Reals) -> "Cases":
        """Cases with these values, where NaN is a missing one."""
        missing = np.isnan(values)
        if not missing.any():
            return Cases(values, values)
        return Cases(np.where(missing, -np.inf, values), np.where(missing, np.inf, values))

    def __len__(self) -> int:
        return int(self.low.shape[1])

    @property
    def exact(self) -> bool:
        """Whether every value is known exactly, in which case `low` and `high` are one array."""
        return self.low is self.high

    def take(self, rows: Ints) -> "Cases":
        low = self.low.take(rows, axis=1)
        return Cases(low, low if self.exact else self.high.take(rows, axis=1))

    def with_gaps_as_values(self, attributes: Sequence[Attribute], askable: Flags | None = None) -> "Cases":
        """With GAP for a missing value, where that is a category and the value cannot be asked for."""
        if self.exact:
            return self
        gap = np.array([len(a.choices) if a.choices != a.values else np.nan for a in attributes])[:, None]
        fill = ~np.isnan(gap) & (self.low != self.high) & (True if askable is None else ~askable[:, None])
        return Cases(np.where(fill, gap, self.low), np.where(fill, gap, self.high))


def measurements(attributes: Sequence[Attribute]) -> Flags:
    return np.array([attribute.numeric for attribute in attributes], bool)
