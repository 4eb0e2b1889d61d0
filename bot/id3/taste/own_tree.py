"""A person's own tree: ID3 on their opinions."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Examples, Ints, measurements
from bot.id3.learning.grow import grow
from bot.id3.learning.importance import ChosenAttributes, Importance, highest
from bot.id3.learning.level import Level
from bot.id3.learning.model import Method, Model
from bot.id3.learning.scorer import Scorer
from bot.id3.taste.scenarios import (
    ATTRIBUTES,
    BOOKS_OPINIONS,
    EVERY,
    TARGET,
    Opinion,
    labels_of,
    latest_opinions,
    scenario_of,
)
from bot.id3.taste.small_trees import STRIDES, SmallTrees, region_of
from bot.id3.tree import LEAF, Tree
from bot.id3.using.classify import descend
from bot.resources.examples import RESTAURANT

# With fewer opinions than this, the book's twelve examples count too. One alone would give "always wait".
ENOUGH_OPINIONS = 10
# Until then the tree also starts as the book's does, so that one opinion changes little else.
BOOKS_QUESTIONS = {
    "Patrons": scenario_of({}),
    "Hungry": scenario_of({"Patrons": "Full"}),
    "Type": scenario_of({"Patrons": "Full", "Hungry": "Yes"}),
}

# From regions, as in small_trees.py, to the chance (regions, attributes) that each attribute is asked there.
Preference = Callable[[Ints], Reals]


def _as_in_the_book(regions: Ints) -> Reals:
    where = [region_of(BOOKS_QUESTIONS[name]) if name in BOOKS_QUESTIONS else -1 for name in RESTAURANT]
    return np.equal.outer(regions, where).astype(float)


class _Guided(Importance):
    """The attribute that is preferred, and failing that the highest gain.

    On a few dozen examples, gain alone often picks an attribute that fits by chance.
    """

    def __init__(self, examples: Examples, preference: Preference) -> None:
        super().__init__(Scorer(examples))
        self.codes, self.preference = examples.codes, preference
        # Both (nodes of the previous level,): the region, and the attribute that it asked about.
        self.regions, self.asked = np.zeros(1, int), np.full(1, LEAF)

    def choose(self, level: Level, parent: Ints) -> ChosenAttributes:
        asked, a_row = self.asked[parent], np.empty(level.nodes, int)
        a_row[level.node] = level.rows
        step = STRIDES[asked] * (self.codes[asked, a_row] + 1)
        self.regions = self.regions[parent] + np.where(asked == LEAF, 0, step)
        splits = self.scorer.splits(level)
        self.asked = highest(1000 * self.preference(self.regions) + splits.gain)
        return ChosenAttributes(self.asked, self.asked, splits)


def learn_taste(opinions: Sequence[Opinion]) -> tuple[Model, Examples]:
    """A tree that gives the latest opinion on every scenario that has one, and those scenarios."""
    enough = len(opinions) >= ENOUGH_OPINIONS
    opinions = opinions if enough else [*BOOKS_OPINIONS, *opinions]
    latest = latest_opinions(opinions)
    covered = np.flatnonzero(latest >= 0)
    sources, labels = latest[covered], labels_of(opinions)
    examples = Examples(ATTRIBUTES, TARGET, EVERY.take(covered, axis=1), labels[sources])
    preference = SmallTrees(opinions).chances_of_asking if enough else _as_in_the_book
    tree = _counting_opinions(grow(examples, _Guided(examples, preference)), examples, sources, labels)
    return Model(ATTRIBUTES, TARGET, Method(), (tree,)), examples


def _counting_opinions(tree: Tree, examples: Examples, sources: Ints, labels: Ints) -> Tree:
    """With each opinion as one example at a node, however many of its scenarios are there."""
    reaches = np.zeros((len(tree), len(labels)), bool)
    reaches[descend(tree, measurements(ATTRIBUTES), examples.cases()).node, sources] = True
    for node in range(len(tree) - 1, 0, -1):
        reaches[tree.parent[node]] |= reaches[node]
    counts = np.stack([reaches[:, labels == label].sum(axis=1) for label in range(len(TARGET.values))], 1)
    nodes, classes = counts.nonzero()
    weights = counts[nodes, classes].astype(float)
    return replace(tree, label=counts.argmax(axis=1), mix_node=nodes, mix_label=classes, mix_weight=weights)
