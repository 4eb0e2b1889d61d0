"""ID3: DECISION-TREE-LEARNING in Russell and Norvig's figure 18.5 (19.5 in the fourth edition).

The book grows one node and calls itself on each branch. This takes the same steps for all the nodes of a
level together, so that numpy does the counting.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bot.arrays import spans
from bot.entropy import Reals
from bot.id3.examples import MISSING, Examples, Flags, Ints, measurements
from bot.id3.learning.gain import Level, Splits, entropy
from bot.id3.learning.importance import Importance
from bot.id3.learning.tally import TOLERANCE, first_best, renumber, runs, sums, tally
from bot.id3.tree import LEAF, Tree
from bot.refusal import Refusal

# Noisy measurements give trees about a hundred deep. Far past that, each level only peels off one example.
MAX_DEPTH = 1000
# An example with a missing value is shared among branches in parts no lighter than this.
# Lighter parts follow C4.5 more closely, and multiply the work.
LIGHTEST_PART = 0.02
# A node is a leaf if less than this much of an example is outside its majority class.
LEAST_DISSENT = 0.5


class Step(NamedTuple):
    """What was measured at one level, for the trace."""

    # (nodes,): their indices in the tree.
    nodes: Ints
    splits: Splits


def grow(
    examples: Examples,
    importance: Importance,
    roots: Level | None = None,
    progress: Callable[[float], None] = lambda done: None,
    steps: list[Step] | None = None,
) -> Tree:
    """The tree for all the examples or, given roots with their own examples, a tree from each."""
    classes = len(examples.target.values)
    widest = max([2, *(len(attribute.values) for attribute in examples.attributes)])
    numeric = measurements(examples.attributes)
    level = roots or Level.of(np.arange(len(examples))[None])
    parent = np.full(level.nodes, -1)
    branch = chooser = np.zeros(level.nodes, int)
    levels, first = [], 0

    for _ in range(MAX_DEPTH + 1):
        # Each node's answer, should it stay a leaf, is its PLURALITY-VALUE.
        keys: Ints = level.node * classes + examples.labels.take(level.rows)
        keys, count = tally(keys, level.weights, level.nodes * classes)
        node, label = np.divmod(keys, classes)
        majority = first_best(count, runs(node)[0], node)
        weight = sums(node, count)
        attribute, cut = np.full(level.nodes, LEAF), np.full(level.nodes, np.nan)
        levels.append((parent, branch, attribute, cut, label[majority], node + first, label, count))

        # If all its examples have the same class, it is a leaf.
        mixed = weight - count[majority] >= LEAST_DISSENT
        nodes = mixed.nonzero()[0]
        if not len(nodes):
            break
        level = level.only(mixed)

        # Otherwise it asks about the most important attribute, if any is left that divides them.
        chosen, splits = importance.choose(level, weight[nodes], entropy(count, node)[nodes], chooser[nodes])
        progress(max(0, 1 - len(level.rows) / len(examples)))
        if steps is not None:
            steps.append(Step(nodes + first, splits))
        asks = chosen != LEAF
        asking = asks.nonzero()[0]
        if not len(asking):
            break
        level, nodes, chosen = level.only(asks), nodes[asking], chosen[asking]
        attribute[nodes] = chosen

        # Each example goes down the branch for its value.
        answers = code = examples.codes.take((chosen * len(examples)).take(level.node) + level.rows)
        if importance.scorer.two_way or examples.scales:
            below, above = splits.below[asking, chosen], splits.above[asking, chosen]
            if importance.scorer.two_way:
                cut[nodes], answers = below, code != below[level.node]
            measured = numeric[chosen]
            scales = map(examples.scales.__getitem__, chosen[measured])
            cut[nodes[measured]] = list(map(threshold, scales, below[measured], above[measured]))
            answers = np.where(measured[level.node], code > below[level.node], answers)
        children, level = _divide(level, level.node * widest + answers, code == MISSING, widest)
        index, branch = np.divmod(children, widest)
        parent, chooser = nodes[index] + first, asking[index]
        first += len(attribute)
    else:
        raise Refusal(f"The tree would be over {MAX_DEPTH:,} questions deep. Pruning stops it far sooner.")
    return Tree(*map(np.concatenate, zip(*levels, strict=True)))


def threshold(scale: Reals, below: int, above: int) -> float:
    """Halfway between neighbouring measurements, rounded so that what is shown is what is tested."""
    low, high = float(scale[below]), float(scale[above])
    middle = float(f"{low / 2 + high / 2:.14g}")
    return middle if low <= middle < high else low


def _divide(level: Level, ways: Ints, missing: Flags, widest: int) -> tuple[Ints, Level]:
    """The ways (node * widest + branch) that examples take, and the next level, which has a node for each."""
    if not missing.any():
        children, child = renumber(ways, level.nodes * widest)
        return children, Level(level.rows, child, level.weights, len(children))

    # As in C4.5, an example without a value is shared among the branches in proportion to the others.
    weights = np.ones(len(ways)) if level.weights is None else level.weights
    children, child = renumber(ways[~missing], level.nodes * widest)
    parent, size = children // widest, sums(child, weights[~missing])
    share = size / sums(parent, size)[parent]
    # Sorted by node and then by falling share, so one search finds the branches that get a large enough part.
    rank = 2 * parent - share
    largest_first = rank.argsort(kind="stable")
    node, weight = level.node[missing], weights[missing]
    start = parent.searchsorted(node)
    stop = rank[largest_first].searchsorted(2 * node - np.minimum(LIGHTEST_PART / weight, 1) + TOLERANCE)
    example, index = spans(start, np.maximum(stop - start, 1))
    into = largest_first[index]
    parts = share[into] * (weight / sums(example, share[into]))[example]
    return children, Level(
        np.concatenate([level.rows[~missing], level.rows[missing][example]]),
        np.concatenate([child, into]),
        np.concatenate([weights[~missing], parts]),
        len(children),
    )
