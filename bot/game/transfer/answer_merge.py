"""How a file's answers join what is known. All cells here are by index in the catalogues."""

from dataclasses import dataclass

import numpy as np

from bot.game.guessing import tuning
from bot.game.knowledge.cells import Bools, Cells, Floats
from bot.game.transfer.cell_lookup import among, beside, differ, quarters
from bot.game.transfer.snapshot import OwnPart

# Weights that differ by less than this differ only by rounding.
NEGLIGIBLE = 1e-3


@dataclass(frozen=True)
class Merged:
    """Cells that replace all that was said, that add to it, and that differ from it and were not taken."""

    replacing: Cells
    adding: Cells
    disputed: Cells


def as_answers(offered: Cells) -> Merged:
    return Merged(offered[:0], offered, offered[:0])


def as_corrections(offered: Cells, known: Cells, *, in_words: bool) -> Merged:
    """A table's word is a moderator's correction. JSON's weights stand as they are written."""
    have, is_known = beside(offered, known), among(offered, known)
    if not in_words:
        return Merged(offered[is_known & differ(offered, have)], offered[~is_known], offered[:0])
    wrong = offered[is_known & (quarters(offered) != quarters(have))]
    return Merged(_weighing(wrong, np.float32(tuning.CORRECTION_WEIGHT)), offered[~is_known], offered[:0])


def as_weights_of_a_copy(offered: Cells, corrected: Bools, here: OwnPart) -> Merged:
    """The two logs may share a past, so the file adds only what it has more of.

    A correction stands against the other side's answers, and one that was made here against everything.
    """
    have, is_open = beside(offered, here.cells), ~among(offered, here.cells[here.corrected])
    yes, no = np.maximum(offered.yes - have.yes, 0), np.maximum(offered.no - have.no, 0)
    more = Cells(offered.thing, offered.question, yes, no)[is_open & ~corrected & (yes + no > NEGLIGIBLE)]
    return Merged(offered[is_open & corrected & differ(offered, have)], more, offered[:0])


def as_words_of_a_copy(offered: Cells, corrected: Bools, known: Cells, here: OwnPart) -> Merged:
    """A word fills a blank or replaces the pack's answer, and never what was learned here."""
    have, is_known = beside(offered, known), among(offered, known)
    differs, is_learned = is_known & (quarters(offered) != quarters(have)), among(offered, here.cells)
    weight = np.where(corrected, tuning.CORRECTION_WEIGHT, np.maximum(have.yes + have.no, 1))
    weighed = _weighing(offered, weight.astype(np.float32))
    replaces = (differs & ~is_learned) | (corrected & ~is_known)
    return Merged(weighed[replaces], weighed[~is_known & ~corrected], offered[differs & is_learned])


def _weighing(cells: Cells, weight: Floats | np.float32) -> Cells:
    return Cells(cells.thing, cells.question, cells.share * weight, (1 - cells.share) * weight)
