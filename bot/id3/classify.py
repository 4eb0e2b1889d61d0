"""Sending cases down a tree, and counting a forest's vote."""

from typing import NamedTuple

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Cases, Flags, Ints, measurements
from bot.id3.model import Model, Progress, unwatched
from bot.id3.tally import first_best, runs, spans, tally
from bot.id3.tree import LEAF, Tree

# A case with missing values is cut into about this many parts at most. Past that, a part takes its node's
# mix of classes. More is more exact, and slower on rows with many gaps.
MOST_PARTS = 1000
# Cases are classified in batches of this many numbers in all, which bounds the memory.
BATCH_NUMBERS = 4_000_000


class Ends(NamedTuple):
    """Where cases come to rest. One with a missing value rests at several nodes, with a share at each."""

    case: Ints
    node: Ints
    share: Reals
    # The node asks about a value that is still to be given.
    waiting: Flags


def descend(tree: Tree, numeric: Flags, cases: Cases, askable: Flags | None = None) -> Ends:
    """Follow each case to a leaf, to a branch that no example took, or to a question that can be asked."""
    stride = int(tree.branch.max()) + 2
    ways = tree.parent.astype(int) * stride + tree.branch
    case, share = np.arange(len(cases)), np.ones(len(cases))
    node: Ints = np.zeros(len(cases), int)
    ends = []
    while len(case):
        attribute, cut = tree.attribute[node], tree.cut[node]
        low, high = cases.low[attribute, case], cases.high[attribute, case]
        asks, measured = attribute != LEAF, numeric[attribute]
        unsure = asks & np.where(measured, (low <= cut) & (cut < high), low != high)
        branch = np.where(measured, low > cut, np.where(np.isnan(cut), low.clip(0, stride - 1), low != cut))
        way = node * stride + branch.astype(int)
        child = ways.searchsorted(way).clip(max=len(ways) - 1)
        moves = asks & ~unsure & (ways[child] == way)
        waiting = unsure & (False if askable is None else askable[attribute])
        children = tree.first_child[node + 1] - tree.first_child[node]
        shared = unsure & ~waiting & (share * MOST_PARTS >= children)
        rests = ~moves & ~shared
        ends.append((case[rests], node[rests], share[rests], waiting[rests]))

        # As in C4.5, a case without the value takes every branch, in proportion to the training examples.
        fork = node[shared]
        source, into = spans(tree.first_child[fork], children[shared])
        parts = (share[shared] / tree.weight[fork])[source] * tree.weight[into]
        case = np.concatenate([case[moves], case[shared][source]])
        node, share = np.concatenate([child[moves], into]), np.concatenate([share[moves], parts])
    return Ends(*map(np.concatenate, zip(*ends, strict=True)))


def chances(tree: Tree, ends: Ends, classes: int) -> tuple[Ints, Ints, Reals]:
    """Case, class and chance, in that order, from the training examples at the nodes where the cases rest."""
    start = tree.first_mix[ends.node]
    end, mix = spans(start, tree.first_mix[ends.node + 1] - start)
    parts = (ends.share / tree.weight[ends.node])[end] * tree.mix_weight[mix]
    keys: Ints = ends.case[end] * classes + tree.mix_label[mix]
    keys, chance = tally(keys, parts, int(keys.max(initial=0)) + 1)
    return keys // classes, keys % classes, chance


def support(model: Model, cases: Cases) -> Reals:
    """By case and class: a tree's chances, or the votes of a forest's trees."""
    classes, numeric = len(model.target.values), measurements(model.attributes)
    table = np.zeros((len(cases), classes))
    cases = cases.with_gaps_as_values(model.attributes)
    for tree in model.trees:
        case, label, chance = chances(tree, descend(tree, numeric, cases), classes)
        if model.method.forest:
            vote = first_best(chance, *runs(case))
            table[case[vote], label[vote]] += 1
        else:
            table[case, label] = chance
    return table


def winners(table: Reals) -> Ints:
    """The class with the most support. A tie goes to the one seen first in training."""
    best: Ints = table.round(9).argmax(axis=-1)
    return best


def batch_size(model: Model, cases: Cases) -> int:
    """How many cases like these can be classified at a time."""
    numbers = len(model.target.values)
    if (cases.low != cases.high)[model.asked].any():
        numbers = min(numbers * MOST_PARTS, max(len(tree.mix_node) for tree in model.trees))
    return max(1, BATCH_NUMBERS // (numbers + len(model.target.values) + len(model.attributes)))


def predict(model: Model, cases: Cases, progress: Progress = unwatched) -> Ints:
    labels, batch = np.zeros(len(cases), int), batch_size(model, cases)
    for start in range(0, len(cases), batch):
        rows = np.arange(start, min(start + batch, len(cases)))
        labels[rows] = winners(support(model, cases.take(rows)))
        progress((rows[-1] + 1) / len(cases))
    return labels
