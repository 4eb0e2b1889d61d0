"""The tree that is played and exported."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from bot.game.knowledge.cells import Ints
from bot.game.play.answers import Answer

NONE = -1


@dataclass(frozen=True, eq=False)
class QuestionTree:
    """Nodes in flat arrays, with the root at 0. A tree of no things is one leaf."""

    # Per node; all three are NONE at a leaf.
    question: Ints
    yes: Ints
    no: Ints
    # Per thing: its one leaf, which it may share, or NONE for a thing that was removed.
    leaf: Ints

    def things_at(self, node: int) -> Ints:
        return np.flatnonzero(self.leaf == node).astype(np.int32)

    def branch(self, node: int, yes: bool) -> int:
        return int(self.yes[node] if yes else self.no[node])

    def preorder(self) -> Iterator[tuple[int, int, str]]:
        """Each node with its depth and the answer that leads to it, yes branch first."""
        yes, no = self.yes.tolist(), self.no.tolist()
        waiting = [(0, 0, "")]
        while waiting:
            node, depth, _ = step = waiting.pop()
            yield step
            if yes[node] != NONE:
                waiting += [(no[node], depth + 1, "no"), (yes[node], depth + 1, "yes")]

    def reached(self, answers: Mapping[int, Answer]) -> tuple[int, set[int]]:
        """The leaf that the answers lead to, and the questions on the way.

        An unanswered question counts as no, which is the answer to most questions about most things.
        """
        node, passed = 0, set()
        while (question := int(self.question[node])) != NONE:
            passed.add(question)
            node = self.branch(node, bool(answers.get(question, Answer.NO).leaning))
        return node, passed

    def taught(self, thing: int, answers: Mapping[int, Answer], question: int | None) -> "QuestionTree":
        """The tree after a lesson: the leaf that the answers reach splits on the question.

        A thing that already has a leaf never moves to another part of the tree on one player's word.
        """
        node, passed = self.reached(answers)
        leaf = np.concatenate([self.leaf, np.full(max(thing + 1 - len(self.leaf), 0), NONE, np.int32)])
        if leaf[thing] not in (NONE, node):
            return self
        leaf[thing] = node
        here = leaf == node
        says_yes = None if question is None else answers.get(question, Answer.MAYBE).leaning
        if question is None or says_yes is None or question in passed or here.sum() == 1:
            return QuestionTree(self.question, self.yes, self.no, leaf)
        asks, yes, no = (
            np.append(old, np.full(2, NONE, np.int32)) for old in (self.question, self.yes, self.no)
        )
        asks[node], yes[node], no[node] = question, len(asks) - 2, len(asks) - 1
        leaf[here] = no[node] if says_yes else yes[node]
        leaf[thing] = yes[node] if says_yes else no[node]
        return QuestionTree(asks, yes, no, leaf)
