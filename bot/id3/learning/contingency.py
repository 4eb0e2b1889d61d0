"""Contingency tables: how many examples of each class have each value, at every node of a level."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.id3.examples import MISSING, Examples, Flags, Ints, measurements
from bot.id3.learning.groups import Axis, Groups, Listed, Runs
from bot.id3.learning.level import Level
from bot.id3.learning.tally import Counts, between, tally, totals

# Values counted in one go: more saves numpy calls on small tables, fewer stay in the processor's cache.
BLOCK_VALUES = 1 << 17
# In a large table, attributes with more values than this are counted apart, so the others stay dense.
NARROW = 128
# Tables keep their empty cells up to this many cells for each value counted, and a few thousand more.
# Past that, leaving them out saves more time than it takes.
DENSE_CELLS, DENSE_EXTRA = 4, 4000
# The four groups of `Tables`, for an array (classes, values, tables).
DENSE_GROUPS = Axis(0), Axis(1), Axis(1), Axis(0)


class Tables(NamedTuple):
    """A table for each node and attribute, with a line for each value and a column for each class.

    Small tables are one array (classes, values, tables). Where most cells would be empty, as with
    measurements or many classes, only the others are listed. The groups add up either layout.
    """

    # The weight in each cell. Examples that lack the value are left out.
    counts: Counts
    cells_by_line: Groups
    cells_by_column: Axis | Runs
    lines_by_table: Axis | Runs
    columns_by_table: Groups
    # For each line, its lowest and highest value. They differ only in a stretch (see `_stretches`).
    lowest: Ints
    highest: Ints
    numeric: bool
    # (tables,): its index in a flattened array (nodes, candidates). The candidates are the attributes that
    # a node chooses among: all of them, except in a forest.
    where: Ints


class _Kind(NamedTuple):
    """Attributes that are counted together."""

    attributes: Ints
    numeric: bool
    # The lines in each one's table: as many as the widest needs.
    width: int
    # (attributes, examples): attribute, value and class, as one number.
    cells: Ints


class Contingency:
    """Counts the tables of one set of examples.

    With `stretches`, neighbouring values of a measurement share a line if they all have one class.
    """

    def __init__(self, examples: Examples, stretches: bool) -> None:
        self.classes, self.stretches = len(examples.target.values), stretches
        self.numeric = measurements(examples.attributes)
        self.gaps = bool(examples.codes.min() == MISSING)
        # If there are gaps, the first line of each table is for them.
        widths = np.array([examples.width(a) + self.gaps for a in range(len(self.numeric))])
        # (attributes, examples): the cell that the example is counted in, within that attribute's table.
        self.cells = examples.codes.astype(np.min_scalar_type(-widths.max() * self.classes - 1))
        self.cells *= self.classes
        self.cells += (examples.labels + self.gaps * self.classes).astype(self.cells.dtype)
        # (attributes,): a number for the kind, which is category or measurement, and narrow or wide.
        self.kind = 2 * self.numeric + (widths > NARROW) * (self.cells.size > BLOCK_VALUES)
        members = ((self.kind == each).nonzero()[0] for each in set(self.kind.tolist()))
        self.kinds = [self._kind(attributes, widths) for attributes in members]

    def _kind(self, attributes: Ints, widths: Ints) -> _Kind:
        width = int(widths.take(attributes).max())
        size = len(attributes) * width * self.classes
        firsts = np.arange(0, size, width * self.classes, dtype=np.min_scalar_type(-size - 1))
        numeric = bool(self.numeric[attributes[0]])
        return _Kind(attributes, numeric, width, self.cells[attributes] + firsts[:, None])

    def of_all(self, level: Level) -> Iterator[Tables]:
        """The tables of every attribute."""
        step, attributes = max(1, BLOCK_VALUES // len(level.rows)), len(self.cells)
        for kind in self.kinds:
            area = kind.width * self.classes
            for start in range(0, len(kind.attributes), step):
                block = kind.attributes[start : start + step]
                keys = kind.cells[start : start + step].take(level.rows, axis=1).astype(int)
                keys += level.node * (len(block) * area) - start * area
                where = np.arange(0, level.nodes * attributes, attributes)[:, None] + block
                yield self._count(level, keys, kind, where.ravel())

    def of_drawn(self, level: Level, drawn: Ints) -> Iterator[Tables]:
        """The tables of the attributes (candidates, nodes) that were drawn for each node."""
        flat = (drawn * self.cells.shape[1]).take(level.node, axis=1)
        flat += level.rows
        cells = self.cells.take(flat)
        for kind in self.kinds:
            area = kind.width * self.classes
            keys = np.add(level.node * (len(drawn) * area), np.arange(len(drawn))[:, None] * area, out=flat)
            keys += cells
            wanted = self.kind.take(drawn) == self.kind[kind.attributes[0]] if len(self.kinds) > 1 else None
            yield self._count(level, keys, kind, np.arange(drawn.size), wanted)

    def _count(
        self, level: Level, keys: Ints, kind: _Kind, where: Ints, wanted: Flags | None = None
    ) -> Tables:
        """`keys` (candidates, examples) holds node, candidate, value and class as one number.

        `wanted` (candidates, nodes) says which are of this kind, unless all are.
        """
        size = len(where) * kind.width * self.classes
        keys, weights = keys.ravel(), None if level.weights is None else np.tile(level.weights, len(keys))
        if wanted is not None:
            kept = wanted.take(level.node, axis=1).ravel().nonzero()[0]
            keys, weights = keys.take(kept), None if weights is None else weights.take(kept)
        if kind.numeric or size > DENSE_CELLS * len(keys) + DENSE_EXTRA:
            return self._sparse(*tally(keys, weights, size), kind.width, kind.numeric, where)
        counts = totals(keys, weights, size).reshape(-1, kind.width, self.classes)
        if wanted is not None:
            where = wanted.T.ravel().nonzero()[0]
            counts = counts.take(where, axis=0)
        values = np.arange(kind.width - self.gaps).repeat(len(where))
        return Tables(counts.T[:, self.gaps :].copy(), *DENSE_GROUPS, values, values, False, where)

    def _sparse(self, keys: Ints, counts: Counts, width: int, numeric: bool, where: Ints) -> Tables:
        """From the cells that are not empty. Keys hold table, value and class, and are in rising order."""
        if self.gaps:
            known = (keys % (width * self.classes) >= self.classes).nonzero()[0]
            keys, counts = keys.take(known), counts.take(known)
        lowest = highest = keys // self.classes
        label = keys - lowest * self.classes
        if numeric and self.stretches:
            bounds = _stretches(lowest, label, width)
            counts, first, last = between(bounds, counts), bounds[:-1], bounds[1:] - 1
            lowest, highest, label = lowest.take(first), lowest.take(last), label.take(last)
        lines = Runs(highest)
        lowest, highest = lowest.take(lines.starts), highest.take(lines.starts)
        table = highest // width
        tables, zero = Runs(table), table * width + self.gaps

        # In order of class, the cells of each column lie together, in order of value.
        order = label.astype(np.min_scalar_type(self.classes)).argsort(kind="stable")
        line = lines.group.take(order)
        cell_table = tables.group.take(line)
        columns = Runs(label.take(order) * len(where) + cell_table)
        column_table = cell_table.take(columns.starts)
        groups = Listed(line, lines.groups), columns, tables, Listed(column_table, tables.groups)
        where = where.take(table.take(tables.starts))
        return Tables(counts.take(order), *groups, lowest - zero, highest - zero, numeric, where)


def _stretches(slots: Ints, label: Ints, width: int) -> Ints:
    """The bounds of the stretches of values that all have one class.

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
    return ends.nonzero()[0]
