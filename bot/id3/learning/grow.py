"""ID3: DECISION-TREE-LEARNING in Russell and Norvig, with the recursion turned sideways.

The book grows one node and calls itself on each branch. This takes the same steps for all the nodes of a
level together, so that numpy does the counting.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from bot.entropy import Reals, xlogx
from bot.id3.examples import MISSING, Examples, Flags, Ints, measurements
from bot.id3.learning.gain import Level, Splits
from bot.id3.learning.tally import TOLERANCE, first_best, renumber, runs, spans, sums, tally
from bot.id3.tree import LEAF, Tree
from bot.refusal import Refusal

# Noisy measurements give trees about a hundred deep. Far past that, each level only peels off one example.
MAX_DEPTH = 1000
# An example with a missing value is shared among branches in parts no lighter than this.
# Lighter parts follow C4.5 more closely, and multiply the work.
LIGHTEST_PART = 0.02
# A node is not split for less than this much of an example, which would be a stray part of one.
LEAST_DISSENT = 0.5


class Importance(Protocol):
    """The book's IMPORTANCE: decides what each node asks."""

    @property
    def two_way(self) -> bool: ...

    def choose(self, level: Level, weight: Reals, information: Reals, parent: Ints) -> tuple[Ints, Splits]:
        """An attribute or LEAF for each node. `parent` holds each node's place in the previous call."""


class Step(NamedTuple):
    """One level's choices, for whoever watches."""

    # The tree's numbers for the nodes of the level.
    nodes: Ints
    level: Level
    splits: Splits


def grow(
    examples: Examples,
    importance: Importance,
    watch: Callable[[Step], None] | None = None,
    roots: Level | None = None,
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
        information = xlogx(weight) - sums(node, xlogx(count))
        chosen, splits = importance.choose(level, weight[nodes], information[nodes], chooser[nodes])
        if watch:
            watch(Step(nodes + first, level, splits))
        asks = chosen != LEAF
        asking = asks.nonzero()[0]
        if not len(asking):
            break
        level, nodes, chosen = level.only(asks), nodes[asking], chosen[asking]
        attribute[nodes] = chosen

        # Each example goes down the branch for its value.
        answers = code = examples.codes.take((chosen * len(examples)).take(level.node) + level.rows)
        if importance.two_way or examples.scales:
            below, above = splits.below[asking, chosen], splits.above[asking, chosen]
            if importance.two_way:
                cut[nodes], answers = below, code != below[level.node]
            measured = numeric[chosen]
            scales = map(examples.scales.__getitem__, chosen[measured])
            cut[nodes[measured]] = list(map(threshold, scales, below[measured], above[measured]))
            answers = np.where(measured[level.node], code > below[level.node], answers)
        children, level = _divide(level, level.node * widest + answers, code == MISSING, widest)
        place, branch = np.divmod(children, widest)
        parent, chooser = nodes[place] + first, asking[place]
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
    rank = 2 * parent - share
    largest_first = rank.argsort(kind="stable")
    node, weight = level.node[missing], weights[missing]
    start = parent.searchsorted(node)
    stop = rank[largest_first].searchsorted(2 * node - np.minimum(LIGHTEST_PART / weight, 1) + TOLERANCE)
    example, place = spans(start, np.maximum(stop - start, 1))
    into = largest_first[place]
    parts = share[into] * (weight / sums(example, share[into]))[example]
    return children, Level(
        np.concatenate([level.rows[~missing], level.rows[missing][example]]),
        np.concatenate([child, into]),
        np.concatenate([weights[~missing], parts]),
        len(children),
    )
