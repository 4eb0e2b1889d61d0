"""Knowledge made ready for export."""

import numpy as np
from numpy.typing import NDArray

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Cells
from bot.game.knowledge.knowledge import Knowledge
from bot.game.transfer.snapshot import Snapshot
from bot.game.tree.remap import pruned, renumbered
from bot.game.tree.tree import NONE


def snapshot_of(knowledge: Knowledge, *, taught_only: bool = False) -> Snapshot:
    """`taught_only` leaves out the pack's things and answers that this log has had no say on."""
    things, questions = np.flatnonzero(knowledge.things.live), np.flatnonzero(knowledge.questions.live)
    tree = knowledge.tree
    if taught_only:
        taught, own = knowledge.taught()
        things = np.union1d(taught, _edited(knowledge.things))
        cells = knowledge.cells(things)
        cells = cells[np.isin(cells.keys, own.keys)]
        tree = pruned(tree, np.isin(np.arange(len(tree.leaf)), things))
        asked = np.concatenate([cells.question, tree.question, _edited(knowledge.questions)])
        questions = np.setdiff1d(asked, NONE)
    else:
        cells = knowledge.cells(things)
    return Snapshot(
        things=[knowledge.things[thing] for thing in things.tolist()],
        questions=[knowledge.questions[question] for question in questions.tolist()],
        cells=Cells(
            np.searchsorted(things, cells.thing).astype(np.int32),
            np.searchsorted(questions, cells.question).astype(np.int32),
            cells.yes,
            cells.no,
        ),
        popularity=knowledge.popularity[things],
        tree=renumbered(tree, things, questions),
        removed_things=_removed(knowledge.things),
        removed_questions=_removed(knowledge.questions),
    )


def _edited(catalogue: Catalogue) -> NDArray[np.intp]:
    return np.array([index for index in catalogue if catalogue.is_edited(index)], np.intp)


def _removed(catalogue: Catalogue) -> list[str]:
    return [
        catalogue[index].starter or ""
        for index in np.flatnonzero(~catalogue.live[: catalogue.inherited]).tolist()
    ]
