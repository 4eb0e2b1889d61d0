"""What a reset keeps: whatever came too late for the export that the moderator was given."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.formats.knowledge.log_codec import read_change, write_change
from bot.game.knowledge.changes import PICKED, VOTE, Change, Edit
from bot.game.knowledge.knowledge import Knowledge
from bot.game.tree.tree import NONE
from bot.text.wording import counted
from storage.log.entries import NewEntry, StoredEntry


class ResetPlan(NamedTuple):
    kept: list[int]
    # An entry with what the kept ones need from those that are erased.
    carried: NewEntry | None
    # The taught things and questions that stay.
    refs: set[str]
    remark: str


def plan_reset(knowledge: Knowledge, later: Sequence[StoredEntry]) -> ResetPlan:
    """Lessons, imports and repairs are kept whole. A game is kept unless its thing is erased."""
    standing = [entry for entry in later if entry.state in ("live", "held")]
    taught = {entry.part_of or entry.id for entry in standing if entry.kind not in ("win", "loss")}
    kept = [entry for entry in standing if (entry.part_of or entry.id) in taught]
    changes = {entry.id: read_change(entry.change, entry.votes) for entry in kept}
    refs = {edit.ref for change in changes.values() for edit in change.edits if edit.action == "add"}
    games = [
        entry
        for entry in standing
        if entry.id not in changes
        and (entry.thing in refs or knowledge.pack.things.at(entry.thing or "") != NONE)
    ]
    # The answers for text that was held back from an import are in that import, which is erased.
    orphans = [
        edit.ref
        for entry in kept
        if entry.kind == "imported thing" and entry.part_of not in changes
        for edit in changes[entry.id].edits
    ]
    carried = _answers_of(knowledge, orphans)
    asked = {
        change.questions[question]
        for change in (*changes.values(), carried)
        for question in np.setdiff1d(change.votes["question"], PICKED).tolist()
    }
    questions = knowledge.questions
    edits = [
        Edit("question", "add", ref, [questions[index].name])
        for ref in sorted(asked - refs)
        if questions.starter.at(ref) == NONE and (index := questions.at(ref)) != NONE
    ]
    summary = f"Kept through a reset: {counted(len(edits), 'question')} that later entries use"
    entry = NewEntry("repair", summary, *write_change(replace(carried, edits=edits)))
    count = len(taught) + len({game.part_of or game.id for game in games})
    remark = f"I kept {counted(count, 'entry', 'entries')} made or approved after that export."
    return ResetPlan(
        [*changes, *(game.id for game in games)],
        entry if edits or len(carried.votes) else None,
        refs | asked,
        remark if count else "",
    )


def _answers_of(knowledge: Knowledge, refs: Sequence[str]) -> Change:
    things = np.setdiff1d([knowledge.things.at(ref) for ref in refs], NONE).astype(np.int32)
    cells = knowledge.added_cells(things)
    questions, votes = np.unique(cells.question), np.empty(len(cells), VOTE)
    votes["thing"], votes["question"] = (
        things.searchsorted(cells.thing),
        questions.searchsorted(cells.question),
    )
    votes["yes"], votes["no"] = cells.yes, cells.no
    return Change(
        (),
        [*map(knowledge.things.ref, things.tolist())],
        [*map(knowledge.questions.ref, questions.tolist())],
        votes,
    )
