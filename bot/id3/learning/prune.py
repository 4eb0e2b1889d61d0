"""Which questions of a grown tree are not worth asking."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Flags
from bot.id3.learning.tally import sums
from bot.id3.tree import LEAF, Tree

# The chance that a leaf's true error rate is above the estimate. Lower prunes harder; this is C4.5's.
CONFIDENCE = 0.25
# A question must save this many estimated errors to stay, so that a near tie goes to the smaller tree.
LEAST_SAVING = 0.1
# One tree is clearly better than another if its errors, plus a few, are under this share of the other's.
# Noise alone gives a gap of up to about 15%.
CLEAR_SHARE, CLEAR_ERRORS = 0.75, 2


def pointless(tree: Tree, pruned: Flags) -> Flags:
    """The nodes that ask something although, after pruning, every branch below gives the same answer."""
    varied = np.zeros(len(tree), bool)
    differs = tree.label != tree.label[tree.parent]
    for level in tree.levels()[:0:-1]:
        varied[tree.parent[level][varied[level] & ~pruned[level] | differs[level]]] = True
    needless: Flags = ~varied & (tree.attribute != LEAF)
    return needless


def unreliable(tree: Tree) -> Flags:
    """C4.5's pruning: the nodes expected to make no more errors as a leaf than with their question."""
    as_leaf = expected_errors(tree.weight, tree.errors)
    best, cut = as_leaf.copy(), np.zeros(len(tree), bool)
    levels = tree.levels()
    for above, level in zip(levels[-2::-1], levels[:0:-1], strict=True):
        asking = sums(tree.parent[level] - above.start, best[level], above.stop - above.start)
        asks = tree.attribute[above] != LEAF
        cut[above] = asks & (as_leaf[above] <= asking + LEAST_SAVING)
        best[above] = np.where(asks & ~cut[above], asking, as_leaf[above])
    return cut


def preferred(trees: Sequence[Tree]) -> int:
    """Which of one or two trees to keep: the first, unless the other is clearly better."""
    errors = (expected_errors(tree.weight, tree.errors)[tree.attribute == LEAF].sum() for tree in trees)
    return int(len(trees) > 1 and CLEAR_SHARE * next(errors) > next(errors) + CLEAR_ERRORS)


def expected_errors(weight: Reals, errors: Reals) -> Reals:
    """A pessimistic count of errors: the upper confidence limit of the binomial."""
    z = NormalDist().inv_cdf(1 - CONFIDENCE)
    rate = np.minimum((np.maximum(errors, 1) + 0.5) / weight, 1)
    margin = z * np.sqrt(rate * (1 - rate) / weight + (z / weight / 2) ** 2)
    wilson = weight * (rate + z * z / weight / 2 + margin) / (1 + z * z / weight)
    # The approximation is poor below one error, while the limit for none is exact.
    no_errors = weight * (1 - CONFIDENCE ** (1 / weight))
    estimate: Reals = no_errors + np.minimum(errors, 1) * (wilson - no_errors)
    return estimate
