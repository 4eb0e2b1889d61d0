"""How changes and trees are written in the database. Every later release must go on reading this."""

import json

import numpy as np

from bot.game.knowledge.changes import VOTE, Change, Edit, Split
from bot.game.tree.remap import TreeByRef
from bot.game.tree.tree import QuestionTree


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def write_change(change: Change) -> tuple[str, bytes]:
    """JSON, and the votes as packed rows."""
    parts = {
        "edits": change.edits,
        "things": change.things,
        "questions": change.questions,
        "corrections": change.corrections,
        "capped": change.capped,
        "split": change.split,
    }
    return _dump(parts), change.votes.tobytes()


def read_change(text: str, votes: bytes) -> Change:
    parts = json.loads(text)
    return Change(
        [Edit(*edit) for edit in parts["edits"]],
        parts["things"],
        parts["questions"],
        np.frombuffer(votes, VOTE),
        parts["corrections"],
        parts["capped"],
        parts["split"] and Split(*parts["split"]),
    )


def write_tree(cutting: TreeByRef) -> str:
    tree = cutting.tree
    nodes = {"question": tree.question, "yes": tree.yes, "no": tree.no, "leaf": tree.leaf}
    refs = {"things": cutting.things, "questions": cutting.questions}
    return _dump(refs | {name: array.tolist() for name, array in nodes.items()})


def read_tree(text: str) -> TreeByRef:
    parts = json.loads(text)
    tree = QuestionTree(*(np.array(parts[name], np.int32) for name in ("question", "yes", "no", "leaf")))
    return TreeByRef(parts["things"], parts["questions"], tree)
