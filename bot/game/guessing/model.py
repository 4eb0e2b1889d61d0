"""The chance that a player who is thinking of a thing says yes to a question."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.game.guessing import tuning
from bot.game.guessing.matrix import ChanceMatrix, Indices
from bot.game.guessing.smoothing import Rows, bases, doubts, full_rows, sparse_rows
from bot.game.knowledge.cells import Bools, Cells, Floats
from bot.game.play.answers import Answer

# Up to these sizes, every cell is estimated from similar things. Beyond, that takes too much memory or time.
FULL_CELLS = 2_000_000
FULL_THINGS = 5000
# In a table with a smaller share of its cells answered, similar things have too little to lend.
LEAST_FILL = 0.03


@dataclass(frozen=True, eq=False)
class AnswerModel:
    """Layers of rows. A thing's row is in the last layer that has one, or else is the base."""

    popularity: Floats
    askable: Bools
    under: "AnswerModel | None"
    # Per question: see estimates.py.
    base: Floats
    doubt: Floats
    # The rows at the last fit, and then those revised since.
    own: tuple[Rows, ...]
    # What has been said of the things that were taught last, while that is little.
    newcomers: Cells

    @classmethod
    def fit(
        cls, cells: Cells, popularity: Floats, askable: Bools, under: "AnswerModel | None" = None
    ) -> "AnswerModel":
        """`cells` are whole rows, and replace those of `under`, which is shared and not copied."""
        base = bases(cells, len(askable))
        doubt = doubts(cells, base)
        if under:
            base[: len(under.base)], doubt[: len(under.base)] = under.base, under.doubt
        rows = _estimated(cells, base, doubt, askable, under.layers if under else ())
        return cls(popularity, askable, under, base, doubt, (rows,), _newcomers(cells, popularity, under))

    def revised(self, cells: Cells, popularity: Floats, askable: Bools) -> "AnswerModel":
        """The model with a few whole rows replaced or added, far sooner than by a new fit."""
        base = bases(cells, len(askable))
        doubt = doubts(cells, base)
        base[: len(self.base)], doubt[: len(self.base)] = self.base, self.doubt
        rows = _estimated(cells, base, doubt, askable, self.layers)
        things = np.union1d(self.own[-1].things, rows.things) if len(self.own) > 1 else rows.things
        later = Rows(things, _gathered(things, base, (*self.own[1:], rows)))
        kept = self.newcomers[~np.isin(self.newcomers.thing, rows.things)]
        said = Cells.summed(*map(np.append, vars(kept).values(), vars(cells).values()))
        newcomers = _newcomers(said, popularity, self.under)
        return AnswerModel(popularity, askable, self.under, base, doubt, (self.own[0], later), newcomers)

    @cached_property
    def prior(self) -> Floats:
        """Each thing's weight before any answer."""
        return np.asarray(self.popularity**tuning.POPULARITY_POWER)

    @cached_property
    def lessons(self) -> dict[int, dict[int, bool]]:
        """For each newcomer, what its teacher answered."""
        said, lessons = self.newcomers, defaultdict[int, dict[int, bool]](dict)
        for thing, question, yes in zip(
            said.thing.tolist(), said.question.tolist(), said.yes > said.no, strict=True
        ):
            if self.popularity[thing]:
                lessons[thing][question] = bool(yes)
        return dict(lessons)

    @property
    def layers(self) -> tuple[Rows, ...]:
        return (*(self.under.layers if self.under else ()), *self.own)

    def of(self, things: Indices) -> ChanceMatrix:
        """The rows of these things."""
        return _gathered(things, self.base, self.layers)

    def columns(self, questions: Indices) -> Floats:
        """For each of these questions, the chance of yes for every thing."""
        chances = np.repeat(self.base[questions, None], len(self.popularity), 1)
        for rows in self.layers:
            if len(rows.things):
                known = np.flatnonzero(questions < len(rows.chances.base))
                is_first_things = rows.things[-1] == len(rows.things) - 1
                # A slice is several times faster, and the starter pack's rows always make one.
                indices = (
                    (known, slice(len(rows.things))) if is_first_things else (known[:, None], rows.things)
                )
                chances[indices] = rows.chances.columns(questions[known])
        return chances

    def trust(self, thing: int, answers: Mapping[int, Answer]) -> float:
        """How much a game's answers should count: less than 1 if they defy what is firmly known."""
        said = {question: answer.value for question, answer in answers.items() if question < len(self.base)}
        chance = self.of(np.array([thing])).columns(np.array([*said], int))[:, 0]
        firm = abs(chance - 0.5) > 0.5 - tuning.FIRM
        defied = np.sum(firm & (abs(chance - [*said.values()]) > 0.6))
        excess = max(defied - 1 - tuning.HONEST_DIFFERENCES * firm.sum(), 0)
        return max(float(tuning.TRUST_PER_LIE**excess), tuning.LEAST_TRUST)


def _estimated(cells: Cells, base: Floats, doubt: Floats, askable: Bools, others: tuple[Rows, ...]) -> Rows:
    things = np.count_nonzero(np.diff(cells.thing, prepend=-1))
    questions = int(askable.sum())
    size = things * questions
    can_borrow = all(rows.chances.is_full for rows in others) if others else len(cells) >= LEAST_FILL * size
    if can_borrow and size <= FULL_CELLS and things <= FULL_THINGS:
        return full_rows(cells, base, doubt, questions, others)
    return sparse_rows(cells, base, doubt)


def _gathered(things: Indices, base: Floats, layers: tuple[Rows, ...]) -> ChanceMatrix:
    parts, indices = [], np.arange(len(things))
    for rows in reversed(layers):
        if len(rows.things) and len(indices):
            row = np.searchsorted(rows.things, things[indices]).clip(max=len(rows.things) - 1)
            here = rows.things[row] == things[indices]
            if here.any():
                parts.append((indices[here], rows.chances.offset[row[here]]))
            indices = indices[~here]
    return ChanceMatrix.gathered(base, len(things), parts)


def _newcomers(cells: Cells, popularity: Floats, under: AnswerModel | None) -> Cells:
    oldest = np.flatnonzero(popularity)[-tuning.NEWCOMERS :].min(initial=len(popularity))
    first = max(int(oldest), len(under.popularity) if under else 0)
    last = cells[(cells.thing >= first) & (cells.yes + cells.no > 0)]
    return last[
        np.bincount(last.thing - first, last.yes + last.no)[last.thing - first] <= tuning.NEWCOMER_ANSWERS
    ]
