"""Comparing two sets of cells."""

import numpy as np
from numpy.typing import NDArray

from bot.game.knowledge.cells import Bools, Cells, Ints
from bot.game.tree.tree import NONE


def values_at(wanted: Cells, known: Cells) -> Cells:
    """What `known` has for each wanted cell, with no weight where it has nothing."""
    at = indices_of(wanted.keys, known.keys)
    yes, no = (np.append(side, np.float32(0))[at] for side in (known.yes, known.no))
    return Cells(wanted.thing, wanted.question, yes, no)


def is_in(wanted: Cells, known: Cells) -> Bools:
    return np.asarray(indices_of(wanted.keys, known.keys) != NONE)


def indices_of(wanted: NDArray[np.int64], keys: NDArray[np.int64]) -> NDArray[np.intp]:
    """The index of each wanted key among these sorted ones, or NONE."""
    at = np.searchsorted(keys, wanted)
    return np.where(np.append(keys, -1)[at] == wanted, at, NONE)


def differ(one: Cells, other: Cells) -> Bools:
    """For two sets that hold the same cells in the same order."""
    return np.asarray((one.yes != other.yes) | (one.no != other.no))


def quarters(cells: Cells) -> NDArray[np.uint8]:
    """The nearest answer to each cell, from 0 (no) to 4 (yes)."""
    return np.asarray(np.rint(cells.yes / np.maximum(cells.yes + cells.no, 1e-30) * 4), np.uint8)


def reindexed(cells: Cells, things: Ints, questions: Ints) -> Cells:
    """Under the new index of each thing and question. Those with NONE are left out."""
    moved = Cells(things[cells.thing], questions[cells.question], cells.yes, cells.no)
    return summed(moved[(moved.thing != NONE) & (moved.question != NONE)])


def summed(cells: Cells) -> Cells:
    """In order, and each once."""
    if np.all(np.diff(cells.keys) > 0):
        return cells
    return Cells.summed(cells.thing, cells.question, cells.yes, cells.no)


def joined(*parts: Cells) -> Cells:
    """End to end, and so not in order."""
    return Cells(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))
