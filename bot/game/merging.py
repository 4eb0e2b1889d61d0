"""What importing a file would change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bot.game.bundle import Bundle, Item
from bot.game.cells import Bools, Cells, Floats, Ints
from bot.game.changes import PICKED, VOTE, Change, Edit, Subject
from bot.game.knowledge import Knowledge
from bot.game.odds import CORRECTION_WEIGHT
from bot.game.planting import Cutting, covers, transplanted
from bot.game.tree import NONE

# Answers are added to what is known. Corrections overrule it. A copy has totals, which must not count twice.
Reading = Literal["answers", "corrections", "copy"]
# A table that differs from what is known in at most this many cells, or this share, is an edited export.
# Another person's answers differ in 5 to 15%.
FEW_EDITS, EDITED_SHARE = 5, 0.02


@dataclass(frozen=True)
class Merger:
    change: Change
    # Edits with rude text, which wait for a moderator: a list for each thing or question.
    held: list[list[Edit]]
    # The file's own tree, if it fits all that will be known.
    tree: Cutting | None
    reading: Reading
    new_things: list[str]
    new_questions: list[str]
    new_answers: int
    changed_answers: int
    more_popular: int


def merge(
    knowledge: Knowledge, bundle: Bundle, reading: Reading | None, is_rude: Callable[[str], bool]
) -> Merger:
    """Uses up `knowledge`, whose catalogues take the edits. With no reading, a table's cells decide it."""
    popularity = knowledge.popularity
    taught, own = knowledge.taught()
    known = len(knowledge.things), len(knowledge.questions)
    edits: list[Edit] = []
    things = _match(knowledge, "thing", bundle.things, bundle.removed_things, taught, edits)
    questions = _match(knowledge, "question", bundle.questions, bundle.removed_questions, own.question, edits)
    thing_refs, question_refs = (
        [catalogue.ref(place) for place in range(len(catalogue))]
        for catalogue in (knowledge.things, knowledge.questions)
    )

    offered = bundle.cells
    offered = Cells.summed(things[offered.thing], questions[offered.question], offered.yes, offered.no)
    have = _beside(offered, knowledge.cells(np.unique(things)))
    is_new = have.yes + have.no == 0
    differs = ~is_new & (_step(have) != _step(offered))
    reading = reading or _table_reading(offered, is_new, differs)
    if reading == "copy":
        start = knowledge.starter_cells(np.unique(things))
        start = _beside(offered, Cells.summed(start.thing, start.question, start.yes, start.no))
        cells, counts = _joined(offered, have, start)
    elif reading == "corrections":
        scale = np.where(differs, np.maximum(CORRECTION_WEIGHT / (offered.yes + offered.no), 1), 1)
        cells = Cells(offered.thing, offered.question, offered.yes * scale, offered.no * scale)
        counts = is_new | differs
    else:
        cells, counts = offered, np.ones(len(offered), bool)

    picks = np.zeros(len(thing_refs), np.float32)
    np.maximum.at(picks, things, bundle.popularity)
    picks -= np.pad(popularity, (0, len(picks) - len(popularity)), constant_values=1)

    rude = {(edit.subject, edit.ref) for edit in edits if any(map(is_rude, edit.names))}
    held: dict[tuple[Subject, str], list[Edit]] = {}
    for edit in edits:
        if (edit.subject, edit.ref) in rude:
            held.setdefault((edit.subject, edit.ref), []).append(edit)
    clean = [edit for edit in edits if (edit.subject, edit.ref) not in rude]

    tree = None
    if bundle.tree and not held:
        tree = Cutting(
            [thing_refs[at] for at in things], [question_refs[at] for at in questions], bundle.tree
        )
        fitted = transplanted(knowledge, tree)
        tree = tree if fitted and covers(fitted, knowledge.things) else None

    def added(subject: Subject, first: int) -> list[str]:
        catalogue = knowledge.catalogue(subject)
        places = range(first, len(catalogue))
        return [catalogue[at].name for at in places if (subject, catalogue.ref(at)) not in rude]

    counting: Literal["added", "replacing"] = "added" if reading == "answers" else "replacing"
    return Merger(
        Change(clean, thing_refs, question_refs, _votes(cells[counts], picks), counting),
        list(held.values()),
        tree,
        reading,
        new_things=added("thing", known[0]),
        new_questions=added("question", known[1]),
        new_answers=int(np.sum(counts & is_new)),
        changed_answers=int(np.sum(counts & ~is_new)),
        more_popular=int(np.sum(picks[: known[0]] > 0)),
    )


