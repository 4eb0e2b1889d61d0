"""Sending cases down a tree, and counting a forest's vote."""

from typing import NamedTuple

import numpy as np

from bot.arrays import spans
from bot.entropy import Reals
from bot.id3.examples import Cases, Flags, Ints, measurements
from bot.id3.learning.model import Model, Progress, unwatched
from bot.id3.learning.tally import first_best, runs, sums, tally
from bot.id3.tree import LEAF, Tree

# A case with missing values is cut into about this many parts at most. Past that, a part takes its node's
# mix of classes. More is more exact, and slower on rows with many gaps.
MOST_PARTS = 1000
# Cases are classified in batches of this many numbers in all, which bounds the memory.
BATCH_NUMBERS = 4_000_000


class Ends(NamedTuple):
    """The nodes where cases stop. One with a missing value stops at several, with a share at each."""

    case: Ints
    node: Ints
    share: Reals
    # The node asks about a value that is still to be given.
    waiting: Flags


def descend(tree: Tree, numeric: Flags, cases: Cases, askable: Flags | None = None) -> Ends:
    """Follow each case to a leaf, to a branch that no example took, or to a question that can be asked."""
    case, share = np.arange(len(cases)), np.ones(len(cases))
    node: Ints = np.zeros(len(cases), int)
    if cases.exact:
        return Ends(case, _follow(tree, numeric, cases, case, node), share, np.zeros(len(cases), bool))
    ends = []
    while len(case):
        node = _follow(tree, numeric, cases, case, node)
        attribute = tree.attribute[node]
        cell = attribute * len(cases) + case
        unsure = (attribute != LEAF) & _unsure(cases, cell, numeric[attribute], tree.cut[node])
        waiting = unsure & (False if askable is None else askable[attribute])
        children = tree.first_child[node + 1] - tree.first_child[node]
        shared = unsure & ~waiting & (share * MOST_PARTS >= children)
        ends.append((case[~shared], node[~shared], share[~shared], waiting[~shared]))

        # As in C4.5, a case without the value takes every branch, in proportion to the training examples.
        fork = node[shared]
        source, node = spans(tree.first_child[fork], children[shared])
        weight = tree.weight[node]
        case, share = case[shared][source], (share[shared] / sums(source, weight))[source] * weight
    return Ends(*map(np.concatenate, zip(*ends, strict=True)))


def _follow(tree: Tree, numeric: Flags, cases: Cases, case: Ints, node: Ints) -> Ints:
    """The nodes that cases reach from these, for as long as their way is certain."""
    reached, moving = node.copy(), np.arange(len(node))
    while len(moving):
        attribute, cut = tree.attribute.take(node), tree.cut.take(node)
        cell = attribute * len(cases) + case
        value, measured = cases.low.take(cell), numeric.take(attribute)
        moves = attribute != LEAF
        if not cases.exact:
            moves &= ~_unsure(cases, cell, measured, cut)
        child = tree.first_child.take(node) + ((value > cut) | (value < cut) & ~measured)
        if len(many := (moves & np.isnan(cut)).nonzero()[0]):
            child[many] = tree.child(node[many], value[many].astype(int))
            moves &= child > 0
        going = moves.nonzero()[0]
        moving, case, node = moving.take(going), case.take(going), child.take(going)
        reached[moving] = node
    return reached


def _unsure(cases: Cases, cell: Ints, measured: Flags, cut: Reals) -> Flags:
    low, high = cases.low.take(cell), cases.high.take(cell)
    return np.where(measured, (low <= cut) & (cut < high), low != high)


def chances(tree: Tree, ends: Ends, classes: int) -> tuple[Ints, Ints, Reals]:
    """Case, class and chance, in that order, from the training examples at the nodes where the cases stop."""
    start = tree.first_mix[ends.node]
    end, mix = spans(start, tree.first_mix[ends.node + 1] - start)
    parts = (ends.share / tree.weight[ends.node])[end] * tree.mix_weight[mix]
    keys: Ints = ends.case[end] * classes + tree.mix_label[mix]
    keys, chance = tally(keys, parts, int(keys.max(initial=0)) + 1)
    return keys // classes, keys % classes, chance


def support(model: Model, cases: Cases) -> Reals:
    """(cases, classes): a tree's chances, or the votes of a forest's trees."""
    classes, numeric = len(model.target.values), measurements(model.attributes)
    table = np.zeros((len(cases), classes))
    cases = cases.with_gaps_as_values(model.attributes)
    for tree in model.trees:
        ends = descend(tree, numeric, cases)
        if not model.method.forest:
            case, label, chance = chances(tree, ends, classes)
            table[case, label] = chance
        elif len(ends.case) == len(cases):
            table.ravel()[ends.case * classes + tree.label[ends.node]] += 1
        else:
            case, label, chance = chances(tree, ends, classes)
            vote = first_best(chance, *runs(case))
            table[case[vote], label[vote]] += 1
    return table


def winners(table: Reals) -> Ints:
    """The class with the most support. A tie goes to the one seen first in training."""
    best: Ints = table.round(9).argmax(axis=-1)
    return best


def batch_size(model: Model, cases: Cases) -> int:
    """How many cases like these can be classified at a time."""
    numbers = len(model.target.values)
    if not cases.exact and (cases.low[model.asked] != cases.high[model.asked]).any():
        numbers = min(numbers * MOST_PARTS, max(len(tree.mix_node) for tree in model.trees))
    return max(1, BATCH_NUMBERS // (numbers + len(model.target.values) + len(model.attributes)))


def predict(model: Model, cases: Cases, progress: Progress = unwatched) -> Ints:
    labels, batch = np.zeros(len(cases), int), batch_size(model, cases)
    for start in range(0, len(cases), batch):
        rows = np.arange(start, min(start + batch, len(cases)))
        labels[rows] = winners(support(model, cases if len(cases) <= batch else cases.take(rows)))
        progress((rows[-1] + 1) / len(cases))
    return labels
