"""What attributes are worth, and how well a method learns: by cross-validation, and as the examples grow."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bot.id3.examples import Examples, Ints
from bot.id3.learning import gain
from bot.id3.learning.gain import Splits
from bot.id3.learning.groups import Axis
from bot.id3.learning.grow import midpoint
from bot.id3.learning.level import Level
from bot.id3.learning.model import ROWS_TOGETHER, Method, Progress, learn, learn_each, part, unwatched
from bot.id3.learning.scorer import Scorer
from bot.id3.using.classify import predict
from bot.refusal import Refusal

# A curve's sizes roughly double. It stops here, where another point would cost as much as all before it.
CURVE_SIZES = (1, 3, 6, 12, 25, 50, 100, 200, 400, 800, 1600, 3200, 6400, 12800)
# Each trial is tested on at most this many of the other examples: enough for about one point of error.
TEST_ROWS = 1000
# A size gets enough trials to learn from this many examples in all, within the bounds below.
# More give a smoother curve. Small samples vary most, and forests are steadier and slower.
TRIAL_EXAMPLES = 5000
TRIALS, FOREST_TRIALS = (10, 200), (3, 5)


class Point(NamedTuple):
    size: int
    accuracy: float
    # The standard deviation over the trials.
    deviation: float


class Worth(NamedTuple):
    attribute: int
    gain: float
    # For a measurement, its best threshold.
    cut: float | None


def entropy(counts: Iterable[float]) -> float:
    """In bits, of examples with this many in each class."""
    return float(gain.entropy(np.array(list(counts), float), Axis(0))[0])


def root_gains(examples: Examples) -> list[Worth]:
    """What each attribute tells about the class of all the examples, the most first."""
    splits = Scorer(examples).splits(Level.of(np.arange(len(examples))[None]))
    found = {each.attribute: each for each in gains_at(examples, splits, 0)}
    every = (found.get(attribute, Worth(attribute, 0, None)) for attribute in range(len(examples.attributes)))
    return sorted(every, key=lambda each: -round(each.gain, 9))


def gains_at(examples: Examples, splits: Splits, node: int) -> list[Worth]:
    """The attributes that divide the examples at one node of a level."""
    gains = []
    for attribute in np.flatnonzero(splits.gain[node] > -np.inf).tolist():
        codes = [splits.below[node, attribute], splits.above[node, attribute]]
        cut = midpoint(*examples.scales[attribute][codes].tolist()) if attribute in examples.scales else None
        gains.append(Worth(attribute, float(splits.gain[node, attribute]), cut))
    return gains


def folds(labels: Ints, count: int, seed: int) -> Ints:
    """A fold for each example, dealt so that every fold has its share of each class."""
    if (rows := len(labels)) < 2:
        raise Refusal("Cross-validation needs at least 2 examples: one to learn from and one to test on.")
    if not 2 <= count <= rows:
        raise Refusal(f"With {rows:,} examples, the number of folds must be from 2 to {rows:,}.")
    shuffled = np.random.default_rng(seed).permutation(rows)
    fold = np.empty(rows, int)
    fold[shuffled[labels[shuffled].argsort(kind="stable")]] = np.arange(rows) % count
    return fold


def cross_validate(examples: Examples, method: Method, count: int, progress: Progress = unwatched) -> Ints:
    """Each example's class, as predicted by a model that learned from the other folds."""
    fold = folds(examples.labels, count, method.seed)
    predicted = np.empty(len(examples), int)
    for held in range(count):
        model = learn(examples.take(np.flatnonzero(fold != held)), method, part(progress, held, count))
        predicted[fold == held] = predict(model, examples.cases(np.flatnonzero(fold == held), model.asked))
    return predicted


def curve_sizes(examples: int, largest: int = CURVE_SIZES[-1]) -> list[int]:
    """Training sizes that leave at least a tenth of the examples for testing."""
    most = min(examples * 9 // 10, largest)
    if most <= 12:
        return list(range(1, most + 1))
    return [size for size in CURVE_SIZES if size * 1.2 < most] + [most]


def learning_curve(
    examples: Examples,
    method: Method,
    sizes: Sequence[int],
    trials: int | None = None,
    progress: Progress = unwatched,
) -> Iterator[Point]:
    """For each size: learn from that many examples drawn at random, and test on others."""
    if len(examples) < 2:
        raise Refusal("A learning curve needs at least 2 examples: one to learn from and one to test on.")
    if not all(0 < size < len(examples) for size in sizes):
        raise Refusal(
            f"Sizes must be from 1 to {len(examples) - 1:,}, so that an example is left to test on."
        )
    random = np.random.default_rng(method.seed)
    for index, size in enumerate(sizes):
        fewest, most = FOREST_TRIALS if method.forest else TRIALS
        count = trials or min(max(TRIAL_EXAMPLES // size, fewest), most)
        together = 1 if method.forest else min(max(1, ROWS_TOGETHER // size), most)
        drawn, accuracy = min(size + TEST_ROWS, len(examples)), list[float]()
        while left := min(together, count - len(accuracy)):
            draws = np.array([random.choice(len(examples), drawn, replace=False) for _ in range(left)])
            models = learn_each(examples, method, draws[:, :size])
            for model, rows in zip(models, draws[:, size:], strict=True):
                predicted = predict(model, examples.cases(rows, model.asked))
                accuracy.append(np.mean(predicted == examples.labels[rows]))
            part(progress, index, len(sizes))(len(accuracy) / count)
        yield Point(size, float(np.mean(accuracy)), float(np.std(accuracy)))
