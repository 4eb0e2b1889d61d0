"""From what people have said to the chance that the next player says yes.

A cell is smoothed towards what is expected of it: (yes + doubt × expected) / (yes + no + doubt). What is
expected is the starter pack's chance, or the mean of similar things, or else the question's base.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from bot.entropy import Reals
from bot.game.guessing import tuning
from bot.game.guessing.matrix import CHANCES, Codes, Indices, Rows, encoded, spans, widened
from bot.game.guessing.neighbours import Neighbours, Term
from bot.game.knowledge.cells import Bools, Cells, Floats, Ints

# Rows that borrow at once. More takes memory; fewer takes time.
_BATCH = 2048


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
    ends = row.searchsorted(np.arange(len(things) + 1)).astype(np.int32)
    return Rows(things, base, sparse.csr_array((offsets, cells.question, ends), (len(things), len(base))))


def starter_rows(cells: Cells, base: Floats, doubt: Floats, width: int, starter: Rows) -> tuple[Ints, Codes]:
    """Dense rows for starter things. The pack's chance counts as STARTER_WEIGHT answers."""
    things, row = _rows(cells)
    codes = widened(starter.values[things], base, width)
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

    `askable` has one entry for each dense question.
    """
    (things, row), width = _rows(cells), len(askable)
    said, answered = cells.yes + cells.no, np.bincount(row)
    offsets = (cells.yes - base[cells.question] * said) / (said + 1)
    if beside_pack:
        # Answers about one thing are far from independent, so n of them tell only as much as the root of n.
        evidence = tuning.BORROWING_SHARPNESS / np.sqrt(answered[row], dtype=np.float32) / np.maximum(said, 1)
        terms = [
            Term(cells.yes * evidence, np.log(CHANCES), np.log(base)),
            Term(cells.no * evidence, np.log(1 - CHANCES), np.log(1 - base)),
        ]
    else:
        terms = [Term(offsets, CHANCES, base)]
    own = _best_known(cells, offsets, base, width)
    lenders = [rows for rows in (own, *others) if len(rows.things)]
    neighbours = Neighbours(lenders, base[:width], beside_pack=beside_pack)
    thin = (tuning.THIN_DOUBT * (1 - answered / np.maximum(answered, askable.sum()))).astype(np.float32)
    doubts = doubt[cells.question] + thin[row]
    codes = np.empty((len(things), width), np.uint8)
    for some in spans(len(things), _BATCH):
        part = slice(*row.searchsorted([some.start, some.stop]))
        at, question = row[part] - some.start, cells.question[part]
        their_terms = [term._replace(weights=term.weights[part]) for term in terms]
        expected = np.empty(len(at), np.float32)
        for questions, usual in neighbours.means(things[some], at, question, their_terms):
            [here] = ((question >= questions.start) & (question < questions.stop)).nonzero()
            expected[here] = usual[at[here], question[here] - questions.start]
            codes[some, questions] = encoded(_with_slips(usual))
        codes[some][at, question] = encoded(
            _smoothed(cells.yes[part], cells.no[part], expected, doubts[part])
        )
    return things, codes


def _best_known(cells: Cells, offsets: Reals, base: Floats, width: int) -> Rows:
    """The things that have most answers, with rows that have borrowed nothing."""
    things, row = _rows(cells)
    is_lender = np.zeros(len(things), bool)
    is_lender[np.argsort(-np.bincount(row), kind="stable")[: tuning.LENDERS]] = True
    lent, question = is_lender[row], cells.question[is_lender[row]]
    codes = encoded(base[None, :width]).repeat(is_lender.sum(), 0)
    codes[(is_lender.cumsum() - 1)[row[lent]], question] = encoded(base[question] + offsets[lent])
    return Rows(things[is_lender], base, codes)


def _smoothed(yes: Floats, no: Floats, usual: Floats, doubt: Floats) -> Floats:
    said = (yes + doubt * usual) / (yes + no + doubt)
    return _with_slips(said + tuning.MIX_UP * (usual - said))


def _with_slips(chances: Reals) -> Floats:
    return np.asarray(tuning.SLIP + (1 - 2 * tuning.SLIP) * chances, np.float32)


def _rows(cells: Cells) -> tuple[Ints, Indices]:
    """The things that have cells, and for each cell the index of its thing among them."""
    first = np.ones(len(cells), bool)
    first[1:] = cells.thing[1:] != cells.thing[:-1]
    return cells.thing[first], first.cumsum(dtype=np.int32) - 1
