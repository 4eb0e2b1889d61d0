"""From a log's totals, which go by ref, to how much yes and no each thing and question now has."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Cells, Floats, Ints, cell_keys
from bot.game.knowledge.changes import PICKED
from bot.game.knowledge.totals import TOTAL, Totals
from bot.game.tree.tree import NONE

# Totals by index in the catalogues. After a merge a cell has several, one for each pair of refs.
Votes = NDArray[np.void]
_VOTES = np.dtype([("thing", np.int32), *TOTAL.descr])


class RefIndices:
    """For each numbered ref, the index that it now leads to. The votes on a ref with none lie dormant."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._retired = 0
        self.indices = np.empty(0, np.int32)

    def update(self, refs: Iterable[str]) -> Ints:
        """Given all the refs in order, returns the numbers of the earlier ones that lead somewhere new."""
        catalogue, before, listed = self._catalogue, self.indices, [*refs]
        indices = np.full(len(listed), NONE, np.int32)
        # A ref that leads somewhere goes on doing so until something is merged or removed.
        if (retired := len(catalogue) - catalogue.count) == self._retired:
            indices[: len(before)] = before
        [unsure] = (indices == NONE).nonzero()
        indices[unsure] = [catalogue.at(listed[number]) for number in unsure.tolist()]
        self.indices, self._retired = indices, retired
        after = indices[: len(before)]
        return np.flatnonzero((after != before) & (after != NONE)).astype(np.int32)

    def leading_to(self, indices: ArrayLike) -> Ints:
        """The numbers of the refs that lead to any of these."""
        # The extra one is for NONE.
        is_wanted = np.zeros(len(self._catalogue) + 1, bool)
        is_wanted[np.asarray(indices, np.intp)] = True
        return is_wanted[self.indices].nonzero()[0].astype(np.int32)


def votes_on(things: ArrayLike, totals: Totals, thing_of: RefIndices, question_of: RefIndices) -> Votes:
    numbers = thing_of.leading_to(things)
    row, records = totals.of(numbers)
    votes = np.empty(len(records), _VOTES)
    votes["thing"] = thing_of.indices[numbers][row]
    for field in TOTAL.names or ():
        votes[field] = records[field]
    votes["question"] = np.concatenate([question_of.indices, [PICKED]])[records["question"]]
    is_awake = (votes["question"] != NONE) | (records["question"] == PICKED)
    return votes if is_awake.all() else votes.compress(is_awake)


def tally(votes: Votes, start: Cells) -> Cells:
    """The cells that these votes make of the starter pack's."""
    is_answer, never = votes["question"] != PICKED, np.zeros(len(start), np.int32)
    thing, question, yes, no, last, corrected = (
        np.concatenate([first, votes[field][is_answer]])
        for field, first in (vars(start) | {"last": never, "corrected": never}).items()
    )
    if corrected.any():
        # A correction also replaces the pack's answer, and what was said earlier under a merged ref.
        _, cell = np.unique(cell_keys(thing, question), return_inverse=True)
        corrected_at = np.zeros(len(cell), np.int32)
        np.maximum.at(corrected_at, cell, corrected)
        stands = last >= corrected_at[cell]
        thing, question, yes, no = thing[stands], question[stands], yes[stands], no[stands]
    return Cells.summed(thing, question, yes, no)


def picks(votes: Votes, things: int) -> Floats:
    picked = votes["question"] == PICKED
    return np.bincount(votes["thing"][picked], votes["yes"][picked], things).astype(np.float32)
