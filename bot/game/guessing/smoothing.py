"""From what people have said to the chance that the next player says yes.

A cell is smoothed towards what is expected of it: (yes + doubt × expected) / (yes + no + doubt). What is
expected is the starter pack's chance, or the mean of similar things, or else the question's base.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from bot.game.guessing import tuning
from bot.game.guessing.matrix import CHANCES, ChanceMatrix, Codes, Indices, Matrix, Rows, encoded
from bot.game.knowledge.cells import Bools, Cells, Floats, Ints

# Rows that borrow at once. More takes memory.
_CHUNK = 256


def bases(cells: Cells, questions: int, *, beside_pack: bool) -> Floats:
    """Per question, the chance of yes for a thing of which nothing is known."""
    usual, answers = tuning.USUAL_BESIDE_PACK if beside_pack else tuning.USUAL
    weight = cells.yes + cells.no + 1
    yes, no = (np.bincount(cells.question, side / weight, questions) for side in (cells.yes, cells.no))
    chance = (yes + usual * answers) / (yes + no + answers)
    return np.asarray(chance.clip(tuning.SLIP, 1 - tuning.SLIP), np.float32)


def doubts(cells: Cells, base: Floats) -> Floats:
    """Per question, how many answers it takes to count as much as what was expected.

    That follows from how often two people differ about one thing, against how often they would by chance.
    """
    twice = cells[cells.yes + cells.no >= 2]
    total, usual = twice.yes + twice.no, base[twice.question]
    # However often a cell was answered, it is evidence about one thing only, so its weight is capped.
    pairs = np.minimum(total - 1, 2)
    differ = np.bincount(twice.question, pairs * twice.yes * twice.no / (total * (total - 1)), len(base))
    by_chance = np.bincount(twice.question, pairs * (usual**2 + twice.share * (1 - 2 * usual)), len(base))
    vague = np.minimum(differ / (by_chance + tuning.CLEAR_UNTIL), tuning.MOST_VAGUENESS)
    return np.asarray(tuning.LEAST_DOUBT + tuning.DOUBT * vague / (1 - vague), np.float32)


def dense_width(cells: Cells, questions: int, least: int) -> int:
    """How many of the first questions are answered often enough for similar things to lend their answers."""
    things = len(_rows(cells)[0])
    answered = np.bincount(cells.question, minlength=questions)[least:].cumsum()
    enough = answered >= tuning.LEAST_FILL * things * np.arange(1, len(answered) + 1)
    return least + int(np.flatnonzero(enough).max(initial=-1)) + 1 if things else least


def sparse_rows(cells: Cells, base: Floats, doubt: Floats) -> Rows:
    """Each cell is expected to be like its question's base."""
    things, row = _rows(cells)
    usual = base[cells.question]
    offsets = _smoothed(cells.yes, cells.no, usual, doubt[cells.question]) - usual
    return Rows(
        things, base, sparse.csr_array((offsets, (row, cells.question)), shape=(len(things), len(base)))
    )


def starter_rows(cells: Cells, base: Floats, doubt: Floats, width: int, starter: Rows) -> tuple[Ints, Codes]:
    """Dense rows for starter things. The pack's chance counts as STARTER_WEIGHT answers."""
    things, row = _rows(cells)
    codes = np.tile(encoded(base[:width]), (len(things), 1))
    codes[:, : starter.values.shape[1]] = starter.values[things]
    weight = tuning.STARTER_WEIGHT * (cells.question < starter.values.shape[1])
    prior, extra = CHANCES.take(codes[row, cells.question]), doubt[cells.question]
    yes = cells.yes + weight * prior + extra * base[cells.question]
    chance = yes / (cells.yes + cells.no + weight + extra)
    codes[row, cells.question] = encoded(chance.clip(tuning.SLIP, 1 - tuning.SLIP))
    return things, codes


