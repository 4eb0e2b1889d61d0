"""The edits to an export that an import has taken, so that importing the file again does not repeat them.

A second time they would count double, or overrule what has been played and repaired since.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.knowledge.cells import Bools
from bot.game.transfer.snapshot import FileItem, Snapshot, digest

# Each edit is stored as its place in the file, and what was typed there. A cell's place is a digest of its
# thing and one of its question. A name's place is that of its own item, with 0 for the other.
_EDIT = np.dtype([("place", "<u8"), ("typed", "<u8")])


class SomeEdits(NamedTuple):
    # Per cell of the file: whether it is one of these edits.
    cells: Bools
    # The new names of items that were renamed in the file.
    names: frozenset[str]


def taken_before(file: Snapshot, earlier: Sequence[bytes]) -> SomeEdits:
    """`earlier` is the `record_of` each import of this export, oldest first."""
    cells = np.zeros(len(file.cells), bool)
    if not file.edits or not (stored := b"".join(earlier)):
        return SomeEdits(cells, frozenset())
    taken = np.frombuffer(stored, _EDIT)
    cells[file.edits.cells] = _repeats(_cell_edits(file, file.edits.cells), taken)
    names, renames = _name_edits(file, file.edits.names)
    repeated = (name for name, repeats in zip(names, _repeats(renames, taken), strict=True) if repeats)
    return SomeEdits(cells, frozenset(repeated))


def record_of(file: Snapshot, edits: SomeEdits) -> bytes:
    return _cell_edits(file, edits.cells).tobytes() + _name_edits(file, edits.names)[1].tobytes()


def _cell_edits(file: Snapshot, chosen: Bools) -> NDArray[np.void]:
    (things, questions), cells = _places(file), file.cells[chosen]
    edits = np.empty(len(cells), _EDIT)
    edits["place"] = things[cells.thing] | questions[cells.question]
    edits["typed"] = np.column_stack([cells.yes, cells.no]).astype("<f4").view("<u8").ravel()
    return edits


def _name_edits(file: Snapshot, names: frozenset[str]) -> tuple[list[str], NDArray[np.void]]:
    """Those of the names that an exported item was given, and an edit for each. The rest are new items."""
    places = np.concatenate(_places(file)).tolist()
    renamed = [
        (item.name, place)
        for item, place in zip((*file.things, *file.questions), places, strict=True)
        if item.name in names and (item.starter or item.ref_digest)
    ]
    return [name for name, _ in renamed], np.array([(at, digest(name)) for name, at in renamed], _EDIT)


def _places(file: Snapshot) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """Of the things and of the questions. They stay the same when an item is renamed in the file."""

    def digests(items: Sequence[FileItem]) -> NDArray[np.uint64]:
        return np.array([item.ref_digest or digest(item.starter or item.name) for item in items], np.uint64)

    return digests(file.things) << np.uint64(32), digests(file.questions)


def _repeats(edits: NDArray[np.void], earlier: NDArray[np.void]) -> Bools:
    """Which of the edits are the last that was taken at their place."""
    earlier = earlier[earlier["place"].argsort(kind="stable")]
    last = earlier["place"].searchsorted(edits["place"], "right") - 1
    return np.asarray(earlier[last] == edits)
