"""ID3: DECISION-TREE-LEARNING in Russell and Norvig's figure 18.5 (19.5 in the fourth edition).

The book grows one node and calls itself on each branch. This takes the same steps for all the nodes of a
level together, so that numpy does the counting.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bot.id3.examples import MISSING, Examples, Ints
from bot.id3.learning.gain import Splits
from bot.id3.learning.importance import Importance
from bot.id3.learning.level import Level
from bot.id3.learning.tally import TOLERANCE, Counts, first_best, runs, sums, tally
from bot.id3.tree import LEAF, Tree
from bot.refusal import Refusal

# Noisy measurements give trees about a hundred deep. Far past that, each level only peels off one example.
MAX_DEPTH = 1000
# A node is a leaf if less than this much of an example is outside its majority class.
LEAST_DISSENT = 0.5
# The same for a tree that will be pruned: pruning never keeps a question for the sake of one example.
LEAST_DISSENT_IF_PRUNED = 1 + TOLERANCE


class GrowthStep(NamedTuple):
    """What was measured at one level, for the trace."""

    # (nodes,): their indices in the tree.
    nodes: Ints
    splits: Splits


def grow(
    examples: Examples,
    importance: Importance,
    roots: Level | None = None,
    progress: Callable[[float], None] = lambda done: None,
    steps: list[GrowthStep] | None = None,
) -> Tree:
    """The tree for all the examples or, given roots with their own examples, a tree from each."""
    classes, scorer = len(examples.target.values), importance.scorer
    width = 2 if scorer.two_way else max([2, *(len(attribute.values) for attribute in examples.attributes)])
    least_dissent = LEAST_DISSENT_IF_PRUNED if scorer.guarded else LEAST_DISSENT
    level = roots or Level.of(np.arange(len(examples))[None])
    # `asker` is each node's parent again, as an index among the nodes that Importance last chose for.
    parent, branch, asker = np.full(level.nodes, -1), np.zeros(level.nodes, int), np.zeros(level.nodes, int)
    # By level, its nodes and its questions (see `_tree`). `first` is the index of its first node in the tree.
    levels, questions, first = [], [(branch[:0], branch[:0], branch[:0], branch[:0])], 0

    for _ in range(MAX_DEPTH + 1):
        # A node whose examples all have the same class is a leaf.
        keys: Ints = level.node * classes + examples.labels.take(level.rows)
        keys, count = tally(keys, level.weights, level.nodes * classes)
        levels.append((parent, branch, keys + first * classes, count))
        nodes = (_dissent(keys // classes, count, level.nodes) >= least_dissent).nonzero()[0]
        if not len(nodes):
            break
        level = level.only(nodes)
        progress(max(0, 1 - len(level.rows) / len(examples)))

        # Any other asks about the most important attribute, if one is left that divides its examples.
        attribute, column, splits = importance.choose(level, asker.take(nodes))
        nodes += first
        if steps is not None:
            steps.append(GrowthStep(nodes, splits))
        asking = (attribute != LEAF).nonzero()[0]
        if not len(asking):
            break
        level, nodes, attribute = level.only(asking), nodes.take(asking), attribute.take(asking)
        chosen = asking, column.take(asking)
        below = splits.below[chosen]
        questions.append((nodes, attribute, below, splits.above[chosen]))

        # Each example goes down the branch for its value.
        answers = code = examples.codes.take((attribute * len(examples)).take(level.node) + level.rows)
        if scorer.two_way:
            answers = code != below.take(level.node)
        if examples.scales:
            measured = scorer.contingency.numeric.take(attribute).take(level.node)
            answers = np.where(measured, code > below.take(level.node), answers)
        first += len(parent)
        missing = code == MISSING if scorer.contingency.gaps else None
        level, index, branch = level.divide(answers, width, missing)
        parent, asker = nodes.take(index), asking.take(index)
    else:
        raise Refusal(f"The tree would be over {MAX_DEPTH:,} questions deep. Pruning stops it far sooner.")
    return _tree(examples, scorer.two_way, levels, questions)


def _dissent(node: Ints, count: Counts, nodes: int) -> Counts:
    """Each node's weight outside its majority class, from the count of each of its classes."""
    majority = np.zeros(nodes, count.dtype)
    np.maximum.at(majority, node, count)
    return sums(node, count) - majority


def _tree(
    examples: Examples, two_way: bool, levels: Sequence[Sequence[Counts]], questions: Sequence[Sequence[Ints]]
) -> Tree:
    """The levels joined into one tree."""
    parent, branch, keys, count = map(np.concatenate, zip(*levels, strict=True))
    nodes, asked, below, above = map(np.concatenate, zip(*questions, strict=True))
    attribute, cut = np.full(len(parent), LEAF), np.full(len(parent), np.nan)
    attribute[nodes] = asked
    if two_way:
        cut[nodes] = below
    for measurement in examples.scales.keys() & asked.tolist():
        scale, at = examples.scales[measurement], (asked == measurement).nonzero()[0]
        cut[nodes[at]] = list(map(midpoint, scale[below[at]].tolist(), scale[above[at]].tolist()))
    node, label = np.divmod(keys, len(examples.target.values))
    # A node's answer, should it be a leaf, is the book's PLURALITY-VALUE.
    plurality = label.take(first_best(count, *runs(node)))
    return Tree(parent, branch, attribute, cut, plurality, node, label, count.astype(float))


def midpoint(low: float, high: float) -> float:
    """Halfway between neighbouring measurements, rounded so that what is shown is what is tested."""
    middle = float(f"{low / 2 + high / 2:.14g}")
    return middle if low <= middle < high else low