def _match(
    knowledge: Knowledge,
    subject: Subject,
    items: Sequence[Item],
    removed: Sequence[str],
    used: Ints,
    edits: list[Edit],
) -> Ints:
    """The place of each item, after whatever edits that takes."""
    catalogue = knowledge.catalogue(subject)
    in_use = set(np.unique(used).tolist())

    def edit(action: Literal["add", "rename", "remove"], ref: str, *names: str) -> None:
        edits.append(Edit(subject, action, ref, names))
        catalogue.apply(edits[-1])

    def in_pack(ref: str | None) -> int:
        place = catalogue.at(ref) if ref else NONE
        return place if place < catalogue.inherited else NONE

    # The file's repairs to the pack apply only where this owner has made nothing of it yet.
    for ref in removed:
        if (place := in_pack(ref)) != NONE and place not in in_use and not catalogue.is_edited(place):
            edit("remove", ref)
    places = [in_pack(item.starter) for item in items]
    renamed = {
        place: item.name
        for place, item in zip(places, items, strict=True)
        if place != NONE and not catalogue.is_edited(place) and catalogue[place].name != item.name
    }
    # One may take the name that another gives up.
    for _ in range(2):
        for place, name in renamed.items():
            if catalogue[place].name != name and catalogue.find(name) in (NONE, place):
                edit("rename", catalogue.ref(place), name)
    for at, item in enumerate(items):
        if places[at] == NONE:
            places[at] = catalogue.find(item.name)
        if places[at] == NONE:
            places[at] = len(catalogue)
            edit("add", catalogue.new_ref(item.name), item.name)
    for place, item in zip(places, items, strict=True):
        if free := [name for name in item.other_names if catalogue.find(name) == NONE]:
            edit("add", catalogue.ref(place), catalogue[place].name, *free)
    return np.array(places, np.int32)


def _beside(offered: Cells, known: Cells) -> Cells:
    """What is known of each offered cell, with no weight where nothing is."""
    at = np.searchsorted(known.keys, offered.keys)
    at[np.append(known.keys, -1)[at] != offered.keys] = len(known)
    yes, no = (np.append(side, np.float32(0))[at] for side in (known.yes, known.no))
    return Cells(offered.thing, offered.question, yes, no)


def _step(cells: Cells) -> Floats:
    """Which of the five words a table would have for each cell."""
    return np.asarray(np.round(cells.yes / np.maximum(cells.yes + cells.no, 1e-30) * 4))


def _table_reading(offered: Cells, is_new: Bools, differs: Bools) -> Reading:
    restated = np.sum(~is_new)
    is_one_row_each = np.all(offered.yes + offered.no == 1)
    is_edited = restated and is_one_row_each and np.sum(differs) <= max(FEW_EDITS, EDITED_SHARE * restated)
    return "corrections" if is_edited else "answers"


def _joined(offered: Cells, have: Cells, start: Cells) -> tuple[Cells, Bools]:
    """Two descendants of the pack: whichever has moved on wins, and where both have, the larger counts."""

    def same(one: Cells, other: Cells) -> Bools:
        return np.asarray((one.yes == other.yes) & (one.no == other.no))

    untouched = same(have, start)
    yes = np.where(untouched, offered.yes, np.maximum(offered.yes, have.yes))
    no = np.where(untouched, offered.no, np.maximum(offered.no, have.no))
    joined = Cells(offered.thing, offered.question, yes, no)
    return joined, ~same(offered, start) & ~same(joined, have)


def _votes(cells: Cells, picks: Floats) -> np.typing.NDArray[np.void]:
    picked = np.flatnonzero(picks > 0)
    votes = np.zeros(len(cells) + len(picked), VOTE)
    votes["thing"] = np.concatenate([cells.thing, picked])
    votes["question"] = np.pad(cells.question, (0, len(picked)), constant_values=PICKED)
    votes["yes"] = np.concatenate([cells.yes, picks[picked]])
    votes["no"][: len(cells)] = cells.no
    return votes
