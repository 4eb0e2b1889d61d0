"""The chance that a player who is thinking of a thing says yes to a question."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from bot.entropy import binary_entropy
from bot.game.answers import Answer
from bot.game.cells import Bools, Cells, Floats, Ints

STARTER_WEIGHT = 3.0
CORRECTION_WEIGHT = 20.0
SLIP = 0.02


@dataclass(frozen=True, eq=False)
class Rows:
    cells: Cells
    things: Ints
    lean: sparse.csr_array
    noise: sparse.csr_array
    columns: sparse.csc_array

    @classmethod
    def fit(cls, cells: Cells, base: Floats) -> "Rows":
        things, row = np.unique(cells.thing, return_inverse=True)
        usual = base[cells.question]
        chance = np.clip((cells.yes + 0.3 * usual) / (cells.yes + cells.no + 0.3), SLIP, 1 - SLIP)
        lean, noise = (
            sparse.csr_array((data, (row, cells.question)), shape=(len(things), len(base)))
            for data in (chance - usual, binary_entropy(chance) - binary_entropy(usual))
        )
        return cls(cells, things, lean, noise, lean.tocsc())


@dataclass(frozen=True, eq=False)
class Odds:
    popularity: Floats
    askable: Bools
    base: Floats
    own: tuple[Rows, ...]
    under: "Odds | None"

    @classmethod
    def fit(cls, cells: Cells, popularity: Floats, askable: Bools, under: "Odds | None" = None) -> "Odds":
        count = np.bincount(cells.question, minlength=len(askable))
        yes = np.bincount(cells.question, cells.share, len(askable))
        base = ((yes + 1) / (count + 2.5)).astype(np.float32)
        if under:
            base[: len(under.base)] = under.base
        return cls(popularity, askable, base, (Rows.fit(cells, base), Rows.fit(cells[:0], base)), under)

    def revised(self, cells: Cells, popularity: Floats, askable: Bools) -> "Odds":
        base = np.append(self.base, np.full(len(askable) - len(self.base), 0.4, np.float32))
        old = self.own[1].cells
        old = old[~np.isin(old.thing, cells.thing)]
        both = Cells.summed(
            *(np.append(getattr(old, n), getattr(cells, n)) for n in ("thing", "question", "yes", "no"))
        )
        return Odds(popularity, askable, base, (self.own[0], Rows.fit(both, base)), self.under)

    @property
    def layers(self) -> tuple[Rows, ...]:
        return (*(self.under.layers if self.under else ()), *self.own)

    def chances(self, question: int) -> Floats:
        result = np.full(len(self.popularity), self.base[question], np.float32)
        for rows in self.layers:
            result[rows.things] = self.base[question]
            if question < rows.columns.shape[1]:
                span = slice(*rows.columns.indptr[question : question + 2])
                result[rows.things[rows.columns.indices[span]]] += rows.columns.data[span]
        return result

    def expected(self, things: Ints, weights: Floats) -> tuple[Floats, Floats]:
        yes, noise = self.base.copy(), binary_entropy(self.base).astype(np.float32)
        for rows in reversed(self.layers):
            if len(rows.things):
                at = np.minimum(np.searchsorted(rows.things, things), len(rows.things) - 1)
                here = rows.things[at] == things
                yes[: rows.lean.shape[1]] += weights[here] @ rows.lean[at[here]]
                noise[: rows.lean.shape[1]] += weights[here] @ rows.noise[at[here]]
                things, weights = things[~here], weights[~here]
        return yes, noise

    def trust(self, thing: int, answers: Mapping[int, Answer]) -> float:
        return 1.0
