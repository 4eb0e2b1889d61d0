"""From what people have said to what the next player will say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from bot.game.guessing import tuning
from bot.game.guessing.matrix import ChanceMatrix, Indices
from bot.game.knowledge.cells import Cells, Floats, Ints


@dataclass(frozen=True, eq=False)
class Rows:
    """The chances of some things, in the order of their indices."""

    things: Ints
    chances: ChanceMatrix


def bases(cells: Cells, questions: int) -> Floats:
    """Per question, the chance of yes for a thing of which nothing is known."""
    weight = cells.yes + cells.no + 1
    yes, no = (np.bincount(cells.question, side / weight, questions) for side in (cells.yes, cells.no))
    return np.asarray(
        np.clip((yes + tuning.USUAL_YES) / (yes + no + 1), tuning.SLIP, 1 - tuning.SLIP), np.float32
    )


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
    vague = np.minimum(differ / (by_chance + tuning.CLEAR_UNTIL), tuning.MOST_VAGUENESS)
    return np.asarray(tuning.LEAST_DOUBT + tuning.DOUBT * vague / (1 - vague), np.float32)


def sparse_rows(cells: Cells, base: Floats, doubt: Floats) -> Rows:
    """Rows in which each cell is expected to be like its question's base."""
    things, row = _rows(cells)
    usual = base[cells.question]
    offsets = _chance(cells.yes, cells.no, usual, doubt[cells.question]) - usual
    offset = sparse.csr_array((offsets, (row, cells.question)), shape=(len(things), len(base)))
    return Rows(things, ChanceMatrix(base, offset))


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
        usual[some] += _borrowed(things[some], alone.chances.offset[some], donors)
    return Rows(
        things, ChanceMatrix(base, _chance(yes, no, usual, doubt + _thin(row, questions)[:, None]) - base)
    )


def _borrowed(things: Ints, offset: Floats, donors: Sequence[Rows]) -> Floats:
    """For each row, the mean offset of the other things that offset the same way."""
    similarity = [
        np.maximum(offset[:, : len(rows.chances.base)] @ rows.chances.offset.T, 0)
        * (things[:, None] != rows.things)
        / (rows.chances.lengths + 1e-6)
        for rows in donors
    ]
    closest = np.max([like.max(1, keepdims=True, initial=1e-6) for like in similarity], 0)
    borrowed, total = np.zeros_like(offset), np.full_like(closest, tuning.BASE_WEIGHT)
    for rows, like in zip(donors, similarity, strict=True):
        weights = np.maximum(like / closest, 0.01) ** tuning.SIMILARITY_POWER
        borrowed[:, : len(rows.chances.base)] += weights @ rows.chances.offset
        total += weights.sum(1, keepdims=True)
    return np.asarray(borrowed / total)


def _chance(yes: Floats, no: Floats, usual: Floats, doubt: Floats) -> Floats:
    said = (yes + doubt * usual) / (yes + no + doubt)
    return np.asarray(
        tuning.SLIP + (1 - 2 * tuning.SLIP) * (said + tuning.MIX_UP * (usual - said)), np.float32
    )


def _thin(row: Indices, questions: int) -> Floats:
    return np.asarray(tuning.THIN_DOUBT * (1 - np.bincount(row) / max(questions, 1)).clip(0), np.float32)


def _rows(cells: Cells) -> tuple[Ints, Indices]:
    first = np.diff(cells.thing, prepend=-1) != 0
    return cells.thing[first], first.cumsum(dtype=np.int32) - 1
