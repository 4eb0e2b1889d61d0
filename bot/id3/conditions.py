"""Conditions on attributes: whether they hold, and the shortest way to say several."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bot.id3.examples import Cases, Flags


class Condition(NamedTuple):
    attribute: int
    # One of = ≠ ≤ >, or ? for a value that is not known.
    sign: str
    # A category's code, or a number.
    value: float = 0

    def holds(self, cases: Cases) -> Flags:
        """For which of the cases it is certain."""
        low, high = cases.low[self.attribute], cases.high[self.attribute]
        holds: Flags = low != high
        match self.sign:
            case "=":
                holds = (low == self.value) & (high == self.value)
            case "≠":
                holds = (low > self.value) | (high < self.value)
            case "≤":
                holds = high <= self.value
            case ">":
                holds = low > self.value
        return holds


def case_of(facts: Iterable[Condition], attributes: int) -> Cases:
    """The one case of which only this is known."""
    low, high = np.full((attributes, 1), -np.inf), np.full((attributes, 1), np.inf)
    for attribute, sign, value in facts:
        if sign in "=≤":
            high[attribute] = np.minimum(high[attribute], value)
        if sign in "=>":
            low[attribute] = np.maximum(low[attribute], value if sign == "=" else np.nextafter(value, np.inf))
    return Cases(low, high)


def merged(conditions: Iterable[Condition]) -> list[Condition]:
    """Without those that others imply, and with each attribute's together."""
    by_attribute: dict[int, list[Condition]] = {}
    for condition in conditions:
        by_attribute.setdefault(condition.attribute, []).append(condition)
    kept: list[Condition] = []
    for group in by_attribute.values():
        equal, above, below, other = ([c for c in group if c.sign in s] for s in ("=", ">", "≤", "≠?"))
        kept += equal[:1] or [*sorted(above)[-1:], *sorted(below)[:1], *other]
    return kept
