"""The chance that a player who is thinking of a thing says yes to a question."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from bot.game.guessing import smoothing, tuning
from bot.game.guessing.matrix import CHANCES, ChanceMatrix, Codes, Indices, Rows, decoded, dense_of, sparse_of
from bot.game.guessing.scopes import EVERYTHING, Scopes
from bot.game.knowledge.cells import Bools, Cells, Floats
from bot.game.knowledge.patched import Patched
from bot.game.play.answers import Answer

# How many of the starter pack's columns are kept decoded, at four bytes a thing. All games open alike.
_KEPT_COLUMNS = 160


@dataclass(frozen=True, eq=False)
class StarterRows(Rows):
    """The starter pack's layer, with the arrays of which each server keeps only its differences."""

    popularity: Floats
    prior: Floats


@dataclass(frozen=True, eq=False)
class AnswerModel:
    """Layers of rows, of which the last that has a thing's row counts.

    The starter pack's layer is shared by every server. Each adds one for the rows that its answers changed
    at the last fit, and one for those that they have changed since.
    """

    patched_popularity: Patched
    # These three are (questions,). smoothing.py explains the base and the doubt.
    askable: Bools
    base: Floats
    doubt: Floats
    scopes: Scopes
    # How many of the first questions are dense: see matrix.py.
    width: int
    starter: StarterRows | None = None
    dense: tuple[Rows, ...] = ()
    sparse: tuple[Rows, ...] = ()

    @classmethod
    def of_pack(cls, codes: Codes, base: Floats, popularity: Floats, scopes: Scopes) -> "AnswerModel":
        things = np.arange(len(codes), dtype=np.int32)
        starter = StarterRows(things, base, codes, popularity, popularity**tuning.POPULARITY_POWER)
        doubt = np.full_like(base, tuning.LEAST_DOUBT)
        return cls(
            _patched(popularity, starter), np.ones(len(base), bool), base, doubt, scopes, len(base), starter
        )

    @classmethod
    def fit(
        cls,
        cells: Cells,
        popularity: Floats,
        askable: Bools,
        scopes: Scopes | None = None,
        starter: StarterRows | None = None,
    ) -> "AnswerModel":
        """`cells` are all that has been said apart from the starter pack."""
        known = len(starter.base) if starter else 0
        base = smoothing.bases(cells, len(askable), beside_pack=known > 0)
        if starter:
            base[:known] = starter.base
        scopes = scopes or Scopes([EVERYTHING] * len(askable))
        width = smoothing.dense_width(cells, len(askable), known)
        doubt = smoothing.doubts(cells, base)
        model = cls(_patched(popularity, starter), askable, base, doubt, scopes, width, starter)
        dense, sparse = (
            model._dense_rows(cells),
            smoothing.sparse_rows(cells[cells.question >= width], base, doubt),
        )
        return replace(model, dense=(dense,), sparse=(sparse,))

    def revised(
        self, cells: Cells, popularity: Floats, askable: Bools, scopes: Scopes | None = None
    ) -> "AnswerModel":
        """The model with all the cells of a few things replaced or added, far sooner than by a new fit."""
        base, doubt = self.base, self.doubt
        if len(askable) > len(base):
            bases = smoothing.bases(cells, len(askable), beside_pack=self.starter is not None)
            base = np.append(base, bases[len(base) :])
            doubt = np.append(doubt, smoothing.doubts(cells, base)[len(doubt) :])
        scopes = scopes or Scopes([EVERYTHING] * len(askable))
        model = replace(self.with_in_play(popularity, askable), base=base, doubt=doubt, scopes=scopes)
        dense, sparse_layers = model._dense_rows(cells), self.sparse
        if len(self.dense) > 1:
            things = np.union1d(self.dense[1].things, dense.things)
            dense = Rows(things, base, dense_of(things, base, (self.dense[1], dense))[1])
        if (is_sparse := cells.question >= self.width).any():
            sparse = smoothing.sparse_rows(cells[is_sparse], base, doubt)
            if len(self.sparse) > 1:
                things = np.union1d(self.sparse[1].things, sparse.things)
                sparse = Rows(things, base, sparse_of(things, base, (self.sparse[1], sparse)))
            sparse_layers = (self.sparse[0], sparse)
        return replace(model, dense=(self.dense[0], dense), sparse=sparse_layers)

    def with_in_play(self, popularity: Floats, askable: Bools) -> "AnswerModel":
        return replace(self, patched_popularity=_patched(popularity, self.starter), askable=askable)

    @property
    def popularity(self) -> Floats:
        """(things,). It is 0 for a removed thing."""
        return self.patched_popularity.whole

    @property
    def prior(self) -> Floats:
        """(things,): each thing's weight before any answer."""
        return self._prior.whole

    @property
    def wary_prior(self) -> Floats:
        """(things,): the prior for a game's first guess, in which no lesson outranks a well-known thing."""
        return np.minimum(
            self.prior, np.maximum(self.popularity, tuning.WARY_POPULARITY) ** tuning.POPULARITY_POWER
        )

    @property
    def size(self) -> int:
        """The bytes that it does not share with the starter pack, apart from its scopes."""
        layers = sum(rows.size for rows in (*self.dense, *self.sparse))
        # The prior is as large as the popularity, and the first layers may have an older base.
        return layers + 2 * self.patched_popularity.size + 2 * self.base.nbytes + self.doubt.nbytes

    def of(self, things: Indices) -> ChanceMatrix:
        """The rows of these things."""
        rows, codes = dense_of(things, self.base, self._dense_layers)
        return ChanceMatrix(self.base, len(things), rows, codes, sparse_of(things, self.base, self.sparse))

    def columns(self, questions: Indices) -> Floats:
        """(these questions, things): the chance of yes."""
        chances = np.empty((len(questions), len(self.patched_popularity)), np.float32)
        first = len(self.starter.things) if self.starter else 0
        chances[:, first:] = self.base[questions, None]
        if starter := self.starter:
            for row, question in enumerate(questions.tolist()):
                is_held = question < len(starter.base)
                chances[row, :first] = _starter_column(starter, question) if is_held else self.base[question]
        for rows in self.dense:
            if len(rows.things):
                [held] = (questions < rows.values.shape[1]).nonzero()
                # A slice is several times faster.
                is_slice = rows.things[-1] == len(rows.things) - 1
                where = (held, slice(len(rows.things))) if is_slice else (held[:, None], rows.things)
                chances[where] = decoded(rows.by_question(questions[held]))
        for rows in (rows for rows in self.sparse if len(rows.things)):
            held = np.flatnonzero((questions >= self.width) & (questions < len(rows.base)))
            if len(held):
                offsets = rows.by_question(questions[held])
                chances[held[:, None], rows.things] = self.base[questions[held], None] + offsets
        return chances

    def trust(self, thing: int, answers: Mapping[int, Answer]) -> float:
        """How much a game's answers should count: less than 1 if they contradict what is firmly known."""
        said = {question: answer.value for question, answer in answers.items() if question < len(self.base)}
        [chance] = self.of(np.array([thing])).columns(np.array([*said], int))
        firm = abs(chance - 0.5) > 0.5 - tuning.FIRM
        contradicted = np.sum(firm & ((chance - 0.5) * (np.array([*said.values()]) - 0.5) < 0))
        excess = max(contradicted - 1 - tuning.HONEST_DIFFERENCES * firm.sum(), 0)
        return max(float(tuning.TRUST_PER_LIE**excess), tuning.LEAST_TRUST)

    @property
    def _dense_layers(self) -> tuple[Rows, ...]:
        return (self.starter, *self.dense) if self.starter else self.dense

    @cached_property
    def _prior(self) -> Patched:
        prior, shared = self.popularity**tuning.POPULARITY_POWER, self.starter.prior if self.starter else None
        if shared is not None and len(prior) > len(shared):
            # A thing that was picked here is likelier to be picked again than most of the pack's things.
            pack, added = prior[: len(shared)], prior[len(shared) :]
            picks = (self.popularity[len(pack) :] - 1).clip(0, 1)
            extra = picks * tuning.TAUGHT_POPULARITY**tuning.POPULARITY_POWER
            added += extra * min(1, tuning.TAUGHT_SHARE * pack.sum() / max(extra.sum(), 1))
        return Patched.of(prior, shared)

    def _dense_rows(self, cells: Cells) -> Rows:
        base, doubt, starter, is_dense = self.base, self.doubt, self.starter, cells.question < self.width
        is_starter = cells.thing < (len(starter.things) if starter else 0)
        parts = [(np.empty(0, np.int32), np.empty((0, self.width), np.uint8))]
        if starter and (inherited := is_dense & is_starter).any():
            parts.append(smoothing.starter_rows(cells[inherited], base, doubt, self.width, starter))
        if (own := is_dense & ~is_starter).any():
            askable, lenders = self.askable[: self.width], self._dense_layers
            parts.append(
                smoothing.borrowed_rows(cells[own], base, doubt, askable, lenders, beside_pack=bool(starter))
            )
        things, codes = map(np.concatenate, zip(*parts, strict=True))
        return Rows(things, base, codes)


def _patched(popularity: Floats, starter: StarterRows | None) -> Patched:
    return Patched.of(popularity, starter.popularity if starter else None)


@lru_cache(_KEPT_COLUMNS)
def _starter_column(starter: Rows, question: int) -> Floats:
    """(starter things,). The pack never changes, and every server shares it."""
    column: Floats = CHANCES.take(starter.values[:, question])
    return column
