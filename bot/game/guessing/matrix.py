"""A table of things by questions, whether it is small and full or huge and nearly empty."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bot.entropy import Reals
from bot.game.knowledge.cells import Floats

Indices = NDArray[np.integer[Any]]
# An ndarray or a scipy csr_array. They share the operations that are used here, but no type.
Matrix = Any


@dataclass(frozen=True, eq=False)
class ChanceMatrix:
    """A cell is its question's base plus its offset, so a cell that nobody has answered need take no room."""

    base: Floats
    offset: Matrix

    @property
    def is_full(self) -> bool:
        return isinstance(self.offset, np.ndarray)

    @classmethod
    def gathered(cls, base: Floats, count: int, parts: Sequence[tuple[Indices, Matrix]]) -> "ChanceMatrix":
        """Put each part's rows of offsets at its indices. A part may lack the newest questions."""
        if all(isinstance(offset, np.ndarray) for _, offset in parts):
            full = np.zeros((count, len(base)), np.float32)
            for indices, offset in parts:
                full[indices, : offset.shape[1]] = offset
            return cls(base, full)
        cells = [(indices.astype(np.int32), sparse.coo_array(offset)) for indices, offset in parts]
        rows = np.concatenate([indices[part.row] for indices, part in cells])
        questions = np.concatenate([part.col for _, part in cells])
        offsets = np.concatenate([part.data for _, part in cells])
        return cls(base, sparse.csr_array((offsets, (rows, questions)), shape=(count, len(base))))

    def mapped(self, function: Callable[[Reals], Reals]) -> "ChanceMatrix":
        """The table with a function applied to every cell."""
        base = function(self.base).astype(np.float32)
        if self.is_full:
            return ChanceMatrix(base, function(self.base + self.offset) - base)
        questions = self.offset.indices
        offsets = function(self.base[questions] + self.offset.data) - base[questions]
        return ChanceMatrix(
            base, sparse.csr_array((offsets, questions, self.offset.indptr), shape=self.offset.shape)
        )

    def summed(self, weights: Matrix) -> Floats:
        """The weighted sum of the rows, for each row of weights."""
        return np.asarray(weights.sum(-1)[..., None] * self.base + _full(weights @ self.offset))

    def at(self, rows: Indices, questions: Indices) -> Floats:
        return self.base[questions] + _full(self.offset[rows, questions])

    def columns(self, questions: Indices) -> Floats:
        """One row for each of these questions."""
        return self.base[questions, None] + _full(self._by_question[questions])

    @cached_property
    def lengths(self) -> Floats:
        """How far each row is from the base."""
        return np.asarray(np.sqrt((self.offset**2).sum(1)))

    @cached_property
    def _by_question(self) -> Matrix:
        return np.ascontiguousarray(self.offset.T) if self.is_full else self.offset.T.tocsr()

    def __reduce__(self) -> tuple[type["ChanceMatrix"], tuple[Floats, Matrix]]:
        # Without what is cached, which is as large again.
        return ChanceMatrix, (self.base, self.offset)


def _full(matrix: Matrix) -> Floats:
    return np.asarray(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())
