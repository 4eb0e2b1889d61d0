"""The scopes that lessons gave to questions, out of a log and into another.

A log holds such a scope only as the broad answers of the lesson that brought or used the question. So an
import gives each clause an entry of its own, shaped as a lesson about no thing.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.game.guessing import tuning
from bot.game.knowledge.changes import Change, Edit, Split
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.refs import starter_ref
from bot.game.transfer.snapshot import TaggedClause
from bot.game.tree.tree import NONE

Clauses = tuple[TaggedClause, ...]


def taught_scopes(knowledge: Knowledge, log: Sequence[Change]) -> dict[int, Clauses]:
    """By question. A taught question that applies to everything has none."""
    questions, pack = knowledge.questions, knowledge.pack
    scopes: dict[int, dict[TaggedClause, None]] = defaultdict(dict)
    brought: set[str] = set()
    for change in log:
        asked = [edit for edit in change.edits if edit.subject == "question"]
        if change.split and asked:
            scopes[questions.at(asked[0].ref)][_clause(knowledge, asked[0].ref, change.split)] = None
            brought.add(asked[0].ref)
        for edit in asked:
            if edit.action == "add" and edit.ref not in brought and pack.questions.at(edit.ref) == NONE:
                scopes[questions.at(edit.ref)][()] = None
                brought.add(edit.ref)
    return {
        question: tuple(clauses)
        for question, clauses in scopes.items()
        if question != NONE and (() not in clauses or question < questions.inherited)
    }


def with_scopes(
    edits: Sequence[Edit], scopes: Mapping[str, Clauses], names: Mapping[str, str]
) -> tuple[list[Edit], list[Change]]:
    """The edits to questions that can go in the import's own entry, and the entries that must follow it.

    `scopes` and `names` are by ref. A new question takes its first clause from the entry that adds it, so the
    edits are cut there, and keep their order.
    """
    waiting = {ref: [*clauses] for ref, clauses in scopes.items()}
    added: set[str] = set()
    runs: list[tuple[list[Edit], Split | None]] = [([], None)]
    for edit in edits:
        if edit.action == "add" and edit.ref not in added and waiting.get(edit.ref):
            added.add(edit.ref)
            runs.append(([], _lesson(waiting[edit.ref].pop(0))))
        runs[-1][0].append(edit)
    for ref, clauses in waiting.items():
        runs += [([Edit("question", "add", ref, [names[ref]])], _lesson(clause)) for clause in clauses]
    return runs[0][0], [Change(run, split=split) for run, split in runs[1:]]


def _clause(knowledge: Knowledge, ref: str, lesson: Split) -> TaggedClause:
    pack, own = knowledge.pack, knowledge.questions.at(ref)
    answers = [(pack.questions.at(asked), share > 0.5) for asked, share in lesson.answers.items()]
    broad = [(at, yes) for at, yes in answers if at in pack.scopes.deciding_set and at != own]
    return tuple((pack.questions.items[at].starter or "", yes) for at, yes in broad[: tuning.SCOPE_ANSWERS])


def _lesson(clause: TaggedClause) -> Split:
    return Split("", {starter_ref(tag): float(yes) for tag, yes in clause}, None)
