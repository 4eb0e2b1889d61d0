"""The chance that a player who is thinking of a thing says yes to a question."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from bot.game.guessing import smoothing, tuning
from bot.game.guessing.matrix import CHANCES, ChanceMatrix, Codes, Indices, Rows, dense_of, sparse_of
from bot.game.guessing.scopes import EVERYTHING, Scopes
from bot.game.knowledge.cells import Bools, Cells, Floats
from bot.game.play.answers import Answer

# How many of the starter pack's columns are kept decoded, at four bytes a thing. All games open alike.
_KEPT_COLUMNS = 160


@dataclass(frozen=True, eq=False)
class AnswerModel:
    """Layers of rows, of which the last that has a thing's row counts.

    The starter pack's layer is shared by every server. Each adds one for the rows that its answers changed
    at the last fit, and one for those that they have changed since.
    """

    # (things,). It is 0 for a removed thing.
    popularity: Floats
    # These three are (questions,). smoothing.py explains the base and the doubt.
    askable: Bools
    base: Floats
    doubt: Floats
    scopes: Scopes
    # How many of the first questions are dense: see matrix.py.
    width: int
    starter: Rows | None = None
    dense: tuple[Rows, ...] = ()
    sparse: tuple[Rows, ...] = ()

    @classmethod
    def of_pack(cls, codes: Codes, base: Floats, popularity: Floats, scopes: Scopes) -> "AnswerModel":
        starter = Rows(np.arange(len(codes), dtype=np.int32), base, codes)
        doubt = np.full_like(base, tuning.LEAST_DOUBT)
        return cls(popularity, np.ones(len(base), bool), base, doubt, scopes, len(base), starter)

    @classmethod
    def fit(
        cls,
        cells: Cells,
        popularity: Floats,
        askable: Bools,
        scopes: Scopes | None = None,
        starter: Rows | None = None,
    ) -> "AnswerModel":
        """`cells` are all that has been said apart from the starter pack."""
        known = len(starter.base) if starter else 0
        base = smoothing.bases(cells, len(askable), beside_pack=known > 0)
        if starter:
            base[:known] = starter.base
        scopes = scopes or Scopes([EVERYTHING] * len(askable))
        width = smoothing.dense_width(cells, len(askable), known)
        model = cls(popularity, askable, base, smoothing.doubts(cells, base), scopes, width, starter)
        dense, sparse = model._estimated(cells)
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
        model = replace(self, popularity=popularity, askable=askable, base=base, doubt=doubt, scopes=scopes)
        dense, sparse = model._estimated(cells)
        if len(self.dense) > 1:
            things = np.union1d(self.dense[1].things, dense.things)
            dense = Rows(things, base, dense_of(things, base, (self.dense[1], dense))[1])
            if len(sparse.things):
                things = np.union1d(self.sparse[1].things, sparse.things)
                sparse = Rows(things, base, sparse_of(things, base, (self.sparse[1], sparse)))
            else:
                sparse = self.sparse[1]
        return replace(model, dense=(self.dense[0], dense), sparse=(self.sparse[0], sparse))

    @cached_property
    def prior(self) -> Floats:
        """(things,): each thing's weight before any answer."""
        prior: Floats = self.popularity**tuning.POPULARITY_POWER
        if self.starter:
            # A thing that was picked here is likelier to be picked again than most of the pack's things.
            pack, added = np.split(prior, [len(self.starter.things)])
            picks = (self.popularity[len(pack) :] - 1).clip(0, 1)
            extra = picks * tuning.TAUGHT_POPULARITY**tuning.POPULARITY_POWER
            added += extra * min(1, tuning.TAUGHT_SHARE * pack.sum() / max(extra.sum(), 1))
        return prior

    def of(self, things: Indices) -> ChanceMatrix:
        """The rows of these things."""
        rows, codes = dense_of(things, self.base, self._dense_layers)
        return ChanceMatrix(self.base, len(things), rows, codes, sparse_of(things, self.base, self.sparse))

    def columns(self, questions: Indices) -> Floats:
        """(these questions, things): the chance of yes."""
        chances = np.empty((len(questions), len(self.popularity)), np.float32)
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
                chances[where] = CHANCES.take(rows.by_question[questions[held]])
        for rows in (rows for rows in self.sparse if len(rows.things)):
            held = np.flatnonzero((questions >= self.width) & (questions < len(rows.base)))
            if len(held):
                offsets = rows.by_question[questions[held]].toarray()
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

    def _estimated(self, cells: Cells) -> tuple[Rows, Rows]:
        """The dense rows and the sparse rows for these cells."""
        base, doubt, is_dense = self.base, self.doubt, cells.question < self.width
        is_starter = cells.thing < (len(self.starter.things) if self.starter else 0)
        parts = [
            smoothing.borrowed_rows(
                cells[is_dense & ~is_starter],
                base,
                doubt,
                self.askable[: self.width],
                self._dense_layers,
                beside_pack=self.starter is not None,
            )
        ]
        if self.starter:
            parts.insert(
                0, smoothing.starter_rows(cells[is_dense & is_starter], base, doubt, self.width, self.starter)
            )
        things, codes = map(np.concatenate, zip(*parts, strict=True))
        return Rows(things, base, codes), smoothing.sparse_rows(cells[~is_dense], base, doubt)


@lru_cache(_KEPT_COLUMNS)
def _starter_column(starter: Rows, question: int) -> Floats:
    """(starter things,). The pack never changes, and every server shares it."""
    column: Floats = CHANCES.take(starter.values[:, question])
    return column
