"""Learning a tree or a forest from examples."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Attribute, Examples, Ints
from bot.id3.learning.grow import GrowthStep, grow
from bot.id3.learning.importance import Importance, RandomFew
from bot.id3.learning.level import Level
from bot.id3.learning.prune import pointless, preferred, unreliable
from bot.id3.learning.scorer import Scorer
from bot.id3.tree import LEAF, Tree
from bot.refusal import Refusal

MAX_TREES = 1000
# Trees times cells, which bounds a forest's time, and nodes in all, which bounds its size.
MAX_FOREST_CELLS = 500_000_000
MAX_FOREST_NODES = 5_000_000
# Trees grow together until they hold this many examples: more saves calls and costs memory.
ROWS_TOGETHER = 30_000
# The same for a forest, in examples times the attributes that a node looks at.
VALUES_TOGETHER = 500_000

# Called with the share of the work that is done, from 0 to 1.
Progress = Callable[[float], None]


def unwatched(done: float) -> None:
    """The progress of work that nobody is watching."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of several equal parts of the work."""
    return lambda done: progress((index + done) / count)


@dataclass(frozen=True)
class Method:
    """How to learn. The default is plain ID3."""

    # Attributes to ask about first.
    order: tuple[int, ...] = ()
    prune: bool = False
    # The number of trees, or 0 for no forest.
    forest: int = 0
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.forest <= MAX_TREES:
            raise Refusal(f"A forest has from 1 to {MAX_TREES:,} trees.")
        if self.forest and (self.order or self.prune):
            raise Refusal(
                "A forest's trees are grown in full and at random, so it takes no order or pruning."
            )


@dataclass(frozen=True)
class Model:
    attributes: tuple[Attribute, ...]
    target: Attribute
    method: Method
    trees: tuple[Tree, ...]

    @cached_property
    def asked(self) -> list[int]:
        """The attributes that some node asks about."""
        return sorted({a for tree in self.trees for a in np.unique(tree.attribute).tolist()} - {LEAF})

    @cached_property
    def cuts(self) -> dict[int, Reals]:
        """For each measurement that is asked about, its thresholds in rising order."""
        attribute = np.concatenate([tree.attribute for tree in self.trees])
        cut = np.concatenate([tree.cut for tree in self.trees])
        return {a: np.unique(cut[attribute == a]) for a in self.asked if self.attributes[a].numeric}


class Growth(NamedTuple):
    """A tree as it was grown, with the steps if they were kept, and as it stands after trimming."""

    grown: Tree
    steps: list[GrowthStep]
    tree: Tree


def learn(examples: Examples, method: Method, progress: Progress = unwatched) -> Model:
    if method.forest:
        examples = examples.with_gaps_as_values()
        trees = _forest(examples, method, progress)
    else:
        trees = [learn_tree(examples, method, progress).tree]
    progress(1)
    return Model(examples.attributes, examples.target, method, tuple(trees))


def learn_tree(
    examples: Examples, method: Method, progress: Progress = unwatched, keep_steps: bool = False
) -> Growth:
    rules, growths = _rules(examples, method), []
    for index, rule in enumerate(rules):
        steps: list[GrowthStep] | None = [] if keep_steps else None
        grown = grow(examples, rule, progress=part(progress, index, len(rules)), steps=steps)
        growths.append(Growth(grown, steps or [], _trimmed(grown, method)))
    return growths[preferred([growth.tree for growth in growths])]


def learn_each(examples: Examples, method: Method, draws: Ints) -> list[Model]:
    """A model from each of the draws (models, rows). Small trees grow far quicker together."""
    if method.forest:
        return [learn(examples.take(rows), method) for rows in draws]
    pooled = examples.take(draws.ravel())
    roots = Level.of(np.arange(draws.size).reshape(draws.shape))
    by_rule = [_trimmed(grow(pooled, rule, roots), method).apart() for rule in _rules(pooled, method)]
    best = (trees[preferred(trees)] for trees in zip(*by_rule, strict=True))
    return [Model(examples.attributes, examples.target, method, (tree,)) for tree in best]


def _rules(examples: Examples, method: Method) -> list[Importance]:
    """The ways of choosing questions that are tried."""
    # A branch for each value can use up the examples before the pattern is found, so pruning tries both.
    both = method.prune and not method.order and any(len(each.values) > 2 for each in examples.attributes)
    kinds = [False, True] if both else [False]
    return [Importance(Scorer(examples, two_way, method.prune), method.order) for two_way in kinds]


def _trimmed(tree: Tree, method: Method) -> Tree:
    pruned = unreliable(tree) if method.prune else np.zeros(len(tree), bool)
    leaves = pruned | pointless(tree, pruned)
    return tree.with_leaves(leaves) if leaves.any() else tree


def _forest(examples: Examples, method: Method, progress: Progress) -> list[Tree]:
    """Breiman's random forest: each tree learns from its own draw of the examples, with replacement."""
    if method.forest * examples.codes.size > MAX_FOREST_CELLS:
        raise _too_many_trees(MAX_FOREST_CELLS // examples.codes.size)
    random = np.random.default_rng(method.seed)
    importance, trees = RandomFew(examples, random), list[Tree]()
    while len(trees) < method.forest:
        count = min(max(1, VALUES_TOGETHER // (len(examples) * importance.few)), method.forest - len(trees))
        roots = Level.bootstrap(len(examples), count, random)
        trees += _trimmed(grow(examples, importance, roots), method).apart()
        # The trees come out much alike in size, so the first predicts the total.
        if len(trees[0]) * method.forest > MAX_FOREST_NODES:
            raise _too_many_trees(MAX_FOREST_NODES // len(trees[0]))
        progress(len(trees) / method.forest)
    return trees


def _too_many_trees(most: int) -> Refusal:
    return Refusal(f"That forest would be too large. This table allows up to {most:,} trees.")
