"""Entropy, remainder and gain, as in Russell and Norvig's "Choosing attribute tests".

That is section 18.3.4 of the third edition, and 19.3.3 of the fourth. Each function takes many sets of
examples at once, so that one call serves every node and attribute of a level.
"""

from typing import NamedTuple

import numpy as np

from bot.entropy import Reals, xlogx
from bot.id3.examples import MISSING, Examples, Flags, Ints
from bot.id3.learning.tally import TOLERANCE, first_best, running, runs, sums, tally

# Cells counted in one go: more saves numpy calls on small tables, fewer stay in the processor's cache.
BLOCK_CELLS = 1 << 17
# C4.5 wants this share of an average class on each side of a threshold, but never more than so many examples.
SIDE_SHARE, SIDE_CAP = 0.1, 25


def entropy(counts: Reals, group: Ints) -> Reals:
    """H = -Σ p log2 p, for each group. Counts [6, 6, 2, 4] in groups [0, 0, 1, 1] give [1, 0.918]."""
    p = counts / sums(group, counts).take(group)
    return sums(group, -p * np.log2(p))


def remainder(sizes: Reals, entropies: Reals, split: Ints) -> Reals:
    """Remainder(A) = Σ (a branch's share of the examples) * H(branch), for each split. All: (branches,)."""
    return sums(split, sizes * entropies) / sums(split, sizes)


def gain(before: Reals, remaining: Reals) -> Reals:
    """Gain(A) = H(examples) - Remainder(A), for each split."""
    return before - remaining


class Level(NamedTuple):
    """The examples at the nodes of one depth. An example with a missing value may be at several, in part."""

    # All (examples,): the row in the table, the node, and the weight, which is None while all are 1.
    rows: Ints
    node: Ints
    weights: Reals | None
    nodes: int

    @staticmethod
    def of(draws: Ints) -> "Level":
        """A root for each draw of rows."""
        return Level(draws.ravel(), np.arange(len(draws)).repeat(draws.shape[1]), None, len(draws))

    def only(self, nodes: Flags) -> "Level":
        """The chosen nodes, numbered afresh."""
        if nodes.all():
            return self
        kept = nodes.take(self.node).nonzero()[0]
        place = nodes.cumsum() - 1
        weights = None if self.weights is None else self.weights.take(kept)
        return Level(self.rows.take(kept), place.take(self.node.take(kept)), weights, int(place[-1]) + 1)


class Splits(NamedTuple):
    """The best way to ask about each attribute at each node. All: (nodes, attributes)."""

    # Minus infinity where the attribute does not divide the examples.
    gain: Reals
    # C4.5's split information: the entropy of the answer itself, which gain ratio divides by.
    spread: Reals
    # For a two-way split: the code that is singled out, or the codes on either side of the threshold.
    below: Ints
    above: Ints


class _Block(NamedTuple):
    """Attributes of one kind that are counted together."""

    attributes: Ints
    numeric: bool
    # Slots for each attribute's values. If there are gaps, the first is for the missing ones.
    width: int
    gaps: bool
    # (attributes, examples): attribute, value and class, as one number.
    keys: Ints


class _Tables(NamedTuple):
    """Contingency tables, one for each node and attribute, with a line for each value. No cell is empty."""

    # (cells,): the line, the class and the weight.
    line: Ints
    label: Ints
    weight: Reals
    # (lines,): the table, and the total weight.
    table: Ints
    size: Reals
    # (tables,): the first line.
    starts: Ints


