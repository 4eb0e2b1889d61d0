"""The edits to an export that an import has taken, so that importing the file again does not repeat them.

A second time they would count double, or overrule what has been played and repaired since.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.knowledge.cells import Bools
from bot.game.transfer.snapshot import FileItem, Snapshot, digest

# Each edit is stored as its place in the file, and what was typed there. A place is a digest of the thing and
# one of the question, with 0 for either if the other's name was typed.
_EDIT = np.dtype([("place", "<u8"), ("typed", "<u8")])


class TakenEdits(NamedTuple):
    # Per cell of the file: whether it is an edit that was taken before.
    cells: Bools
    # The new names that were taken before.
    names: frozenset[str]
    # The file's other edits, to be stored with this import.
    rest: bytes


def taken_edits(file: Snapshot, earlier: Sequence[bytes]) -> TakenEdits:
    """`earlier` is the `rest` of each import of this export, oldest first."""
    is_taken = np.zeros(len(file.cells), bool)
    if not file.edits:
        return TakenEdits(is_taken, frozenset(), b"")
    things, questions = _digests(file.things) << 32, _digests(file.questions)
    cells, items = file.cells[file.edits.cells], [*file.things, *file.questions]
    renamed = [
        at
        for at, item in enumerate(items)
        if item.name in file.edits.names and (item.starter or item.ref_digest)
    ]
    edits = np.empty(len(cells) + len(renamed), _EDIT)
    edits["place"] = np.append(
        things[cells.thing] | questions[cells.question], np.append(things, questions)[renamed]
    )
    edits["typed"] = np.append(
        np.column_stack([cells.yes, cells.no]).astype("<f4").view("<u8"),
        np.array([digest(items[at].name) for at in renamed], np.uint64),
    )
    is_repeat = _repeats(edits, np.frombuffer(b"".join(earlier), _EDIT))
    is_taken[file.edits.cells] = is_repeat[: len(cells)]
    names = (items[at].name for at, repeat in zip(renamed, is_repeat[len(cells) :], strict=True) if repeat)
    return TakenEdits(is_taken, frozenset(names), edits[~is_repeat].tobytes())


def _digests(items: Sequence[FileItem]) -> NDArray[np.uint64]:
    """They stay the same when an item is renamed in the file."""
    return np.array([item.ref_digest or digest(item.starter or item.name) for item in items], np.uint64)


def _repeats(edits: NDArray[np.void], earlier: NDArray[np.void]) -> Bools:
    """Which of the edits are the last that was taken at their place."""
    if not len(earlier):
        return np.zeros(len(edits), bool)
    earlier = earlier[earlier["place"].argsort(kind="stable")]
    last = earlier["place"].searchsorted(edits["place"], "right") - 1
    return np.asarray(earlier[last] == edits)
