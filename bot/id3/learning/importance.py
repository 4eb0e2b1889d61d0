"""IMPORTANCE in the book's figure: which attribute each node asks about."""

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Examples, Ints
from bot.id3.learning.gain import Level, Scorer, Splits
from bot.id3.learning.tally import TOLERANCE
from bot.id3.tree import LEAF


def highest(scores: Reals) -> Ints:
    """From scores (nodes, attributes), each node's best attribute or LEAF. The earlier column wins a tie."""
    best = scores.max(axis=1)
    return np.where(best > -np.inf, (scores >= best[:, None] - TOLERANCE).argmax(axis=1), LEAF)


def gain_ratio(splits: Splits) -> Reals:
    """C4.5's score: gain over split information, for the attributes with at least average gain."""
    usable = splits.gain > -TOLERANCE
    average = splits.gain.sum(axis=1, where=usable) / np.maximum(usable.sum(axis=1), 1)
    good = usable & (splits.gain >= average[:, None] - TOLERANCE)
    return np.divide(splits.gain, splits.spread, out=np.full(good.shape, -np.inf), where=good)


class Importance:
    """The highest gain, or gain ratio if the tree will be pruned, after any attributes given in `order`.

    A gain of 0 still counts, since two attributes may tell together what neither does alone.
    """

    def __init__(self, scorer: Scorer, order: tuple[int, ...] = ()) -> None:
        self.scorer, self.order = scorer, np.array(order)
        # (nodes of the previous level,): how many attributes of the order the path has passed.
        self.passed = np.zeros(1, int)

    def choose(self, level: Level, weight: Reals, entropy: Reals, parent: Ints) -> tuple[Ints, Splits]:
        """An attribute or LEAF for each node. `parent` holds each node's index in the previous call."""
        splits = self.scorer.splits(level, weight, entropy)
        chosen = highest(gain_ratio(splits) if self.scorer.least else splits.gain)
        if len(self.order):
            ahead = np.arange(len(self.order)) >= self.passed[parent, None]
            usable = ahead & (splits.gain[:, self.order] > -np.inf)
            found, index = usable.any(axis=1), usable.argmax(axis=1)
            self.passed = np.where(found, index + 1, len(self.order))
            chosen = np.where(found, self.order[index], chosen)
        return chosen, splits


class RandomFew(Importance):
    """In a forest: the best two-way split among a few attributes, drawn afresh at each node."""

    def __init__(self, examples: Examples, random: np.random.Generator, roots: int) -> None:
        self.scorer, self.random = Scorer(examples, two_way=True, roots=roots), random
        # The usual number is the square root. Varying it about that suits both clean tables and noisy ones.
        self.most = 2 * round(len(examples.attributes) ** 0.5) - 1

    def choose(self, level: Level, weight: Reals, entropy: Reals, parent: Ints) -> tuple[Ints, Splits]:
        rank = self.random.random((level.nodes, self.scorer.attributes))
        last = self.random.integers(self.most, size=(level.nodes, 1))
        drawn = rank <= np.take_along_axis(np.sort(rank, axis=1), last, axis=1)
        splits = self.scorer.splits(level, weight, entropy, drawn)
        # Ties are broken at random too, or every tree would favour the first columns.
        scores = splits.gain - rank * 1e-6
        # Where none of the few divides the examples, the next in the draw that does is taken.
        if (stuck := splits.gain.max(axis=1) == -np.inf).any():
            rest = self.scorer.splits(level.only(stuck), weight[stuck], entropy[stuck])
            splits.below[stuck], splits.above[stuck] = rest.below, rest.above
            scores[stuck] = np.where(rest.gain > -np.inf, -rank[stuck], -np.inf)
        return highest(scores), splits