def borrowed_rows(
    cells: Cells, base: Floats, doubt: Floats, askable: Bools, others: Sequence[Rows], *, beside_pack: bool
) -> tuple[Ints, Codes]:
    """Dense rows in which each cell, answered or not, is expected to be as it is for similar things.

    `askable` has one entry for each dense question. The pack's rows are whole, so the likelihood of a thing's
    answers picks the best lenders among them. Rows that games have left are mostly blank, and cosine
    similarity does better on those.
    """
    (things, row), width = _rows(cells), len(askable)
    codes = np.empty((len(things), width), np.uint8)
    if not len(things):
        return things, codes
    said, answered = cells.yes + cells.no, np.bincount(row)
    # Answers about one thing are far from independent, so n of them tell only as much as the root of n.
    evidence = tuning.BORROWING_SHARPNESS / np.sqrt(answered[row], dtype=np.float32) / np.maximum(said, 1)
    yes, no, yes_evidence, no_evidence, offsets = (
        sparse.csr_array((values, (row, cells.question)), shape=codes.shape)
        for values in (
            *(cells.yes, cells.no, cells.yes * evidence, cells.no * evidence),
            (cells.yes - base[cells.question] * said) / (said + 1),
        )
    )
    best_known = np.sort(np.argsort(-answered, kind="stable")[: tuning.LENDERS])
    own = Rows(things[best_known], base, encoded(base[:width] + offsets[best_known].toarray()))
    lenders = [rows for rows in (own, *others) if len(rows.things)]
    lender_things = np.concatenate([rows.things for rows in lenders])
    thin = (tuning.THIN_DOUBT * (1 - answered / np.maximum(answered, askable.sum()))).astype(np.float32)
    for start in range(0, len(things), _CHUNK):
        some = slice(start, start + _CHUNK)
        if beside_pack:
            fits = np.hstack(
                [_log_likelihood(yes_evidence[some], no_evidence[some], base, rows) for rows in lenders]
            )
        else:
            fits = np.hstack([_similarity(offsets[some], base, rows) for rows in lenders])
        fits[things[some, None] == lender_things] = -np.inf
        usual = _mean_of_nearest(fits, _posterior if beside_pack else _sharpened, base[:width], lenders)
        codes[some] = encoded(
            _smoothed(yes[some].toarray(), no[some].toarray(), usual, doubt[:width] + thin[some, None])
        )
    return things, codes


def _log_likelihood(yes: Matrix, no: Matrix, base: Floats, lenders: Rows) -> Floats:
    """(things, lenders): how much better each lender's row explains a thing's answers than the base does."""
    total = np.zeros((yes.shape[0], len(lenders.things)), np.float32)
    for answers, chances, usual in (yes, CHANCES, base), (no, 1 - CHANCES, 1 - base):
        used, given = _answered(answers, lenders)
        total += given @ np.log(chances).take(lenders.columns(used))
        total -= (given @ np.log(usual[used]))[:, None]
    return total


def _posterior(fits: Floats) -> Floats:
    return np.asarray(np.exp(fits - fits.max(1, keepdims=True, initial=0)))


def _similarity(offsets: Matrix, base: Floats, lenders: Rows) -> Floats:
    """(things, lenders): the cosine of their offsets from the base, times the length of the thing's."""
    used, own = _answered(offsets, lenders)
    products = own @ (CHANCES.take(lenders.columns(used)) - base[used, None])
    return np.asarray(products / (lenders.lengths + 1e-6))


def _sharpened(similarities: Floats) -> Floats:
    best = similarities.max(1, keepdims=True, initial=1e-6)
    return np.asarray((similarities.clip(0) / best) ** tuning.SIMILARITY_POWER)


def _answered(answers: Matrix, lenders: Rows) -> tuple[Indices, Matrix]:
    """The only questions that need be read from the lenders, and the answers to those."""
    used = np.unique(answers.indices[(answers.data != 0) & (answers.indices < lenders.values.shape[1])])
    given = answers[:, used]
    # A dense product is quicker unless nearly all cells are empty.
    return used, given.toarray() if given.nnz > 0.05 * given.shape[0] * len(used) else given


def _mean_of_nearest(
    fits: Floats, weigh: Callable[[Floats], Floats], base: Floats, lenders: Sequence[Rows]
) -> Floats:
    """(things, dense questions): a weighted mean of the rows of the lenders that fit best."""
    count = min(tuning.NEIGHBOURS, fits.shape[1])
    nearest = np.argpartition(fits, -count, axis=1)[:, -count:]
    kept = weigh(np.take_along_axis(fits, nearest, 1))
    weights: Matrix = sparse.csr_array(
        (kept.ravel(), nearest.ravel(), np.arange(len(fits) + 1) * count), fits.shape
    )
    sums, first = tuning.BASE_WEIGHT * base, 0
    for rows in lenders:
        size = len(rows.things)
        chances = ChanceMatrix(base, size, np.arange(size), rows.values)
        sums, first = sums + chances.summed(weights[:, first : first + size]), first + size
    return np.asarray(sums / (tuning.BASE_WEIGHT + kept.sum(1, keepdims=True)))


def _smoothed(yes: Floats, no: Floats, usual: Floats, doubt: Floats) -> Floats:
    said = (yes + doubt * usual) / (yes + no + doubt)
    return np.asarray(
        tuning.SLIP + (1 - 2 * tuning.SLIP) * (said + tuning.MIX_UP * (usual - said)), np.float32
    )


def _rows(cells: Cells) -> tuple[Ints, Indices]:
    """The things that have cells, and for each cell the index of its thing among them."""
    first = np.diff(cells.thing, prepend=-1) != 0
    return cells.thing[first], first.cumsum(dtype=np.int32) - 1
