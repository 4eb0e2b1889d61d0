"""The things that are most like a thing, and the mean of their rows.

Those that may be chosen are the *lenders*. The pack's rows are whole, so beside it the likelihood of a
thing's answers picks the best. Rows that games have left are mostly blank, and cosine similarity does better
on those.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from bot.entropy import Reals
from bot.game.guessing import tuning
from bot.game.guessing.matrix import AT_ONCE, CHANCES, Indices, Matrix, Rows, decoded, spans
from bot.game.knowledge.cells import Floats, Ints

# Things that are compared with every lender at once. More takes memory; fewer takes time.
_COMPARED = 256
# The fewest questions that are averaged at once. Fewer takes time.
_LEAST_COLUMNS = 64


class Term(NamedTuple):
    """A lender's fit is a sum over a thing's cells, of weight × (table[the lender's code] − usual)."""

    # (cells,)
    weights: Reals
    # (codes,)
    table: Floats
    # (questions,)
    usual: Floats


class Neighbours:
    def __init__(self, lenders: Sequence[Rows], base: Floats, *, beside_pack: bool) -> None:
        """`base` has one entry for each dense question."""
        self._lenders, self._base, self._beside_pack = lenders, base, beside_pack
        # Lenders are numbered through all the layers. These are where each layer starts, and the last ends.
        self._starts = np.cumsum([0, *(len(rows.things) for rows in lenders)]).tolist()

    def means(
        self, things: Ints, row: Indices, question: Ints, terms: Sequence[Term]
    ) -> Iterator[tuple[slice, Floats]]:
        """A few questions at a time, what is expected of each thing: (things, these questions).

        `row` and `question` give the things' cells, by index in `things`.
        """
        nearest, weights = self._nearest(things, row, question, terms)
        total = tuning.BASE_WEIGHT + weights.sum(1, keepdims=True)
        is_used = np.zeros(self._starts[-1], bool)
        is_used[nearest] = True
        [used] = is_used.nonzero()
        number = np.empty(len(is_used), np.int32)
        number[used] = np.arange(len(used))
        ends = np.arange(len(things) + 1, dtype=np.int32) * nearest.shape[1]
        shares: Matrix = sparse.csr_array(
            ((weights / total).ravel(), number[nearest].ravel(), ends), (len(things), len(used))
        )
        # With many things it is quicker to go lender by lender.
        shares = shares.tocsc() if len(things) > _COMPARED else shares
        for questions in spans(len(self._base), max(AT_ONCE // len(used), _LEAST_COLUMNS)):
            means = shares @ self._chances(used, questions)
            means += tuning.BASE_WEIGHT / total * self._base[questions]
            yield questions, means

    def _nearest(
        self, things: Ints, row: Indices, question: Ints, terms: Sequence[Term]
    ) -> tuple[Ints, Floats]:
        """Both are (things, neighbours): the lenders that fit best, and their weights."""
        count = min(tuning.NEIGHBOURS, self._starts[-1])
        nearest, kept = np.empty((len(things), count), np.int32), np.empty((len(things), count), np.float32)
        for some, fits in self._fits(things, row, question, terms):
            for few in spans(len(fits), AT_ONCE // fits.shape[1]):
                best = nearest[some][few] = np.argpartition(fits[few], -count, axis=1)[:, -count:]
                kept[some][few] = fits[few][np.arange(len(best))[:, None], best]
        if self._beside_pack:
            return nearest, np.exp(kept - kept.max(1, keepdims=True, initial=0))
        return nearest, (kept.clip(0) / kept.max(1, keepdims=True, initial=1e-6)) ** tuning.SIMILARITY_POWER

    def _fits(
        self, things: Ints, row: Indices, question: Ints, terms: Sequence[Term]
    ) -> Iterator[tuple[slice, Floats]]:
        """A few things at a time, how well each lender fits each: (these things, lenders)."""
        asked, column = np.unique(question, return_inverse=True)
        layers = [rows.columns(asked[asked < rows.values.shape[1]]) for rows in self._lenders]
        room = np.empty((min(len(things), _COMPARED), self._starts[-1]), np.float32)
        for some in spans(len(things), _COMPARED):
            cells = slice(*row.searchsorted([some.start, some.stop]))
            fits = room[: some.stop - some.start]
            fits[:] = _tie_breakers(fits.shape[1].bit_length())[: fits.shape[1]]
            by_layer = [
                fits[:, start:end] for start, end in zip(self._starts, self._starts[1:], strict=False)
            ]
            for weights, table, usual in terms:
                used, given = _given(len(fits), row[cells] - some.start, column[cells], weights[cells])
                for codes, sums in zip(layers, by_layer, strict=True):
                    # A layer says nothing of a question that is newer than it.
                    if held := int(used.searchsorted(len(codes))):
                        part = given if held == len(used) else given[:, :held]
                        less = usual[asked[used[:held]], None]
                        for lenders in spans(sums.shape[1], AT_ONCE // held):
                            values = decoded(codes[used[:held], lenders], table)
                            values -= less
                            sums[:, lenders] += part @ values
            for rows, sums in zip(self._lenders, by_layer, strict=True):
                if not self._beside_pack:
                    sums /= rows.lengths + 1e-6
                # A thing does not borrow from itself.
                at = rows.things.searchsorted(things[some]).clip(max=len(rows.things) - 1)
                [itself] = (rows.things[at] == things[some]).nonzero()
                sums[itself, at[itself]] = -np.inf
            yield some, fits

    def _chances(self, lenders: Indices, questions: slice) -> Floats:
        """(these lenders, these questions). The lenders come in rising order."""
        chances = np.empty((len(lenders), questions.stop - questions.start), np.float32)
        ends = lenders.searchsorted(self._starts).tolist()
        for rows, first, start, end in zip(self._lenders, self._starts, ends, ends[1:], strict=False):
            codes = rows.values[lenders[start:end] - first, questions]
            held = codes.shape[1]
            decoded(codes, CHANCES, into=chances[start:end, :held])
            chances[start:end, held:] = self._base[questions][held:]
        return chances


def _given(things: int, row: Indices, column: Indices, weights: Reals) -> tuple[Indices, Matrix]:
    """The only columns that need be read from the lenders, and the weights as (things, those columns)."""
    counts = weights != 0
    row, column, weights = row[counts], column[counts], weights[counts]
    [used] = np.bincount(column).nonzero()
    column = used.searchsorted(column)
    # A dense product is quicker unless nearly all cells are empty.
    if len(weights) < 0.05 * things * len(used):
        ends = row.searchsorted(np.arange(things + 1))
        return used, sparse.csr_array((weights, column, ends), (things, len(used)))
    given = np.zeros((things, len(used)), np.float32)
    given[row, column] = weights
    return used, given


@lru_cache(4)
def _tie_breakers(bits: int) -> Floats:
    """2 ** bits numbers that are too small to change any fit but 0.

    All the pack's things fit by 0 a thing that has none of its questions, and numpy picks from so many equal
    numbers ten times more slowly.
    """
    return np.asarray(np.random.default_rng(0).random(2**bits) * -1e-20, np.float32)
