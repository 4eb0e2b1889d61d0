"""Classifying one case, asking only for what is needed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.entropy import Reals
from bot.id3.conditions import Condition, case_of
from bot.id3.examples import Cases, measurements
from bot.id3.learning.model import Model
from bot.id3.learning.tally import TOLERANCE, sums
from bot.id3.tree import LEAF, Tree
from bot.id3.using.classify import Ends, chances, descend, winners


@dataclass(frozen=True)
class Question:
    attribute: int
    # For a measurement: the threshold that it would help most to be placed against.
    cut: float | None


@dataclass(frozen=True)
class Classification:
    label: int
    # By class: a tree's chances, or a forest's votes. Trees that were not asked to the end are left out.
    support: Reals
    # The attributes whose values it may depend on.
    read: frozenset[int]
    # For a single tree: the way to the answer, and the node where it ends.
    path: tuple[Condition, ...] = ()
    node: int = 0
    # The path ends in a branch that no example took, so the node is the one before that branch.
    uncovered: bool = False
    # A value was not known, so other paths count too.
    blended: bool = False


def consult(model: Model, facts: Sequence[Condition], ask: bool = True) -> Question | Classification:
    """The verdict, or the next question while an answer could change it."""
    askable = np.full(len(model.attributes), ask)
    # A tree asks about one threshold after another. A forest has too many, so asks each attribute once.
    askable[[fact.attribute for fact in facts if fact.sign == "?" or model.method.forest]] = False
    case = case_of(facts, len(model.attributes)).with_gaps_as_values(model.attributes, askable)
    numeric, classes = measurements(model.attributes), len(model.target.values)
    support: Reals = np.zeros(classes)
    waits = []
    for tree in model.trees:
        ends = descend(tree, numeric, case, askable)
        waiting = ends.node[ends.waiting]
        _, label, chance = chances(tree, ends._replace(share=ends.share * ~ends.waiting), classes)
        settled = sums(label, chance, classes)
        if not model.method.forest:
            support = settled
        if len(waiting) and _lead(settled) <= ends.share[ends.waiting].sum() + TOLERANCE:
            waits.append((tree.attribute[waiting], tree.cut[waiting], ends.share[ends.waiting]))
        elif model.method.forest:
            support[winners(settled)] += 1

    if waits and not (model.method.forest and _lead(support) > len(waits)):
        attributes, cuts, shares = map(np.concatenate, zip(*waits, strict=True))
        attribute = int(sums(attributes, shares).argmax())
        cuts = np.sort(cuts[attributes == attribute])
        return Question(attribute, float(cuts[len(cuts) // 2]) if numeric[attribute] else None)
    if model.method.forest:
        return Classification(int(winners(support)), support, frozenset(model.asked))
    return _explained(model, model.trees[0], ends, case, support)


def _lead(support: Reals) -> float:
    """How far the best class is ahead of the next."""
    second, best = np.sort(np.append(support, 0))[-2:]
    return float(best - second)


def _explained(model: Model, tree: Tree, ends: Ends, case: Cases, support: Reals) -> Classification:
    label = int(winners(support))
    end = int(np.argmax(ends.share + (tree.label[ends.node] == label) - 2 * ends.waiting))
    node = int(ends.node[end])
    path = tree.path(node, model.attributes)
    last = [c for c, child in tree.branches(node, model.attributes) if child is None and c.holds(case)[0]]
    if (asked := int(tree.attribute[node])) != LEAF and not last and case.low[asked] == case.high[asked]:
        # A value that training never met has no branch at all.
        last = [Condition(asked, "=", float(case.low[asked, 0]))]
    uncovered = bool(tree.attribute[node] != LEAF and last)
    read, nodes = set(), ends.node
    while len(nodes):
        read.update(tree.attribute[nodes].tolist())
        nodes = np.unique(tree.parent[nodes[nodes > 0]])
    return Classification(
        label, support, frozenset(read - {LEAF}), (*path, *last), node, uncovered, len(ends.node) > 1
    )
