"""Sums over groups of an array's elements: the Σ of the book's formulas, for many groups at once."""

from typing import NamedTuple

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Ints
from bot.id3.learning.tally import TOLERANCE, Counts, first_best, runs, totals


class Axis(NamedTuple):
    """The groups are the lines along one axis. Totals keep that axis, with a length of 1."""

    axis: int

    def sum(self, amounts: Counts) -> Counts:
        sums: Counts = np.add.reduce(amounts, self.axis, keepdims=True)
        return sums

    def each(self, sums: Counts) -> Counts:
        """For each element, its group's total."""
        return sums

    def best(self, scores: Reals) -> Ints:
        """The flat index of each group's highest score. A tie goes to the earliest."""
        top = scores >= scores.max(self.axis, keepdims=True) - TOLERANCE
        best: Ints = np.where(top, np.arange(top.size).reshape(top.shape), top.size).min(self.axis)
        return best.ravel()


class Listed:
    """The same for a flat array, given each element's group. No group is empty."""

    def __init__(self, group: Ints, groups: int) -> None:
        self.group, self.groups = group, groups

    def sum(self, amounts: Counts) -> Counts:
        return totals(self.group, amounts, self.groups)

    def each(self, sums: Counts) -> Counts:
        return sums.take(self.group)


class Runs(Listed):
    """Groups whose elements lie together: the runs of equal keys."""

    def __init__(self, keys: Ints) -> None:
        self.starts, self.group = runs(keys)
        self.groups = len(self.starts)

    def best(self, scores: Reals) -> Ints:
        return first_best(scores, self.starts, self.group)

    def running(self, amounts: Counts) -> Counts:
        """The running total, begun afresh in each group."""
        total = amounts.cumsum()
        total -= self.each(total.take(self.starts) - amounts.take(self.starts))
        return total


Groups = Axis | Listed
