"""Carrying a tree from one numbering of things and questions to another: to storage, to a file, and back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bot.game.guessing.matrix import ChanceMatrix
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Bools, Ints
from bot.game.knowledge.changes import Split
from bot.game.knowledge.knowledge import Knowledge
from bot.game.tree.tree import NONE, QuestionTree

# In place of a question that is no longer known, until the tree is mended.
_GONE = -2
# What it took to fit a tree to what is known: nothing, cutting out things that are gone, or also putting
# things in leaves that others have, which only growing the tree again will part.
Mending = Literal["none", "pruned", "crowded"]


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


def attach_tree(knowledge: Knowledge, stored: TreeByRef | None, lessons: Iterable[Split]) -> Mending:
    """Give knowledge its stored tree, or else the pack's, and then the later lessons."""
    knowledge.tree = _indexed(knowledge, stored) if stored else knowledge.pack.tree
    for split in lessons:
        knowledge.add_to_tree(split)
    return mend_tree(knowledge)


def by_index(knowledge: Knowledge, stored: TreeByRef) -> QuestionTree | None:
    """None if any of its things or questions has since been removed, or merged with another of them."""
    tree = _indexed(knowledge, stored)
    is_whole = np.sum(tree.leaf != NONE) == len(stored.things) and _GONE not in tree.question
    return tree if is_whole else None


def mend_tree(knowledge: Knowledge) -> Mending:
    """Fit the tree to the things and questions that there now are, far sooner than by growing it again.

    A thing that has no leaf goes to the one that its answers lead to.
    """
    tree, live = knowledge.tree, knowledge.things.live
    # By index from the end, the two extra are for _GONE and NONE.
    is_gone = np.concatenate([~knowledge.questions.live, [True, False]]).take(tree.question)
    if covers(tree, knowledge.things) and not is_gone.any():
        return "none"
    # A question that is gone gives way to its no branch, which is usually the larger.
    cut = nodes = tree.yes[is_gone]
    while len(nodes := np.setdiff1d([tree.yes[nodes], tree.no[nodes]], NONE)):
        cut = np.append(cut, nodes)
    leaf = np.pad(tree.leaf, (0, len(live) - len(tree.leaf)), constant_values=NONE)
    kept = live & (leaf != NONE) & ~np.isin(leaf, cut)
    tree = pruned(replace(tree, leaf=leaf), kept)
    unplaced = np.flatnonzero(live & ~kept)
    tree.leaf[unplaced] = _leaves_reached(tree, knowledge.model.of(unplaced))
    knowledge.tree = tree
    return "crowded" if len(unplaced) else "pruned"


def _leaves_reached(tree: QuestionTree, chances: ChanceMatrix) -> Ints:
    nodes = np.zeros(chances.count, np.int32)
    while len(rows := np.flatnonzero(tree.question[nodes] != NONE)):
        at = nodes[rows]
        nodes[rows] = np.where(chances.at(rows, tree.question[at]) > 0.5, tree.yes[at], tree.no[at])
    return nodes


def _indexed(knowledge: Knowledge, stored: TreeByRef) -> QuestionTree:
    """The tree without its things that are gone, and with _GONE for its questions that are."""
    things = np.array([knowledge.things.at(ref) for ref in stored.things], np.intp)
    leaf = np.full(len(knowledge.things), NONE, np.int32)
    leaf[things[things != NONE]] = stored.tree.leaf[things != NONE]
    questions = np.array([knowledge.questions.at(ref) for ref in stored.questions], np.int32)
    # Of two questions that have been merged, only one stays, or a path could ask it twice.
    indices, first = np.unique(questions, return_index=True)
    asks = np.append(np.full(len(questions), _GONE), NONE).astype(np.int32)
    asks[first[indices != NONE]] = indices[indices != NONE]
    return QuestionTree(asks[stored.tree.question], stored.tree.yes, stored.tree.no, leaf)


def covers(tree: QuestionTree, things: Catalogue) -> bool:
    has_leaf, live = tree.leaf != NONE, things.live
    return np.array_equal(has_leaf, live[: len(has_leaf)]) and not live[len(has_leaf) :].any()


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