class Scorer:
    """Measures splits of one set of examples.

    `two_way` asks "is it this value?" of categories, in place of one branch for each. `least` adds C4.5's
    guards against noise: two branches must hold that many examples, and a threshold's gain is cut for being
    the best of many. `roots` is the number of trees that grow together.
    """

    def __init__(self, examples: Examples, two_way: bool = False, least: float = 0, roots: int = 1) -> None:
        self.attributes, self.classes = len(examples.attributes), len(examples.target.values)
        self.two_way, self.least = two_way, least
        self.blocks = []
        step = max(1, BLOCK_CELLS // (len(examples) * roots))
        for numeric in (False, True):
            kind = [a for a, attribute in enumerate(examples.attributes) if attribute.numeric == numeric]
            kind.sort(key=examples.width)
            for start in range(0, len(kind), step):
                self.blocks.append(self._block(examples, np.array(kind[start : start + step]), numeric))

    def _block(self, examples: Examples, attributes: Ints, numeric: bool) -> _Block:
        codes = examples.codes[attributes]
        gaps = bool(codes.min() == MISSING)
        width = examples.width(attributes[-1]) + gaps
        keys = codes.astype(np.min_scalar_type(-len(attributes) * width * self.classes - 1))
        keys += (np.arange(len(attributes)) * width + gaps).astype(keys.dtype)[:, None]
        keys *= self.classes
        keys += examples.labels.astype(keys.dtype)
        return _Block(attributes, numeric, width, gaps, keys)

    def splits(self, level: Level, weight: Reals, before: Reals, wanted: Flags | None = None) -> Splits:
        """Measure every attribute, or the wanted ones, at nodes of this weight and entropy (nodes,)."""
        shape = (level.nodes, self.attributes)
        splits = Splits(np.full(shape, -np.inf), np.ones(shape), np.zeros(shape, int), np.zeros(shape, int))
        for block in self.blocks:
            slots, label, count = self._count(block, level, wanted)
            if not len(count):
                continue
            lowest = slots
            # C4.5's guards can rule out the best threshold, and then the next best may lie anywhere.
            if block.numeric and not self.least:
                first, last = _stretches(slots, label, block.width)
                count = np.add.reduceat(count, first)
                lowest, slots, label = slots.take(first), slots.take(last), label.take(last)
            firsts, line = runs(slots)
            tables = slots.take(firsts) // block.width
            starts, table = runs(tables)
            cells = _Tables(line, label, count, table, sums(line, count), starts)
            node, column = np.divmod(tables.take(starts), len(block.attributes))
            where = node * self.attributes + block.attributes.take(column)
            known, whole = sums(table, cells.size), weight.take(node)
            if block.numeric or self.two_way:
                gains, left, best = self._in_two(cells, known, block.numeric)
                sizes, split = np.append(left, known - left), np.tile(table[starts], 2)
                splits.below.put(where, slots[firsts[best]] % block.width - block.gaps)
                splits.above.put(where, lowest[firsts.take(best + 1, mode="clip")] % block.width - block.gaps)
            else:
                gains = self._by_value(cells, None if block.gaps else before[node])
                sizes, split = cells.size, table
            # As in C4.5, gain is measured on the examples that have a value, and scaled by their share.
            splits.gain.put(where, gains * known / whole)
            if self.least:
                parts = sums(split, xlogx(sizes))
                splits.spread.put(where, (xlogx(whole) - parts - xlogx(whole - known)) / whole)
        return splits

    def _count(self, block: _Block, level: Level, wanted: Flags | None) -> tuple[Ints, Ints, Reals]:
        """The cells that hold an example, in order: slot (node, attribute and value), class and weight."""
        stride = len(block.attributes) * block.width * self.classes
        keys = (block.keys.take(level.rows, axis=1) + level.node * stride).ravel()
        weights = None if level.weights is None else np.tile(level.weights, len(block.keys))
        if wanted is not None:
            kept = wanted.T[block.attributes].take(level.node, axis=1).ravel().nonzero()[0]
            keys, weights = keys.take(kept), None if weights is None else weights.take(kept)
        cells, count = tally(keys, weights, level.nodes * stride)
        slots = cells // self.classes
        if block.gaps:
            known = (slots // block.width * block.width != slots).nonzero()[0]
            cells, count, slots = cells[known], count[known], slots[known]
        return slots, cells - slots * self.classes, count

    def _by_value(self, cells: _Tables, before: Reals | None) -> Reals:
        """For each table: the gain of a branch for each value. `before` is None if values are missing."""
        if before is None:
            keys: Ints = cells.table.take(cells.line) * self.classes + cells.label
            keys, totals = tally(keys, cells.weight, len(cells.starts) * self.classes)
            before = entropy(totals, keys // self.classes)
        gains = gain(before, remainder(cells.size, entropy(cells.weight, cells.line), cells.table))
        divides = sums(cells.table, cells.size >= self.least - TOLERANCE) >= 2
        return np.where(divides, gains, -np.inf)

    def _in_two(self, cells: _Tables, known: Reals, ordered: bool) -> tuple[Reals, Reals, Ints]:
        """The best split in two (a value against the rest, or all up to it): gain, left weight and line.

        N * H = N log2 N - Σ n log2 n, over the classes. Moving a cell across the split changes only the term
        of its own class, so the gain is updated from one threshold to the next, not worked out again.
        """
        starts = cells.starts
        by_class = cells.label.astype(np.int16).argsort(kind="stable")
        count, line = cells.weight[by_class], cells.line[by_class]
        class_starts, run = runs(cells.label[by_class] * len(known) + cells.table[line])
        total = sums(run, count)[run]
        moved = running(count, class_starts, run) if ordered else count
        terms = xlogx(moved) + xlogx(total - moved)
        previous = np.roll(terms, 1) if ordered else xlogx(total)
        previous[class_starts] = xlogx(total[class_starts])
        change, left = sums(line, terms - previous), cells.size
        if ordered:
            change, left = running(change, starts, cells.table), running(left, starts, cells.table)

        whole = known[cells.table]
        least: Reals | float = max(self.least, 1e-6)
        if ordered and self.least:
            least = np.clip(SIDE_SHARE * whole / self.classes, self.least, SIDE_CAP)
        divides = np.minimum(left, whole - left) >= least - TOLERANCE
        change += xlogx(known)[cells.table] - xlogx(left) - xlogx(whole - left)
        saved = np.where(divides, change, -np.inf)
        best = first_best(saved / whole, starts, cells.table)
        penalty = np.log2(np.maximum(sums(cells.table, divides), 1)) if ordered and self.least else 0
        return (saved[best] - penalty) / known, left[best], best


def _stretches(slots: Ints, label: Ints, width: int) -> tuple[Ints, Ints]:
    """The first and the last cell of each stretch of values that all have one class.

    The best threshold never lies inside one (Fayyad and Irani, 1992), so a stretch can count as one value.
    A table's first value stays apart, for the tie in which every threshold gains nothing.
    """
    table = slots // width
    # (cells + 1,): whether a stretch ends just before each cell, or after the last.
    ends = np.ones(len(slots) + 1, bool)
    np.not_equal(table[1:], table[:-1], out=ends[1:-1])
    shared = slots[1:] == slots[:-1]
    ends[1:-1] |= ends[:-2] | (label[1:] != label[:-1])
    ends[2:] |= shared
    ends[:-2] |= shared
    bounds = ends.nonzero()[0]
    return bounds[:-1], bounds[1:] - 1
