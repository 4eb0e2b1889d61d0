"""The posterior over all small decision trees, given some opinions.

A region is the set of scenarios at one node, such as "Patrons = Full and Hungry = No". There are far fewer
regions than trees, so the sum over every tree is taken exactly, a region at a time.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Ints
from bot.id3.taste.scenarios import LEAVE, WAIT, WIDTHS, Opinion, Scenario, labels_of, latest_opinions

# The prior: the chance that a node asks a question, by depth. Lower favours simpler tastes.
# Each further level would take about three times as long.
ASKS = (0.95, 0.5, 0.4, 0.3)
# The chance that an opinion goes against the person's own rule.
SLIP = 0.01

# A region is a cell of an array of this shape: along each attribute, 0 for any value and then the values.
SHAPE = tuple(width + 1 for width in WIDTHS)
STRIDES = np.array([math.prod(SHAPE[at + 1 :]) for at in range(len(SHAPE))])


def region_of(scenario: Scenario) -> int:
    return int(STRIDES @ [0 if code is None else code + 1 for code in scenario])


class _Question(NamedTuple):
    """One attribute, asked in every region of one depth that leaves it open."""

    attribute: int
    depth: int
    # (regions,) and (values, regions), as indices among the regions that small trees reach.
    parents: Ints
    children: Ints


@cache
def _regions() -> tuple[Ints, Ints, list[_Question]]:
    """The cells that small trees reach, the depth of each, and the questions from the root down."""
    fixed = np.indices(SHAPE, np.int8).reshape(len(SHAPE), -1) > 0
    cells = np.flatnonzero(fixed.sum(axis=0, dtype=np.int8) <= len(ASKS))
    depths, questions = fixed[:, cells].sum(axis=0), []
    for depth in range(len(ASKS)):
        for attribute, width in enumerate(WIDTHS):
            parents = np.flatnonzero((depths == depth) & ~fixed[attribute, cells])
            children = cells[parents] + STRIDES[attribute] * np.arange(1, width + 1)[:, None]
            questions.append(_Question(attribute, depth, parents, cells.searchsorted(children)))
    return cells, depths, questions


class SmallTrees:
    def __init__(self, opinions: Sequence[Opinion]) -> None:
        self._cells, depths, self._questions = _regions()
        latest = latest_opinions(opinions)
        labels = labels_of(opinions)[latest]
        # An opinion weighs 1, spread over its scenarios. Rounding up counts one that a region only touches.
        weights = 1 / np.bincount(latest + 1)[latest + 1]
        waits, leaves = (
            np.ceil(_by_region(weights * (labels == label))[self._cells] - 1e-9) for label in (WAIT, LEAVE)
        )
        # Each is the logarithm of a prior times a likelihood: that the region is such a leaf, or asks that.
        leaf = np.log((1 - np.array([*ASKS, 0])[depths]) / 2)
        waiting_leaf, leaving_leaf = leaf + leaves * math.log(SLIP), leaf + waits * math.log(SLIP)
        asking = np.full((len(WIDTHS), len(self._cells)), -np.inf)
        evidence = np.logaddexp(waiting_leaf, leaving_leaf)
        for attribute, depth, parents, children in reversed(self._questions):
            prior = math.log(ASKS[depth] / (len(WIDTHS) - depth))
            asking[attribute, parents] = prior + evidence[children].sum(axis=0)
            evidence[parents] = np.logaddexp(evidence[parents], asking[attribute, parents])
        self._waits: Reals = np.exp(waiting_leaf - evidence)
        self._asks: Reals = np.exp(asking - evidence)

    def chances_of_asking(self, cells: Ints) -> Reals:
        """(regions, attributes): the chance that a tree asks each there. All are 0 below the last level."""
        at = self._cells.searchsorted(cells).clip(max=len(self._cells) - 1)
        return np.where(self._cells[at] == cells, self._asks[:, at], 0).T

    def chances_of_waiting(self) -> Reals:
        """(scenarios,): the chance that the person would wait."""
        reached = np.zeros(len(self._cells))
        reached[0] = 1
        for attribute, _, parents, children in self._questions:
            reached[children] += reached[parents] * self._asks[attribute, parents]
        table = np.zeros(math.prod(SHAPE))
        table[self._cells] = reached * self._waits
        return _by_scenario(table)


def _by_region(by_scenario: Reals) -> Reals:
    """For each region, the sum over its scenarios."""
    table = by_scenario
    for at in reversed(range(len(WIDTHS))):
        table = table.reshape(math.prod(WIDTHS[:at]), WIDTHS[at], -1)
        table = np.concatenate([table.sum(axis=1, keepdims=True), table], axis=1)
    return table.ravel()


def _by_scenario(by_region: Reals) -> Reals:
    """For each scenario, the sum over the regions that hold it."""
    table = by_region
    for at in range(len(WIDTHS)):
        table = table.reshape(math.prod(WIDTHS[:at]), SHAPE[at], -1)
        table = table[:, 1:] + table[:, :1]
    return table.ravel()
