"""How changes and trees are written in the database. Every later release must go on reading this."""

import json

import numpy as np

from bot.game.changes import VOTE, Change, Edit, Split
from bot.game.planting import Cutting
from bot.game.tree import Tree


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


def write_cutting(cutting: Cutting) -> str:
    tree = cutting.tree
    nodes = {"question": tree.question, "yes": tree.yes, "no": tree.no, "leaf": tree.leaf}
    refs = {"things": cutting.things, "questions": cutting.questions}
    return _dump(refs | {name: array.tolist() for name, array in nodes.items()})


def read_cutting(text: str) -> Cutting:
    parts = json.loads(text)
    tree = Tree(*(np.array(parts[name], np.int32) for name in ("question", "yes", "no", "leaf")))
    return Cutting(parts["things"], parts["questions"], tree)
