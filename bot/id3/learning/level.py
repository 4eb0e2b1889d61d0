"""The examples at all the nodes of one depth, and how they are passed down to the next."""

from typing import NamedTuple

import numpy as np

from bot.arrays import spans
from bot.id3.examples import Flags, Ints
from bot.id3.learning.tally import TOLERANCE, Counts, renumber, sums, tally

# An example with a missing value is shared among branches in parts no lighter than this.
# Lighter parts follow C4.5 more closely, and multiply the work.
LIGHTEST_PART = 0.02


class Level(NamedTuple):
    """An example with a missing value may be at several nodes, in part."""

    # All (examples,): the row in the table, the node, and the weight, which is None while all are 1.
    rows: Ints
    node: Ints
    weights: Counts | None
    nodes: int

    @staticmethod
    def of(draws: Ints) -> "Level":
        """A root for each of the draws (roots, rows)."""
        return Level(draws.ravel(), np.arange(len(draws)).repeat(draws.shape[1]), None, len(draws))

    @staticmethod
    def bootstrap(rows: int, roots: int, random: np.random.Generator) -> "Level":
        """Roots that each draw as many rows as there are, with replacement. One drawn twice weighs 2."""
        draws = random.integers(rows, size=(roots, rows)) + np.arange(roots)[:, None] * rows
        keys, times = tally(draws.ravel(), None, draws.size)
        root = keys // rows
        return Level(keys - root * rows, root, times, roots)

    def only(self, nodes: Ints) -> "Level":
        """These nodes, which are in rising order, numbered afresh."""
        if len(nodes) == self.nodes:
            return self
        index = np.full(self.nodes, -1)
        index[nodes] = np.arange(len(nodes))
        node = index.take(self.node)
        kept = (node >= 0).nonzero()[0]
        weights = None if self.weights is None else self.weights.take(kept)
        return Level(self.rows.take(kept), node.take(kept), weights, len(nodes))

    def divide(self, branch: Ints | Flags, width: int, missing: Flags | None) -> tuple["Level", Ints, Ints]:
        """The next level, given each example's branch (below `width`) and whether it lacks the value.

        It has a node for each branch that is taken. Each one's parent and branch are returned with it.
        """
        keys = self.node * width + branch
        if missing is None or not missing.any():
            taken, child = renumber(keys, self.nodes * width)
            return Level(self.rows, child, self.weights, len(taken)), *np.divmod(taken, width)

        # As in C4.5, an example without a value is shared among the branches in proportion to the others.
        weights = np.ones(len(keys)) if self.weights is None else self.weights
        taken, child = renumber(keys[~missing], self.nodes * width)
        parent, size = taken // width, sums(child, weights[~missing])
        share = size / sums(parent, size)[parent]
        # In order of node and then of falling share, one search finds the branches that get a large part.
        rank = 2 * parent - share
        largest_first = rank.argsort(kind="stable")
        node, weight = self.node[missing], weights[missing]
        start = parent.searchsorted(node)
        stop = rank[largest_first].searchsorted(2 * node - np.minimum(LIGHTEST_PART / weight, 1) + TOLERANCE)
        example, index = spans(start, np.maximum(stop - start, 1))
        into = largest_first[index]
        parts = share[into] * (weight / sums(example, share[into]))[example]
        rows = np.append(self.rows[~missing], self.rows[missing][example])
        level = Level(rows, np.append(child, into), np.append(weights[~missing], parts), len(taken))
        return level, parent, taken % width
