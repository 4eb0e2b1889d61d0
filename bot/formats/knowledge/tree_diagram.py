"""Walks of the game's tree, for those who write it out."""

from collections import defaultdict

import numpy as np

from bot.formats.drawing.diagram import Box, Diagram
from bot.game.knowledge.cells import Ints
from bot.game.transfer.snapshot import Snapshot
from bot.game.tree.tree import NONE, QuestionTree

# The colours of a leaf, and of the one that a branch leads to.
LEAF_GROUP, GOAL_GROUP = 0, 3


def things_by_leaf(tree: QuestionTree) -> defaultdict[int, list[int]]:
    things = defaultdict(list)
    for thing, leaf in enumerate(tree.leaf.tolist()):
        things[leaf].append(thing)
    return things


def things_under(tree: QuestionTree, leaves: Ints | None = None) -> list[int]:
    """Per node, how many things are at or below it: of all things, or of those at `leaves`."""
    leaves = tree.leaf if leaves is None else leaves
    under: list[int] = np.bincount(leaves[leaves != NONE], minlength=len(tree.question)).tolist()
    yes, no = tree.yes.tolist(), tree.no.tolist()
    for node, _, _ in reversed(list(tree.preorder())):
        if yes[node] != NONE:
            under[node] = under[yes[node]] + under[no[node]]
    return under


def diagram_of(snapshot: Snapshot, tree: QuestionTree, title: str, thing: int | None = None) -> Diagram:
    """The whole tree, or the path to one thing with each branch beside it folded."""
    at_leaf, under, question = things_by_leaf(tree), things_under(tree), tree.question.tolist()
    on_path = [0] * len(under) if thing is None else things_under(tree, tree.leaf[[thing]])
    boxes: list[Box] = []
    for node, depth, branch in tree.preorder():
        if boxes and boxes[-1].folded and depth > boxes[-1].depth:
            continue
        marked = bool(on_path[node])
        if question[node] != NONE:
            text, folded = snapshot.questions[question[node]].name, thing is not None and not marked
            boxes.append(Box(depth, branch, text, count=under[node], folded=folded, marked=marked))
            continue
        # A picture shortens a long list, so the names that matter come first.
        here = sorted(at_leaf[node], key=lambda other: (other != thing, -snapshot.popularity[other]))
        text = ", ".join(snapshot.things[other].name for other in here) or "nothing yet"
        note = f"{len(here):,} things" if len(here) > 1 else ""
        group = GOAL_GROUP if marked else LEAF_GROUP
        boxes.append(Box(depth, branch, text, note, group, count=len(here), marked=marked))
    return Diagram(title, boxes, unit=("thing", "things"))
