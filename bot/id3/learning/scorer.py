"""The best split on each attribute, at every node of a level, with C4.5's rules for gaps and noise."""

from collections.abc import Callable

import numpy as np

from bot.entropy import Reals, binary_entropy, xlogx
from bot.id3.examples import Examples, Ints
from bot.id3.learning.contingency import Contingency, Tables
from bot.id3.learning.gain import TINY, Splits, entropy, gain, two_way_gains
from bot.id3.learning.groups import Axis
from bot.id3.learning.level import Level
from bot.id3.learning.tally import TOLERANCE, Counts

# C4.5 wants two branches of a split to hold this many examples. More gives smaller, rougher trees.
LEAST_BRANCH = 2
# It wants this share of an average class on each side of a threshold, but never more than so many examples.
SIDE_SHARE, SIDE_CAP = 0.1, 25
# Less weight than this is no example at all, only rounding.
NOTHING = 1e-6


class Scorer:
    """Measures splits of one set of examples.

    `two_way` asks "is it this value?" of categories, in place of one branch for each. `guarded` adds C4.5's
    guards against noise: branches must not be too small, and a threshold's gain is cut for being the best
    of many.
    """

    def __init__(self, examples: Examples, two_way: bool = False, guarded: bool = False) -> None:
        self.attributes, self.two_way, self.guarded = len(examples.attributes), two_way, guarded
        self.least = LEAST_BRANCH - TOLERANCE if guarded else NOTHING
        # The guards can rule out the best threshold, and then the next best may lie inside a stretch.
        self.contingency = Contingency(examples, stretches=not guarded)
        self.xlogx: Callable[[Counts], Reals] = xlogx
        if (two_way or examples.scales) and not self.contingency.gaps:
            # All counts are whole numbers, and looking them up is three times as fast.
            self.xlogx = xlogx(np.arange(len(examples) + 1.0)).take

    def splits(self, level: Level, drawn: Ints | None = None) -> Splits:
        """Measure every attribute, or only the few (candidates, nodes) that were drawn for each node."""
        shape = (level.nodes, self.attributes if drawn is None else len(drawn))
        splits = Splits(np.full(shape, -np.inf), np.zeros(shape), np.zeros(shape, int), np.zeros(shape, int))
        counted = self.contingency.of_all(level) if drawn is None else self.contingency.of_drawn(level, drawn)
        # (nodes, candidates): the weight of the examples that have a value.
        known = np.zeros(shape)
        for tables in counted:
            if tables.counts.size:
                sizes = tables.cells_by_line.sum(tables.counts)
                measure = self._in_two if tables.numeric or self.two_way else self._by_value
                measure(tables, sizes, splits)
                if self.contingency.gaps:
                    known.put(tables.where, tables.lines_by_table.sum(sizes))
        if not self.contingency.gaps:
            return splits
        # As in C4.5, gain is scaled by the share that have a value, and the rest count as one more branch.
        known = known / np.bincount(level.node, level.weights)[:, None] + TINY
        spread = splits.spread * known + binary_entropy(known) if self.guarded else splits.spread
        return splits._replace(gain=splits.gain * known, spread=spread)

    def _by_value(self, tables: Tables, sizes: Counts, splits: Splits) -> None:
        """Fill in the splits that have a branch for each value."""
        divides = tables.lines_by_table.sum((sizes >= self.least).astype(int)) >= 2
        splits.gain.put(tables.where, np.where(divides, gain(tables, sizes), -np.inf))
        if self.guarded:
            splits.spread.put(tables.where, entropy(sizes, tables.lines_by_table))

    def _in_two(self, tables: Tables, sizes: Counts, splits: Splits) -> None:
        """Fill in each table's best split in two."""
        gains, left, right = two_way_gains(tables, sizes, self.xlogx)
        least: Reals | float = self.least
        lines, penalised = tables.lines_by_table, tables.numeric and self.guarded
        if penalised:
            least = (SIDE_SHARE * (left + right) / self.contingency.classes).clip(LEAST_BRANCH, SIDE_CAP)
            least -= TOLERANCE
        divides = np.minimum(left, right) >= least
        gains = np.where(divides, gains, -np.inf)
        best = lines.best(gains)
        gains = gains.take(best)
        if penalised:
            gains -= np.log2(np.maximum(lines.sum(divides.astype(int)), 1)) / lines.sum(sizes)
        splits.gain.put(tables.where, gains)
        splits.below.put(tables.where, tables.highest.take(best))
        if tables.numeric:
            splits.above.put(tables.where, tables.lowest.take(best + 1, mode="clip"))
        if self.guarded:
            # Rounding can leave an empty side just below 0.
            sides = np.abs([left.take(best), right.take(best)])
            splits.spread.put(tables.where, entropy(sides, Axis(0)))
