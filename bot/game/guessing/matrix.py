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
    """A cell is its question's base plus its lean, so a cell that nobody has answered need take no room."""

    base: Floats
    lean: Matrix

    @property
    def is_full(self) -> bool:
        return isinstance(self.lean, np.ndarray)

    @classmethod
    def gathered(cls, base: Floats, count: int, parts: Sequence[tuple[Indices, Matrix]]) -> "ChanceMatrix":
        """Put each part's rows of leans at its places. A part may lack the newest questions."""
        if all(isinstance(lean, np.ndarray) for _, lean in parts):
            full = np.zeros((count, len(base)), np.float32)
            for places, lean in parts:
                full[places, : lean.shape[1]] = lean
            return cls(base, full)
        cells = [(places.astype(np.int32), sparse.coo_array(lean)) for places, lean in parts]
        rows = np.concatenate([places[part.row] for places, part in cells])
        questions = np.concatenate([part.col for _, part in cells])
        leans = np.concatenate([part.data for _, part in cells])
        return cls(base, sparse.csr_array((leans, (rows, questions)), shape=(count, len(base))))

    def mapped(self, function: Callable[[Reals], Reals]) -> "ChanceMatrix":
        """The table with a function applied to every cell."""
        base = function(self.base).astype(np.float32)
        if self.is_full:
            return ChanceMatrix(base, function(self.base + self.lean) - base)
        questions = self.lean.indices
        leans = function(self.base[questions] + self.lean.data) - base[questions]
        return ChanceMatrix(
            base, sparse.csr_array((leans, questions, self.lean.indptr), shape=self.lean.shape)
        )

    def summed(self, weights: Matrix) -> Floats:
        """The weighted sum of the rows, for each row of weights."""
        return np.asarray(weights.sum(-1)[..., None] * self.base + _full(weights @ self.lean))

    def at(self, rows: Indices, questions: Indices) -> Floats:
        return self.base[questions] + _full(self.lean[rows, questions])

    def rows(self, rows: Indices) -> Floats:
        return self.base + _full(self.lean[rows])

    def columns(self, questions: Indices) -> Floats:
        """One row for each of these questions."""
        return self.base[questions, None] + _full(self._by_question[questions])

    @cached_property
    def lengths(self) -> Floats:
        """How far each row is from the base."""
        return np.asarray(np.sqrt((self.lean**2).sum(1)))

    @cached_property
    def _by_question(self) -> Matrix:
        return np.ascontiguousarray(self.lean.T) if self.is_full else self.lean.T.tocsr()

    def __reduce__(self) -> tuple[type["ChanceMatrix"], tuple[Floats, Matrix]]:
        # Without what is cached, which is as large again.
        return ChanceMatrix, (self.base, self.lean)


def _full(matrix: Matrix) -> Floats:
    return np.asarray(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())
