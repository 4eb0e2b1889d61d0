"""From what people have said to what the next player will say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from bot.game.guessing.matrix import ChanceMatrix, Indices
from bot.game.knowledge.cells import Cells, Floats, Ints

# The chance that anyone slips on anything. Higher forgives more, and needs more turns to be sure.
SLIP = 0.01
# The chance that a player answers as if for a similar thing. Higher forgives more, and blurs relatives.
MIX_UP = 0.05
# What is expected of a question before anyone answers it: most things are not pink and cannot fly.
USUAL_YES = 0.3
# A question is put to the things that it may fit, so each thing that was never asked counts as this
# much of a usual answer. Higher keeps a narrow question narrow, and is slower to see a broad one.
UNASKED = 0.05
# The doubt of a question on which everybody has agreed. Higher lets similar things outvote a lone answer.
LEAST_DOUBT = 0.03
# More doubt, and so more say for similar things, where a thing is known only from a few hasty games.
# It shrinks as the row fills.
THIN_DOUBT = 0.5
# How much of people's disagreement becomes doubt. Higher shuns vague questions, and blurs true differences.
DOUBT = 1.3
# A question with few repeated answers is taken to be this share as vague as the others, with this weight.
NEW_VAGUENESS = 0.4
NEW_VAGUENESS_WEIGHT = 0.4
# Higher borrows from only the most similar things, which is sharper and noisier.
KINSHIP = 4
# How many close relatives it takes to count as much as the base.
BASE_RELATIVES = 0.3


@dataclass(frozen=True, eq=False)
class Rows:
    """The chances of some things, in the order of their indices."""

    things: Ints
    chances: ChanceMatrix


def bases(cells: Cells, things: int, questions: int) -> Floats:
    """Per question, the chance of yes for a thing of which nothing is known. `things` omits removed ones."""
    weight = cells.yes + cells.no + 1
    yes = np.bincount(cells.question, cells.yes / weight, questions)
    no = np.bincount(cells.question, cells.no / weight, questions)
    unasked = 1 + UNASKED * (things - np.bincount(cells.question, minlength=questions)).clip(0)
    return np.asarray(np.clip((yes + USUAL_YES * unasked) / (yes + no + unasked), SLIP, 1 - SLIP), np.float32)


def doubts(cells: Cells, base: Floats) -> Floats:
    """Per question, how many answers it takes to count as much as what was expected.

    That follows from how often two people differ about one thing, against how often they would by chance.
    """
    # Only whole answers are surely people who differ, and not one person who hesitates.
    twice = cells[(cells.yes + cells.no >= 2) & (cells.yes % 1 == 0) & (cells.no % 1 == 0)]
    total, usual = twice.yes + twice.no, base[twice.question]
    # However often a cell was answered, it is one thing's word on the question.
    pairs = np.minimum(total - 1, 2)
    differ = np.bincount(twice.question, pairs * twice.yes * twice.no / (total * (total - 1)), len(base))
    by_chance = np.bincount(twice.question, pairs * (usual**2 + twice.share * (1 - 2 * usual)), len(base))
    overall = NEW_VAGUENESS * differ.sum() / (by_chance.sum() + 1)
    vague = np.minimum((differ + overall * NEW_VAGUENESS_WEIGHT) / (by_chance + NEW_VAGUENESS_WEIGHT), 0.9)
    return np.asarray(LEAST_DOUBT + DOUBT * vague / (1 - vague), np.float32)


def sparse_rows(cells: Cells, base: Floats, doubt: Floats) -> Rows:
    """Rows in which each cell is expected to be like its question's base."""
    things, row = _rows(cells)
    usual = base[cells.question]
    leans = _chance(cells.yes, cells.no, usual, doubt[cells.question]) - usual
    lean = sparse.csr_array((leans, (row, cells.question)), shape=(len(things), len(base)))
    return Rows(things, ChanceMatrix(base, lean))


def full_rows(cells: Cells, base: Floats, doubt: Floats, questions: int, others: Sequence[Rows]) -> Rows:
    """Rows in which each cell, answered or not, is expected to be as it is for similar things."""
    things, row = _rows(cells)
    yes, no = np.zeros((2, len(things), len(base)), np.float32)
    yes[row, cells.question], no[row, cells.question] = cells.yes, cells.no
    alone = Rows(things, ChanceMatrix(base, (yes - base * (yes + no)) / (yes + no + 1)))
    donors = [alone, *others]
    usual = np.tile(base, (len(things), 1))
    for start in range(0, len(things), 256):
        some = slice(start, start + 256)
        usual[some] += _borrowed(things[some], alone.chances.lean[some], donors)
    return Rows(
        things, ChanceMatrix(base, _chance(yes, no, usual, doubt + _thin(row, questions)[:, None]) - base)
    )


def _borrowed(things: Ints, lean: Floats, donors: Sequence[Rows]) -> Floats:
    """For each row, the mean lean of the other things that lean the same way."""
    likeness = [
        np.maximum(lean[:, : len(rows.chances.base)] @ rows.chances.lean.T, 0)
        * (things[:, None] != rows.things)
        / (rows.chances.lengths + 1e-6)
        for rows in donors
    ]
    closest = np.max([like.max(1, keepdims=True, initial=1e-6) for like in likeness], 0)
    borrowed, total = np.zeros_like(lean), np.full_like(closest, BASE_RELATIVES)
    for rows, like in zip(donors, likeness, strict=True):
        kinship = np.maximum(like / closest, 0.01) ** KINSHIP
        borrowed[:, : len(rows.chances.base)] += kinship @ rows.chances.lean
        total += kinship.sum(1, keepdims=True)
    return np.asarray(borrowed / total)


def _chance(yes: Floats, no: Floats, usual: Floats, doubt: Floats) -> Floats:
    said = (yes + doubt * usual) / (yes + no + doubt)
    return np.asarray(SLIP + (1 - 2 * SLIP) * (said + MIX_UP * (usual - said)), np.float32)


def _thin(row: Indices, questions: int) -> Floats:
    return np.asarray(THIN_DOUBT * (1 - np.bincount(row) / max(questions, 1)).clip(0), np.float32)


def _rows(cells: Cells) -> tuple[Ints, Indices]:
    first = np.diff(cells.thing, prepend=-1) != 0
    return cells.thing[first], first.cumsum(dtype=np.int32) - 1
