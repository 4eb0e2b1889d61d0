"""Tables of things by questions that hold the chance of a yes, in as little memory as their answers allow.

The first questions of a table are *dense*: a row of them takes one byte a cell. The others are *sparse*: only
an answered cell is kept, as its offset from the question's base. A thing with no row at all is the base.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bot.entropy import Reals
from bot.game.knowledge.cells import Floats, Ints

Indices = NDArray[np.integer[Any]]
# An ndarray or a scipy csr_array. They share the operations that are used here, but no type.
Matrix = Any
Codes = NDArray[np.uint8]

# The chance that each code stands for. The steps are even in log-odds, so a small chance stays precise.
_MIDDLE, _STEPS_A_UNIT = 127, 24
CHANCES: Floats = (1 / (1 + np.exp((_MIDDLE - np.arange(256)) / _STEPS_A_UNIT))).astype(np.float32)
# Rows decoded at once. More takes memory.
_CHUNK = 1024


def encoded(chances: Reals) -> Codes:
    chances = chances.clip(CHANCES[0], CHANCES[-1])
    return np.asarray(np.rint(np.log(chances / (1 - chances)) * _STEPS_A_UNIT + _MIDDLE), np.uint8)


@dataclass(frozen=True, eq=False)
class Rows:
    """One layer of a table: the rows of some things, in rising order, as dense codes or as sparse offsets."""

    things: Ints
    base: Floats
    values: Matrix

    def columns(self, questions: Indices) -> Codes:
        """(these questions, things) of a dense layer, without the memory that `by_question` takes."""
        return np.ascontiguousarray(self.values.take(questions, 1).T)

    @cached_property
    def by_question(self) -> Matrix:
        """The values transposed, since a game reads whole columns."""
        return (
            np.ascontiguousarray(self.values.T)
            if isinstance(self.values, np.ndarray)
            else self.values.T.tocsr()
        )

    @cached_property
    def lengths(self) -> Floats:
        """How far each dense row is from the base."""
        base = self.base[: self.values.shape[1]]
        chunks = np.split(self.values, range(_CHUNK, len(self.things), _CHUNK))
        return np.concatenate([np.linalg.norm(CHANCES.take(codes) - base, axis=1) for codes in chunks])

    def __reduce__(self) -> tuple[type["Rows"], tuple[Ints, Floats, Matrix]]:
        # Without what is cached, which is as large again.
        return Rows, (self.things, self.base, self.values)


def dense_of(things: Indices, base: Floats, layers: Sequence[Rows]) -> tuple[Indices, Codes]:
    """Which of the things have a dense row, and those rows. Each comes from the last layer that has it."""
    parts = list(_latest(things, layers))
    rows = np.sort(np.concatenate([np.empty(0, np.intp), *(positions for positions, _ in parts)]))
    width = max((values.shape[1] for _, values in parts), default=0)
    codes = np.empty((len(rows), width), np.uint8)
    for positions, values in parts:
        here, narrow = np.searchsorted(rows, positions), values.shape[1]
        codes[here, :narrow] = values
        if narrow < width:
            codes[here, narrow:] = encoded(base[narrow:width])
    return rows, codes


def sparse_of(things: Indices, base: Floats, layers: Sequence[Rows]) -> Matrix | None:
    """(things, questions): their sparse offsets, if any. Each row is from the last layer that has it."""
    parts = [(positions.astype(np.int32), values.tocoo()) for positions, values in _latest(things, layers)]
    if not parts:
        return None
    rows = np.concatenate([positions[part.row] for positions, part in parts])
    questions = np.concatenate([part.col for _, part in parts])
    offsets = np.concatenate([part.data for _, part in parts])
    return sparse.csr_array((offsets, (rows, questions)), shape=(len(things), len(base)))


def _latest(things: Indices, layers: Sequence[Rows]) -> Iterator[tuple[Indices, Matrix]]:
    """For each layer, the positions in `things` of those whose latest row it has, and those rows."""
    positions = np.arange(len(things))
    for layer in reversed(layers):
        if len(layer.things) and len(positions):
            row = np.searchsorted(layer.things, things[positions]).clip(max=len(layer.things) - 1)
            here = layer.things[row] == things[positions]
            if here.any():
                yield positions[here], layer.values[row[here]]
            positions = positions[~here]


@dataclass(frozen=True, eq=False)
class ChanceMatrix:
    """The whole rows of some things, ready for arithmetic."""

    # (questions,)
    base: Floats
    count: int
    # Which rows are dense, in rising order, and their codes (dense rows, dense questions).
    dense: Indices
    codes: Codes
    # (count, questions), or None if there are none.
    offsets: Matrix | None = None
    # What each code stands for.
    table: Floats | None = None

    def mapped(self, function: Callable[[Reals], Reals]) -> "ChanceMatrix":
        """The table with a function applied to every cell."""
        base, offsets = function(self.base).astype(np.float32), self.offsets
        if offsets is not None:
            data = function(self.base[offsets.indices] + offsets.data) - base[offsets.indices]
            offsets = sparse.csr_array((data, offsets.indices, offsets.indptr), shape=offsets.shape)
        return replace(self, base=base, offsets=offsets, table=function(self._table).astype(np.float32))

    def only(self, questions: Indices) -> "ChanceMatrix":
        """The table of these questions alone, which come in rising order."""
        codes = self.codes[:, questions[questions < self.codes.shape[1]]]
        offsets = None if self.offsets is None else self.offsets[:, questions]
        return replace(self, base=self.base[questions], codes=codes, offsets=offsets)

    def summed(self, weights: Matrix) -> Floats:
        """From weights (sums, rows), the weighted sums of the rows (sums, questions)."""
        sums: Floats = weights.sum(1)[:, None] * self.base
        if self.offsets is not None:
            sums += _full(weights @ self.offsets)
        width, used = self.codes.shape[1], np.flatnonzero(weights.sum(0)[self.dense])
        for start in range(0, len(used), _CHUNK):
            some = used[start : start + _CHUNK]
            part = weights[:, self.dense[some]]
            sums[:, :width] += (
                part @ self._table.take(self.codes[some]) - part.sum(1)[:, None] * self.base[:width]
            )
        return sums

    def at(self, rows: Indices, questions: Indices) -> Floats:
        """The cell of each row and the question beside it."""
        cells: Floats = self.base[questions]
        dense_row = np.full(self.count, -1)
        dense_row[self.dense] = np.arange(len(self.dense))
        dense = (dense_row[rows] >= 0) & (questions < self.codes.shape[1])
        cells[dense] = self._table.take(self.codes[dense_row[rows[dense]], questions[dense]])
        return cells if self.offsets is None else cells + _full(self.offsets[rows, questions])

    def columns(self, questions: Indices) -> Floats:
        """(rows, these questions)"""
        dense = np.flatnonzero(questions < self.codes.shape[1])
        cells = decoded = self._table.take(self.codes[:, questions[dense]])
        if decoded.shape != (self.count, len(questions)):
            cells = np.tile(self.base[questions], (self.count, 1))
            cells[self.dense[:, None], dense] = decoded
        return cells if self.offsets is None else cells + _full(self.offsets[:, questions])

    @property
    def _table(self) -> Floats:
        return CHANCES if self.table is None else self.table


def _full(matrix: Matrix) -> Floats:
    return np.asarray(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())
