"""Tables of things by questions that hold the chance of a yes, in as little memory as their answers allow.

The first questions of a table are *dense*: a row of them takes one byte a cell. The others are *sparse*: only
an answered cell is kept, as its offset from the question's base. A thing with no row at all is the base.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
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
# Cells decoded at once. Many more would not fit in the processor's cache, and take twice as long each.
AT_ONCE = 200_000
# Rows summed at once. More takes memory.
_SUMMED = 1024
# A layer with no more cells than this is read by question about as fast without a transposed copy.
_FEW_CELLS = 400_000


def spans(count: int, length: int) -> list[slice]:
    """The numbers below `count`, so many at a time."""
    length = max(length, 1)
    return [slice(start, min(start + length, count)) for start in range(0, count, length)]


def encoded(chances: Reals) -> Codes:
    chances = np.minimum(np.maximum(chances, CHANCES[0]), CHANCES[-1])
    return np.asarray(np.rint(np.log(chances / (1 - chances)) * _STEPS_A_UNIT + _MIDDLE), np.uint8)


def decoded(codes: Codes, table: Floats = CHANCES, into: Floats | None = None) -> Floats:
    """What each code of a matrix stands for."""
    values = np.empty(codes.shape, np.float32) if into is None else into
    for rows in spans(len(codes), AT_ONCE // max(codes.shape[1], 1)):
        # No code is out of range, and "wrap" is the quickest of the ways to check that.
        table.take(codes[rows], out=values[rows], mode="wrap")
    return values


def widened(codes: Codes, base: Floats, width: int) -> Codes:
    """Dense rows, with the base for the questions that they lack."""
    if codes.shape[1] == width:
        return codes
    return np.hstack([codes, encoded(base[None, codes.shape[1] : width]).repeat(len(codes), 0)])


@dataclass(frozen=True, eq=False)
class Rows:
    """One layer of a table: the rows of some things, in rising order, as dense codes or as sparse offsets."""

    things: Ints
    base: Floats
    values: Matrix

    def columns(self, questions: Indices) -> Codes:
        """(these questions, things) of a dense layer, without the memory that `by_question` takes."""
        return np.ascontiguousarray(self.values.T[questions])

    def by_question(self, questions: Indices) -> Matrix:
        """(these questions, things), as codes or as offsets. It is for games, which read whole columns."""
        if self._is_dense:
            return (self._transposed if self._is_kept_twice else self.values.T)[questions]
        by_question, offsets = self._transposed, np.zeros((len(questions), len(self.things)), np.float32)
        # Far quicker than scipy's indexing, for the few questions of a game.
        for row, question in zip(offsets, questions.tolist(), strict=True):
            cells = slice(*by_question.indptr[question : question + 2])
            row[by_question.indices[cells]] = by_question.data[cells]
        return offsets

    @property
    def size(self) -> int:
        """Its bytes, once games have read it."""
        if self._is_dense:
            return int(self.values.size) * (1 + self._is_kept_twice)
        return 16 * int(self.values.nnz) + 4 * len(self.base) if len(self.things) else 0

    @cached_property
    def lengths(self) -> Floats:
        """How far each dense row is from the base."""
        base = self.base[: self.values.shape[1]]
        chunks = (self.values[rows] for rows in spans(len(self.things), AT_ONCE // max(len(base), 1)))
        return np.concatenate([np.linalg.norm(decoded(codes) - base, axis=1) for codes in chunks])

    @property
    def _is_dense(self) -> bool:
        return isinstance(self.values, np.ndarray)

    @property
    def _is_kept_twice(self) -> bool:
        return bool(self.values.size > _FEW_CELLS)

    @cached_property
    def _transposed(self) -> Matrix:
        return np.ascontiguousarray(self.values.T) if self._is_dense else self.values.tocsc()

    def __reduce__(self) -> tuple[type["Rows"], tuple[Any, ...]]:
        # Without what is cached, which is as large again.
        return type(self), tuple(getattr(self, field.name) for field in fields(self))


def dense_of(things: Indices, base: Floats, layers: Sequence[Rows]) -> tuple[Indices, Codes]:
    """Which of the things have a dense row, and those rows. Each comes from the last layer that has it."""
    parts = [(positions, values[rows]) for positions, values, rows in _latest(things, layers)]
    rows = np.sort(np.concatenate([np.empty(0, np.intp), *(positions for positions, _ in parts)]))
    width = max((values.shape[1] for _, values in parts), default=0)
    codes = np.empty((len(rows), width), np.uint8)
    for positions, values in parts:
        codes[rows.searchsorted(positions)] = widened(values, base, width)
    return rows, codes


def sparse_of(things: Indices, base: Floats, layers: Sequence[Rows]) -> Matrix | None:
    """(things, questions): their sparse offsets, if any. Each row is from the last layer that has it."""
    parts = list(_latest(things, layers))
    if not parts:
        return None
    # Copied by hand, since scipy's indexing and stacking take ten times as long on a few rows.
    sizes = np.zeros(len(things) + 1, np.int32)
    for positions, values, rows in parts:
        sizes[positions + 1] = values.indptr[rows + 1] - values.indptr[rows]
    ends = sizes.cumsum(dtype=np.int32)
    offsets, questions = np.empty(ends[-1], np.float32), np.empty(ends[-1], np.int32)
    for positions, values, rows in parts:
        size = sizes[positions + 1]
        within = np.arange(size.sum()) - (size.cumsum() - size).repeat(size)
        source, target = values.indptr[rows].repeat(size) + within, ends[positions].repeat(size) + within
        offsets[target], questions[target] = values.data[source], values.indices[source]
    return sparse.csr_array((offsets, questions, ends), (len(things), len(base)))


def _latest(things: Indices, layers: Sequence[Rows]) -> Iterator[tuple[Indices, Matrix, Indices]]:
    """For each layer: where in `things` are those whose latest row it has, its values, and those rows."""
    positions = np.arange(len(things))
    for layer in reversed(layers):
        if len(layer.things) and len(positions):
            wanted = things[positions].astype(layer.things.dtype, copy=False)
            row = layer.things[:-1].searchsorted(wanted)
            here = layer.things[row] == wanted
            if here.any():
                yield positions[here], layer.values, row[here]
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
        for some in (used[rows] for rows in spans(len(used), _SUMMED)):
            part = weights[:, self.dense[some]]
            sums[:, :width] += (
                part @ decoded(self.codes[some], self._table) - part.sum(1)[:, None] * self.base[:width]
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
        cells = held = decoded(self.codes.take(questions[dense], 1), self._table)
        if held.shape != (self.count, len(questions)):
            cells = np.tile(self.base[questions], (self.count, 1))
            cells[self.dense[:, None], dense] = held
        return cells if self.offsets is None else cells + _full(self.offsets[:, questions])

    @property
    def _table(self) -> Floats:
        return CHANCES if self.table is None else self.table


def _full(matrix: Matrix) -> Floats:
    return np.asarray(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())
