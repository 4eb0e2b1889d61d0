"""Information gain: what each attribute would tell, at every node of a level.

    Gain(A) = Entropy(examples) - Remainder(A)

Sums are kept as entropy times weight, which for counts n1, n2, ... is xlogx(n1 + n2 + ...) - sum(xlogx(n)).
As in C4.5, an attribute is judged on the examples that have a value for it, and its gain shrinks by the
share that do not.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.entropy import Reals, xlogx
from bot.id3.examples import MISSING, Examples, Flags, Ints
from bot.id3.tally import TOLERANCE, first_best, running, runs, sums, tally

# Cells counted in one go: more saves numpy calls on small tables, fewer stay in the processor's cache.
BLOCK_CELLS = 1 << 17
# C4.5 wants this share of an average class on each side of a threshold, but never more than so many examples.
SIDE_SHARE, SIDE_CAP = 0.1, 25


class Level(NamedTuple):
    """The examples at the nodes of one depth. An example with a missing value may be at several, in part."""

    rows: Ints
    node: Ints
    # None while every example is whole.
    weights: Reals | None
    nodes: int

    @staticmethod
    def of(examples: Examples) -> "Level":
        """The root, with all the examples."""
        return Level(np.arange(len(examples)), np.zeros(len(examples), int), None, 1)

    def only(self, nodes: Flags) -> "Level":
        """The chosen nodes, numbered afresh."""
        if nodes.all():
            return self
        kept = nodes.take(self.node).nonzero()[0]
        place = nodes.cumsum() - 1
        weights = None if self.weights is None else self.weights.take(kept)
        return Level(self.rows.take(kept), place.take(self.node.take(kept)), weights, int(place[-1]) + 1)


@dataclass(frozen=True)
class Splits:
    """By node and attribute, the best way to ask about it."""

    # Minus infinity where the attribute does not divide the examples.
    gain: Reals
    # The entropy of the answer itself, which gain ratio divides by.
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
    # By attribute and example: attribute, value and class, as one number.
    keys: Ints


class _Table(NamedTuple):
    """The occupied cells of contingency tables: a table for each node and attribute, a line a value."""

    # By cell.
    weight: Reals
    label: Ints
    line: Ints
    # By line.
    size: Reals
    value: Ints
    table: Ints


class Scorer:
    """Measures splits of one set of examples.

    `two_way` asks "is it this value?" of categories, in place of one branch for each. `least` adds C4.5's
    guards against noise: two branches must hold that many examples, and a threshold pays for being picked
    from many. `roots` is the number of trees that grow together.
    """

    def __init__(self, examples: Examples, two_way: bool = False, least: float = 0, roots: int = 1) -> None:
        self.attributes = len(examples.attributes)
        self.classes = len(examples.target.values)
        self.two_way = two_way
        self.least = least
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

    def splits(self, level: Level, weight: Reals, information: Reals, wanted: Flags | None = None) -> Splits:
        """Measure every attribute, or the wanted ones, at nodes of this weight and entropy times weight."""
        shape = (level.nodes, self.attributes)
        splits = Splits(np.full(shape, -np.inf), np.ones(shape), np.zeros(shape, int), np.zeros(shape, int))
        for block in self.blocks:
            cells = self._count(block, level, wanted)
            if not len(cells.weight):
                continue
            starts, table = runs(cells.table)
            node, column = np.divmod(cells.table[starts], len(block.attributes))
            cells = cells._replace(table=table)
            where = node, block.attributes[column]
            known, whole = sums(table, cells.size), weight[node]
            if block.numeric or self.two_way:
                saved, parts, line = self._two_ways(cells, starts, known, block.numeric)
                splits.below[where] = cells.value[line]
                splits.above[where] = cells.value.take(line + 1, mode="clip")
            else:
                saved, parts = self._branch_a_value(cells, known, None if block.gaps else information[node])
            splits.gain[where] = saved / whole
            if self.least:
                splits.spread[where] = (xlogx(whole) - parts - xlogx(whole - known)) / whole
        return splits

    def _count(self, block: _Block, level: Level, wanted: Flags | None) -> _Table:
        stride = len(block.attributes) * block.width * self.classes
        keys = block.keys.take(level.rows, axis=1) + level.node * stride
        weights = None if level.weights is None else np.tile(level.weights, len(keys))
        keys = keys.ravel()
        if wanted is not None:
            kept = wanted.T[block.attributes].take(level.node, axis=1).ravel().nonzero()[0]
            keys, weights = keys[kept], None if weights is None else weights[kept]
        cells, count = tally(keys, weights, level.nodes * stride)
        lines = cells // self.classes
        if block.gaps:
            known = (lines // block.width * block.width != lines).nonzero()[0]
            cells, count, lines = cells[known], count[known], lines[known]
        starts, line = runs(lines)
        label = cells - lines * self.classes
        lines = lines[starts]
        table = lines // block.width
        return _Table(count, label, line, sums(line, count), lines - table * block.width - block.gaps, table)

    def _branch_a_value(self, cells: _Table, known: Reals, before: Reals | None) -> tuple[Reals, Reals]:
        """For each table: the bits saved, and the sum of xlogx over its branches."""
        table = cells.table[cells.line]
        if before is None:
            keys, totals = tally(table * self.classes + cells.label, cells.weight, len(known) * self.classes)
            before = xlogx(known) - sums(keys // self.classes, xlogx(totals))
        parts = sums(cells.table, xlogx(cells.size))
        remainder = parts - sums(table, xlogx(cells.weight))
        divides = sums(cells.table, cells.size >= self.least - TOLERANCE) >= 2
        return np.where(divides, before - remainder, -np.inf), parts

    def _two_ways(
        self, cells: _Table, starts: Ints, known: Reals, ordered: bool
    ) -> tuple[Reals, Reals, Ints]:
        """The same for the best split in two, and its line: that value against the rest, or all up to it.

        Moving a cell across the split changes the terms of its own class only, so the work does not grow
        with the number of classes.
        """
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
        parts = xlogx(left) + xlogx(whole - left)
        least: Reals | float = max(self.least, 1e-6)
        if ordered and self.least:
            least = np.clip(SIDE_SHARE * whole / self.classes, self.least, SIDE_CAP)
        divides = np.minimum(left, whole - left) >= least - TOLERANCE
        saved = np.where(divides, xlogx(known)[cells.table] - parts + change, -np.inf)
        best = first_best(saved / whole, starts, cells.table)
        price = np.log2(np.maximum(sums(cells.table, divides), 1)) if ordered and self.least else 0
        return saved[best] - price, parts[best], best
