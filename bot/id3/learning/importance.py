"""Four ways to choose what a node asks."""

from collections.abc import Sequence

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Examples, Ints
from bot.id3.learning.gain import Level, Scorer, Splits
from bot.id3.learning.tally import TOLERANCE
from bot.id3.tree import LEAF

# With pruning, two branches of a split must hold this many examples. More gives smaller, rougher trees.
LEAST_BRANCH = 2


def highest(scores: Reals) -> Ints:
    """Each node's best attribute, or LEAF if it has none. A tie goes to the earlier column."""
    best = scores.max(axis=1)
    return np.where(best > -np.inf, (scores >= best[:, None] - TOLERANCE).argmax(axis=1), LEAF)


class Gain:
    """ID3: the highest gain, even if that is 0, since two attributes may tell together what neither does."""

    least = 0.0

    def __init__(self, examples: Examples, two_way: bool = False) -> None:
        self.two_way = two_way
        self.scorer = Scorer(examples, two_way, self.least)

    def scores(self, splits: Splits) -> Reals:
        return splits.gain

    def choose(self, level: Level, weight: Reals, information: Reals, parent: Ints) -> tuple[Ints, Splits]:
        splits = self.scorer.splits(level, weight, information)
        return highest(self.scores(splits)), splits


class GainRatio(Gain):
    """C4.5: among the attributes with at least average gain, the most gain for each bit of the answer."""

    least = LEAST_BRANCH

    def scores(self, splits: Splits) -> Reals:
        usable = splits.gain > -TOLERANCE
        average = splits.gain.sum(axis=1, where=usable) / np.maximum(usable.sum(axis=1), 1)
        good = usable & (splits.gain >= average[:, None] - TOLERANCE)
        return np.divide(splits.gain, splits.spread, out=np.full(good.shape, -np.inf), where=good)


class InOrder:
    """The given attributes first, each once on a path. After them the other rule decides."""

    two_way = False

    def __init__(self, order: Sequence[int], otherwise: Gain) -> None:
        self.order = np.array(order)
        self.otherwise = otherwise
        # By node of the last level: how much of the order its path has used up.
        self.used = np.zeros(1, int)

    def choose(self, level: Level, weight: Reals, information: Reals, parent: Ints) -> tuple[Ints, Splits]:
        chosen, splits = self.otherwise.choose(level, weight, information, parent)
        ahead = np.arange(len(self.order)) >= self.used[parent, None]
        usable = ahead & (splits.gain[:, self.order] > -np.inf)
        found, place = usable.any(axis=1), usable.argmax(axis=1)
        self.used = np.where(found, place + 1, len(self.order))
        return np.where(found, self.order[place], chosen), splits


class RandomFew:
    """A forest's tree: the highest gain among a few attributes, drawn afresh at each node.

    It splits in two, which spends the examples more slowly than a branch for every value.
    """

    two_way = True

    def __init__(self, examples: Examples, random: np.random.Generator, roots: int) -> None:
        self.scorer = Scorer(examples, self.two_way, roots=roots)
        self.random = random
        # The usual number is the square root. Varying it about that suits both clean tables and noisy ones.
        self.most = 2 * round(len(examples.attributes) ** 0.5) - 1

    def choose(self, level: Level, weight: Reals, information: Reals, parent: Ints) -> tuple[Ints, Splits]:
        lots = self.random.random((level.nodes, self.scorer.attributes))
        last = self.random.integers(self.most, size=(level.nodes, 1))
        drawn = lots <= np.take_along_axis(np.sort(lots, axis=1), last, axis=1)
        splits = self.scorer.splits(level, weight, information, drawn)
        # Where none of the few divides the examples, the next in the draw that does is taken.
        stuck = splits.gain.max(axis=1) == -np.inf
        # Ties go by lot too, or every tree would lean to the first columns.
        scores = splits.gain - lots * 1e-6
        if stuck.any():
            rest = self.scorer.splits(level.only(stuck), weight[stuck], information[stuck])
            splits.below[stuck], splits.above[stuck] = rest.below, rest.above
            scores[stuck] = np.where(rest.gain > -np.inf, -lots[stuck], -np.inf)
        return highest(scores), splits
