"""Knowledge made ready for export."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Ints
from bot.game.knowledge.changes import Change
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.votes import picks
from bot.game.transfer.cell_lookup import is_in, reindexed
from bot.game.transfer.snapshot import FileItem, OwnPart, Snapshot, digest
from bot.game.transfer.taught_scopes import taught_scopes
from bot.game.tree.remap import pruned, renumbered
from bot.game.tree.tree import NONE


def snapshot_of(
    knowledge: Knowledge, wordings: Sequence[Change], *, taught_only: bool = False, with_starter: bool = False
) -> Snapshot:
    """`taught_only` leaves out the pack's things and answers that this log has had no say on.

    With `with_starter` a cell is all that is known, and otherwise what the log adds to the pack.
    `wordings` are the log's changes that rename something or bring a question.
    """
    listed_things, listed_questions = _items(knowledge.things), _items(knowledge.questions)
    for question, scope in taught_scopes(knowledge, wordings).items():
        listed_questions[question] = replace(listed_questions[question], scope=scope)
    things, questions = (np.array([*listed], np.int32) for listed in (listed_things, listed_questions))
    own, tree = own_part(knowledge), knowledge.tree
    if taught_only:
        said = np.union1d(own.cells.thing, np.flatnonzero(own.picks))
        things = np.union1d(said, _own(listed_things)).astype(np.int32)
    cells = knowledge.cells(things) if with_starter else knowledge.added_cells(things)
    if taught_only:
        cells = cells[is_in(cells, knowledge.added_cells(things))] if with_starter else cells
        tree = pruned(tree, np.isin(np.arange(len(tree.leaf)), things))
        questions = np.setdiff1d(
            np.concatenate([cells.question, tree.question, _own(listed_questions)]), NONE
        )
    places = _places(things, len(knowledge.things)), _places(questions, len(knowledge.questions))
    return Snapshot(
        things=[listed_things[thing] for thing in things.tolist()],
        questions=[listed_questions[question] for question in questions.tolist()],
        cells=reindexed(cells, *places),
        popularity=knowledge.popularity[things],
        tree=renumbered(tree, things, questions),
        removed_things=_removed(knowledge.things),
        removed_questions=_removed(knowledge.questions),
        own=replace(own, cells=reindexed(own.cells, *places), picks=own.picks[things]),
        with_starter=with_starter and not taught_only,
    )


def own_part(knowledge: Knowledge) -> OwnPart:
    """By index in the catalogues."""
    things, cells = knowledge.taught()
    cells = cells[cells.yes + cells.no > 0]
    corrected = is_in(cells, knowledge.corrected(np.unique(cells.thing)))
    return OwnPart(cells, corrected, picks(knowledge.totals_of(things), len(knowledge.things)))


def _items(catalogue: Catalogue) -> dict[int, FileItem]:
    pack = catalogue.starter.items
    merged = defaultdict(list)
    for index, successor in enumerate(catalogue.successors.tolist()):
        if successor not in (index, NONE):
            merged[successor].append(pack[index])

    def listed(index: int) -> FileItem:
        item, others = catalogue[index], merged.get(index, ())
        given = pack[index].names if index < len(pack) else ()
        given += tuple(name for other in others for name in other.names)
        return FileItem(
            item.name,
            item.other_names,
            item.starter,
            starter_names=() if given == item.names and not others else given,
            merged=tuple(other.starter or "" for other in others),
            ref_digest=digest(catalogue.ref(index)),
            reported=index in catalogue.hidden,
        )

    return {index: listed(index) for index in catalogue}


def _own(listed: dict[int, FileItem]) -> Ints:
    return np.array([index for index, item in listed.items() if item.is_own], np.int32)


def _places(kept: Ints, count: int) -> Ints:
    places = np.full(count, NONE, np.int32)
    places[kept] = np.arange(len(kept))
    return places


def _removed(catalogue: Catalogue) -> list[str]:
    removed = np.flatnonzero(catalogue.successors == NONE).tolist()
    return [catalogue.starter.items[index].starter or "" for index in removed]
