"""IMPORTANCE in the book's figure: which attribute each node asks about."""

from typing import NamedTuple

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Examples, Ints
from bot.id3.learning.gain import Splits
from bot.id3.learning.level import Level
from bot.id3.learning.scorer import Scorer
from bot.id3.learning.tally import TOLERANCE
from bot.id3.tree import LEAF


def highest(scores: Reals) -> Ints:
    """From scores (nodes, attributes), each node's best attribute or LEAF. The earlier column wins a tie."""
    # Looking up argmax is quicker than max, along so short an axis.
    best = scores[np.arange(len(scores)), scores.argmax(axis=1)]
    chosen: Ints = (scores >= (best - TOLERANCE)[:, None]).argmax(axis=1)
    chosen[best == -np.inf] = LEAF
    return chosen


def gain_ratio(splits: Splits) -> Reals:
    """C4.5's score: gain over split information, for the attributes with at least average gain."""
    usable = splits.gain > -TOLERANCE
    average = splits.gain.sum(axis=1, where=usable) / np.maximum(usable.sum(axis=1), 1)
    good = usable & (splits.gain >= average[:, None] - TOLERANCE)
    return np.divide(splits.gain, splits.spread, out=np.full(good.shape, -np.inf), where=good)


class ChosenAttributes(NamedTuple):
    # Both (nodes,): the attribute to ask about or LEAF, and its column in the splits.
    attribute: Ints
    column: Ints
    splits: Splits


class Importance:
    """The highest gain, or gain ratio if the tree will be pruned, after any attributes given in `order`.

    A gain of 0 still counts, since two attributes may tell together what neither does alone.
    """

    def __init__(self, scorer: Scorer, order: tuple[int, ...] = ()) -> None:
        self.scorer, self.order = scorer, np.array(order)
        # (nodes of the previous level,): how many attributes of the order the path has passed.
        self.passed = np.zeros(1, int)

    def choose(self, level: Level, parent: Ints) -> ChosenAttributes:
        """`parent` (nodes,) holds the index of each node's parent in the previous call."""
        splits = self.scorer.splits(level)
        chosen = highest(gain_ratio(splits) if self.scorer.guarded else splits.gain)
        if len(self.order):
            ahead = np.arange(len(self.order)) >= self.passed[parent, None]
            usable = ahead & (splits.gain[:, self.order] > -np.inf)
            found, index = usable.any(axis=1), usable.argmax(axis=1)
            self.passed = np.where(found, index + 1, len(self.order))
            chosen = np.where(found, self.order[index], chosen)
        return ChosenAttributes(chosen, chosen, splits)


class RandomFew(Importance):
    """In a forest: the best two-way split among a few attributes, drawn afresh at each node."""

    def __init__(self, examples: Examples, random: np.random.Generator) -> None:
        super().__init__(Scorer(examples, two_way=True))
        # The square root is the usual number. More suits clean tables, and fewer suits noisy ones.
        self.random, self.few = random, round(len(examples.attributes) ** 0.5)

    def choose(self, level: Level, parent: Ints) -> ChosenAttributes:
        # The attributes are shuffled, and each node takes a few in a row from a random start.
        # So a tie, which goes to the first one drawn, favours no column of the table.
        shuffled = self.random.permutation(self.scorer.attributes)
        starts = self.random.integers(len(shuffled), size=level.nodes)
        drawn = shuffled.take(starts + np.arange(self.few)[:, None], mode="wrap")
        splits = self.scorer.splits(level, drawn)
        column = highest(splits.gain)
        attribute = drawn[column, np.arange(level.nodes)]
        # Where none of the few divides the examples, the best of all the attributes takes the first's place.
        if len(stuck := (column == LEAF).nonzero()[0]):
            every = self.scorer.splits(level.only(stuck))
            best = highest(every.gain.take(shuffled, axis=1))
            attribute[stuck], column[stuck] = np.where(best == LEAF, LEAF, shuffled.take(best)), 0
            at = np.arange(len(stuck)), attribute[stuck]
            splits.below[stuck, 0], splits.above[stuck, 0] = every.below[at], every.above[at]
        return ChosenAttributes(attribute, column, splits)
