"""Carrying a tree from one numbering of things and questions to another: to storage, to a file, and back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Bools
from bot.game.knowledge.changes import Split
from bot.game.knowledge.knowledge import Knowledge
from bot.game.tree.tree import NONE, QuestionTree


class TreeByRef(NamedTuple):
    """A tree that refers to things and questions by their index in these lists of refs."""

    things: Sequence[str]
    questions: Sequence[str]
    tree: QuestionTree


def by_ref(knowledge: Knowledge) -> TreeByRef:
    things = np.flatnonzero(knowledge.things.live)
    questions = np.setdiff1d(knowledge.tree.question, NONE)
    return TreeByRef(
        [knowledge.things.ref(thing) for thing in things.tolist()],
        [knowledge.questions.ref(question) for question in questions.tolist()],
        renumbered(knowledge.tree, things, questions),
    )


def attach_tree(knowledge: Knowledge, stored: TreeByRef | None, lessons: Iterable[Split]) -> bool:
    """Give knowledge its stored tree, or else the pack's, and then the later lessons.

    False if that does not fit what is now known, so that a tree must be grown.
    """
    tree = by_index(knowledge, stored) if stored else _from_pack(knowledge)
    if tree is None:
        return False
    knowledge.tree = tree
    for split in lessons:
        knowledge.add_to_tree(split)
    return covers(knowledge.tree, knowledge.things)


def by_index(knowledge: Knowledge, stored: TreeByRef) -> QuestionTree | None:
    """None if any of its things or questions has since been removed, or merged with another of them."""
    things = [knowledge.things.at(ref) for ref in stored.things]
    questions = [knowledge.questions.at(ref) for ref in stored.questions]
    if any(NONE in indices or len(set(indices)) < len(indices) for indices in (things, questions)):
        return None
    leaf = np.full(len(knowledge.things), NONE, np.int32)
    leaf[things] = stored.tree.leaf
    return QuestionTree(
        np.array([*questions, NONE], np.int32)[stored.tree.question], stored.tree.yes, stored.tree.no, leaf
    )


def _from_pack(knowledge: Knowledge) -> QuestionTree | None:
    if knowledge.things.count < len(knowledge.things) or knowledge.questions.count < len(knowledge.questions):
        return None
    return knowledge.pack.tree


def covers(tree: QuestionTree, things: Catalogue) -> bool:
    return np.array_equal(np.flatnonzero(tree.leaf != NONE), np.flatnonzero(things.live))


def renumbered(tree: QuestionTree, things: ArrayLike, questions: ArrayLike) -> QuestionTree:
    """Numbered by index in these sorted lists, which hold every question that the tree asks."""
    asks = np.where(tree.question == NONE, NONE, np.searchsorted(np.asarray(questions), tree.question))
    return QuestionTree(asks.astype(np.int32), tree.yes, tree.no, tree.leaf[np.asarray(things, np.intp)])


def pruned(tree: QuestionTree, kept: Bools) -> QuestionTree:
    """Only these things, and only the questions that still part them."""
    asks, yes, no = tree.question.tolist(), tree.yes.tolist(), tree.no.tolist()
    # What replaces each node: itself if it has kept things on both sides, what replaces its one side that has
    # any, or NONE if it has none.
    stands_for = [NONE] * len(asks)
    for leaf in tree.leaf[kept].tolist():
        stands_for[leaf] = leaf
    for node, _, _ in reversed([*tree.preorder()]):
        if asks[node] != NONE:
            yes[node], no[node] = stands_for[yes[node]], stands_for[no[node]]
            stands_for[node] = max(yes[node], no[node]) if NONE in (yes[node], no[node]) else node
    root = stands_for[0] if stands_for[0] != NONE else asks.index(NONE)
    nodes = [root, *(node for node, stand_in in enumerate(stands_for) if stand_in == node != root)]
    number = np.full(len(asks) + 1, NONE, np.int32)
    number[nodes] = np.arange(len(nodes))
    return QuestionTree(
        tree.question[nodes],
        number[np.array(yes)[nodes]],
        number[np.array(no)[nodes]],
        np.where(kept, number[tree.leaf], NONE).astype(np.int32),
    )
