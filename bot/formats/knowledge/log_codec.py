"""How changes, trees and sums are written in the database.

Every later release must go on reading changes and trees. A sum it can make again.
"""

import json

import numpy as np

from bot.game.guessing import tuning
from bot.game.knowledge.changes import VOTE, Change, Edit, Split
from bot.game.knowledge.outline import Outline
from bot.game.knowledge.totals import Totals
from bot.game.tree.remap import TreeByRef
from bot.game.tree.tree import QuestionTree

# Raise the number with any change to what a sum holds, here or in totals.py or outline.py.
SUM_VERSION = f"2 {tuning.CELL_CAP} {tuning.PICK_CAP} {tuning.RECENT_ENTRIES}"
_STORED_VOTE = np.dtype([("thing", "<i4"), ("question", "<i4"), ("yes", "<f4"), ("no", "<f4")])


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def write_change(change: Change) -> tuple[str, bytes]:
    """JSON, and the votes as packed rows."""
    parts = {
        "edits": [[edit.subject, edit.action, edit.ref, edit.names] for edit in change.edits],
        "things": change.things,
        "questions": change.questions,
        "corrections": change.corrections,
        "capped": change.capped,
        "split": (split := change.split) and [split.thing, split.answers, split.question],
    }
    return _dump(parts), change.votes.astype(_STORED_VOTE).tobytes()


def read_change(text: str, votes: bytes) -> Change:
    parts = json.loads(text)
    return Change(
        [
            Edit(subject=subject, action=action, ref=ref, names=names)
            for subject, action, ref, names in parts["edits"]
        ],
        parts["things"],
        parts["questions"],
        np.frombuffer(votes, _STORED_VOTE).astype(VOTE, copy=False),
        parts["corrections"],
        parts["capped"],
        (split := parts["split"]) and Split(thing=split[0], answers=split[1], question=split[2]),
    )


def write_tree(by_ref: TreeByRef) -> str:
    tree = by_ref.tree
    nodes = {"question": tree.question, "yes": tree.yes, "no": tree.no, "leaf": tree.leaf}
    refs = {"things": by_ref.things, "questions": by_ref.questions}
    return _dump(refs | {name: array.tolist() for name, array in nodes.items()})


def read_tree(text: str) -> TreeByRef:
    parts = json.loads(text)
    tree = QuestionTree(*(np.array(parts[name], np.int32) for name in ("question", "yes", "no", "leaf")))
    return TreeByRef(parts["things"], parts["questions"], tree)


def write_sum(totals: Totals, outline: Outline) -> str:
    """All but the totals' rows, which are stored one by one."""
    return _dump([[[*totals.things], [*totals.questions], totals.position], vars(outline)])


def read_sum(text: str | None) -> tuple[Totals, Outline]:
    """None is the sum of no entries."""
    totals, outline = json.loads(text) if text else ((), {})
    return Totals(*totals), Outline(**outline)
