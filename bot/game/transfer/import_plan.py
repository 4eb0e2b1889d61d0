"""What importing a file would change."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.guessing import tuning
from bot.game.knowledge.cells import Bools, Cells, Floats
from bot.game.knowledge.changes import PICKED, VOTE, Change, Edit, Subject
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.answers import Answer
from bot.game.transfer.matching import Matching
from bot.game.transfer.snapshot import Snapshot
from bot.game.tree.remap import TreeByRef, by_index, covers
from bot.game.tree.tree import NONE, QuestionTree

# Answers are added to what is known. Corrections overrule it. A copy has totals, which must not count twice.
Meaning = Literal["answers", "corrections", "copy"]
# A table that differs from what is known in at most this many cells, or this share, is an edited export.
# Another person's answers differ in about 15%.
FEW_EDITS, EDITED_SHARE = 5, 0.05
_EXAMPLES = 5


class Clash(NamedTuple):
    thing: str
    question: str
    known: Answer
    offered: Answer


@dataclass(frozen=True)
class ImportPlan:
    change: Change
    # Edits with rude text, which wait for a moderator: a list for each thing or question.
    held: list[list[Edit]]
    # The file's own tree, if it fits all that will be known.
    tree: TreeByRef | None
    meaning: Meaning
    new_things: list[str]
    new_questions: list[str]
    left_out: list[str]
    new_answers: int
    changed_answers: int
    more_popular: int
    # How many cells differ from what is known, and the first few of them.
    clashes: int
    examples: list[Clash]


def merge(
    knowledge: Knowledge, snapshot: Snapshot, meaning: Meaning | None, is_rude: Callable[[str], bool]
) -> ImportPlan:
    """Uses up `knowledge`, whose catalogues take the edits. With no meaning, a table's cells decide it."""
    popularity = knowledge.popularity
    taught, own = knowledge.taught()
    things = Matching(knowledge.things, "thing", snapshot.things, snapshot.removed_things, taught)
    questions = Matching(
        knowledge.questions, "question", snapshot.questions, snapshot.removed_questions, own.question
    )
    rows = np.setdiff1d(things.indices, NONE)

    said = snapshot.cells
    said = Cells(things.indices[said.thing], questions.indices[said.question], said.yes, said.no)
    offered = _summed(said[(said.thing != NONE) & (said.question != NONE)])
    have = _beside(offered, knowledge.cells(rows))
    is_new = have.yes + have.no == 0
    differs = ~is_new & (_step(have) != _step(offered))
    meaning = meaning or _meaning_of_table(offered, is_new, differs)
    if meaning == "copy":
        replacing, adding = _joined(offered, have, _beside(offered, _summed(knowledge.starter_cells(rows))))
    elif meaning == "corrections":
        wrong = offered[differs]
        weights = wrong.share * tuning.CORRECTION_WEIGHT, (1 - wrong.share) * tuning.CORRECTION_WEIGHT
        replacing, adding = Cells(wrong.thing, wrong.question, *weights), offered[is_new]
    else:
        replacing, adding = offered[:0], offered

    picks = np.zeros(len(things.refs), np.float32)
    np.maximum.at(picks, things.indices[things.indices != NONE], snapshot.popularity[things.indices != NONE])
    picks -= np.pad(popularity, (0, len(picks) - len(popularity)), constant_values=1)

    edits = [*things.edits, *questions.edits]
    held: dict[tuple[Subject, str], list[Edit]] = {
        (edit.subject, edit.ref): [] for edit in edits if any(map(is_rude, edit.names))
    }
    clean: list[Edit] = []
    for edit in edits:
        held.get((edit.subject, edit.ref), clean).append(edit)

    def added(matching: Matching) -> list[str]:
        indices = range(matching.first_new, len(matching.refs))
        return [
            matching.catalogue[at].name for at in indices if (matching.subject, matching.refs[at]) not in held
        ]

    def clash(at: int) -> Clash:
        names = knowledge.things[int(have.thing[at])].name, knowledge.questions[int(have.question[at])].name
        return Clash(
            *names, *(Answer.nearest(float(cells[at : at + 1].share[0])) for cells in (have, offered))
        )

    votes = _votes(replacing, adding, picks)
    return ImportPlan(
        Change(clean, things.refs, questions.refs, votes, corrections=len(replacing)),
        list(held.values()),
        _fitting(knowledge, snapshot.tree, things, questions) if snapshot.tree and not held else None,
        meaning,
        new_things=added(things),
        new_questions=added(questions),
        left_out=[*things.left_out, *questions.left_out],
        new_answers=int(is_new.sum()),
        changed_answers=len(replacing) + len(adding) - int(is_new.sum()),
        more_popular=int(np.sum(picks[: things.first_new] > 0)),
        clashes=int(differs.sum()),
        examples=[clash(at) for at in np.flatnonzero(differs)[:_EXAMPLES].tolist()],
    )


def _summed(cells: Cells) -> Cells:
    return Cells.summed(cells.thing, cells.question, cells.yes, cells.no)


def _beside(offered: Cells, known: Cells) -> Cells:
    """What is known of each offered cell, with no weight where nothing is."""
    at = np.searchsorted(known.keys, offered.keys)
    at[np.append(known.keys, -1)[at] != offered.keys] = len(known)
    yes, no = (np.append(side, np.float32(0))[at] for side in (known.yes, known.no))
    return Cells(offered.thing, offered.question, yes, no)


def _step(cells: Cells) -> Floats:
    """Which of the five words a table would have for each cell."""
    return np.asarray(np.round(cells.yes / np.maximum(cells.yes + cells.no, 1e-30) * 4))


def _meaning_of_table(offered: Cells, is_new: Bools, differs: Bools) -> Meaning:
    is_one_row_each = np.all(offered.yes + offered.no == 1)
    is_edited = is_one_row_each and np.sum(differs) <= max(FEW_EDITS, EDITED_SHARE * np.sum(~is_new))
    return "corrections" if is_edited else "answers"


def _joined(offered: Cells, have: Cells, start: Cells) -> tuple[Cells, Cells]:
    """What replaces and what adds, between two descendants of the pack.

    Whichever has moved on wins. Where both have, the file adds only what it has more of, so that each
    earlier entry can still be undone.
    """

    def same(one: Cells, other: Cells) -> Bools:
        return np.asarray((one.yes == other.yes) & (one.no == other.no))

    moved, untouched = ~same(offered, start), same(have, start)
    yes, no = np.maximum(offered.yes - have.yes, 0), np.maximum(offered.no - have.no, 0)
    more = moved & ~untouched & (yes + no > 1e-3)
    return offered[moved & untouched], Cells(offered.thing, offered.question, yes, no)[more]


def _votes(replacing: Cells, adding: Cells, picks: Floats) -> NDArray[np.void]:
    picked = np.flatnonzero(picks > 1e-3)
    votes = np.empty(len(replacing) + len(adding) + len(picked), VOTE)
    of_picks = {
        "thing": picked,
        "question": np.full(len(picked), PICKED),
        "yes": picks[picked],
        "no": 0 * picked,
    }
    for field, last in of_picks.items():
        votes[field] = np.concatenate([getattr(replacing, field), getattr(adding, field), last])
    return votes


def _fitting(
    knowledge: Knowledge, tree: QuestionTree, things: Matching, questions: Matching
) -> TreeByRef | None:
    if things.left_out or questions.left_out:
        return None
    by_ref = TreeByRef(
        [things.refs[at] for at in things.indices], [questions.refs[at] for at in questions.indices], tree
    )
    fitted = by_index(knowledge, by_ref)
    return by_ref if fitted and covers(fitted, knowledge.things) else None
