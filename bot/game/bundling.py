"""Knowledge made ready for export."""

import numpy as np
from numpy.typing import NDArray

from bot.game.bundle import Bundle
from bot.game.catalogue import Catalogue
from bot.game.cells import Cells
from bot.game.knowledge import Knowledge
from bot.game.planting import narrowed, pruned
from bot.game.tree import NONE


def bundled(knowledge: Knowledge, *, taught_only: bool = False) -> Bundle:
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
    return Bundle(
        things=[knowledge.things[thing] for thing in things.tolist()],
        questions=[knowledge.questions[question] for question in questions.tolist()],
        cells=Cells(
            np.searchsorted(things, cells.thing).astype(np.int32),
            np.searchsorted(questions, cells.question).astype(np.int32),
            cells.yes,
            cells.no,
        ),
        popularity=knowledge.popularity[things],
        tree=narrowed(tree, things, questions),
        removed_things=_removed(knowledge.things),
        removed_questions=_removed(knowledge.questions),
    )


def _edited(catalogue: Catalogue) -> NDArray[np.intp]:
    return np.array([place for place in catalogue if catalogue.is_edited(place)], np.intp)


def _removed(catalogue: Catalogue) -> list[str]:
    return [catalogue.ref(place) for place in np.flatnonzero(~catalogue.live[: catalogue.inherited]).tolist()]
