"""How a tree does on its own examples and on others, as it is allowed to grow deeper."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.id3.examples import Examples
from bot.id3.learning.model import Method, Model, Progress, learn, unwatched
from bot.id3.using.classify import predict
from bot.refusal import Refusal

# Each trial learns from two thirds of the examples, but from no more than this, and tests on half as many.
MOST_TRAINING = 2000
# More give steadier means, and take longer.
TRIALS = 10
# A deeper tree is measured at only so many of its depths.
MOST_DEPTHS = 16


class Fit(NamedTuple):
    """Means over the trials. The last two are accuracies."""

    depth: float
    leaves: float
    training: float
    test: float


def overfitting(
    examples: Examples, seed: int = 0, progress: Progress = unwatched, most_training: int = MOST_TRAINING
) -> tuple[list[Fit], Fit]:
    """Plain ID3's tree cut at each depth, and the pruned tree."""
    if len(examples) < 3:
        raise Refusal("This needs at least 3 examples: two to learn from and one to test on.")
    random, size = np.random.default_rng(seed), min(len(examples) * 2 // 3, most_training, MOST_TRAINING)
    draws = [
        np.split(random.permutation(len(examples))[: size + MOST_TRAINING // 2], [size])
        for _ in range(TRIALS)
    ]
    halves = [(examples.take(training), examples.take(test)) for training, test in draws]
    models = [learn(training, Method()) for training, _ in halves]

    def mean_fit(models: list[Model]) -> Fit:
        figures = []
        for model, both in zip(models, halves, strict=True):
            _, leaves, depth = model.trees[0].shape(model.attributes)
            right = [np.mean(predict(model, each.cases(asked=model.asked)) == each.labels) for each in both]
            figures.append([depth, leaves, *right])
        return Fit(*np.mean(figures, axis=0).tolist())

    deepest, fits = max(len(model.trees[0].levels()) for model in models) - 1, []
    for depth in np.unique(np.linspace(0, deepest, MOST_DEPTHS).round().astype(int)).tolist():
        fits.append(mean_fit([_cut(model, depth) for model in models])._replace(depth=depth))
        progress(depth / (deepest + 1))
    return fits, mean_fit([learn(training, Method(prune=True)) for training, _ in halves])


def _cut(model: Model, depth: int) -> Model:
    [tree] = model.trees
    first_too_deep = tree.levels()[: depth + 1][-1].start
    return replace(model, trees=(tree.with_leaves(np.arange(len(tree)) >= first_too_deep),))
