"""How a file's answers join what is known. All cells here are by index in the catalogues."""

from dataclasses import dataclass

import numpy as np

from bot.game.guessing import tuning
from bot.game.knowledge.cells import Bools, Cells, Floats
from bot.game.transfer.cell_lookup import differ, is_in, quarters, values_at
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
    """A table has words such as "yes", and each gets a correction's weight. JSON's weights are kept."""
    have, is_known = values_at(offered, known), is_in(offered, known)
    if not in_words:
        return Merged(offered[is_known & differ(offered, have)], offered[~is_known], offered[:0])
    wrong = offered[is_known & (quarters(offered) != quarters(have))]
    return Merged(_weighing(wrong, np.float32(tuning.CORRECTION_WEIGHT)), offered[~is_known], offered[:0])


def as_exported_weights(offered: Cells, corrected: Bools, here: OwnPart) -> Merged:
    """For another log's JSON export. The two may hold the same entries, so only its excess is added.

    The file's corrections override answers given here, and corrections made here override everything.
    """
    have, not_corrected_here = values_at(offered, here.cells), ~is_in(offered, here.cells[here.corrected])
    yes, no = np.maximum(offered.yes - have.yes, 0), np.maximum(offered.no - have.no, 0)
    more = Cells(offered.thing, offered.question, yes, no)[
        not_corrected_here & ~corrected & (yes + no > NEGLIGIBLE)
    ]
    return Merged(offered[not_corrected_here & corrected & differ(offered, have)], more, offered[:0])


def as_exported_words(offered: Cells, corrected: Bools, known: Cells, here: OwnPart) -> Merged:
    """For another log's CSV export. It fills blanks and replaces the pack's answers, never learned ones."""
    have, is_known = values_at(offered, known), is_in(offered, known)
    differs, is_learned = is_known & (quarters(offered) != quarters(have)), is_in(offered, here.cells)
    weight = np.where(corrected, tuning.CORRECTION_WEIGHT, np.maximum(have.yes + have.no, 1))
    weighed = _weighing(offered, weight.astype(np.float32))
    replaces = (differs & ~is_learned) | (corrected & ~is_known)
    return Merged(weighed[replaces], weighed[~is_known & ~corrected], offered[differs & is_learned])


def _weighing(cells: Cells, weight: Floats | np.float32) -> Cells:
    return Cells(cells.thing, cells.question, cells.share * weight, (1 - cells.share) * weight)
