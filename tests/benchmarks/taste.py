"""How well the /wait quiz learns a hidden taste.

A simulated diner answers by a tree: the book's true tree, or a random one of up to 8 leaves. After 10, 20 and
30 answers, the tree that was learned is compared with it on all 9,216 scenarios.

    python -m tests.benchmarks.taste
"""

import time

import numpy as np

from bot.id3.examples import Examples
from bot.id3.learning.grow import grow
from bot.id3.learning.importance import ChosenAttributes, Importance, highest
from bot.id3.learning.model import Method, Model, learn
from bot.id3.learning.scorer import Scorer
from bot.id3.taste.own_tree import learn_taste
from bot.id3.taste.quiz import least_sure
from bot.id3.taste.scenarios import ATTRIBUTES, TARGET, Opinion
from bot.id3.using.classify import predict
from bot.resources.examples import RESTAURANT, TABLES
from tests.benchmarks.figures import options, print_table

WIDTHS = [len(values) for values in RESTAURANT.values()]
CODES = np.indices(WIDTHS).reshape(len(WIDTHS), -1)
CASES = Examples(ATTRIBUTES, TARGET, CODES, np.zeros(CODES.shape[1], int)).cases()
ANSWERS = (10, 20, 30)
RUNS_ON_THE_BOOK = 20


def random_taste(random, most_leaves):
    """Random leaves are split on random attributes for as long as there is room, and get random classes."""
    leaves = [(np.ones(len(CASES), bool), ())]
    for _ in range(30):
        at, attribute = random.integers(len(leaves)), random.integers(len(WIDTHS))
        here, asked = leaves[at]
        if attribute not in asked and len(leaves) + WIDTHS[attribute] - 1 <= most_leaves:
            branches = (here & (CODES[attribute] == code) for code in range(WIDTHS[attribute]))
            leaves[at : at + 1] = [(branch, (*asked, attribute)) for branch in branches]
    taste = sum(here * random.integers(2) for here, _ in leaves)
    return taste if np.ptp(taste) else random_taste(random, most_leaves)


def examples_of(opinions):
    scenarios, labels = zip(*opinions, strict=True)
    return Examples(ATTRIBUTES, TARGET, np.array(scenarios).T.copy(), np.array(labels))


def plain_id3(opinions):
    return learn(examples_of(opinions), Method())


def own_tree(opinions):
    return learn_taste(opinions)[0]


def at_random(opinions, seed):
    return tuple(CODES[:, np.random.default_rng([seed, len(opinions)]).integers(len(CASES))].tolist())


class Jittered(Importance):
    def __init__(self, examples, random):
        super().__init__(Scorer(examples))
        self.random = random

    def choose(self, level, parent):
        splits = self.scorer.splits(level)
        chosen = highest(splits.gain + self.random.normal(0, 0.1, splits.gain.shape))
        return ChosenAttributes(chosen, chosen, splits)


def by_committee(opinions, seed):
    """Where six ID3 trees with jittered gains disagree most."""
    if not opinions:
        return at_random(opinions, seed)
    random, examples = np.random.default_rng([seed, len(opinions)]), examples_of(opinions)
    trees = [grow(examples, Jittered(examples, random)) for _ in range(6)]
    votes = sum(predict(Model(ATTRIBUTES, TARGET, Method(), (tree,)), CASES) for tree in trees)
    return tuple(CODES[:, (random.random(len(CASES)) - abs(votes - 3)).argmax()].tolist())


METHODS = {
    "The quiz": (least_sure, own_tree),
    "Random scenarios": (at_random, own_tree),
    "The quiz, plain ID3": (least_sure, plain_id3),
    "Six jittered trees, plain ID3": (by_committee, plain_id3),
    "Random scenarios, plain ID3": (at_random, plain_id3),
}


def agreement(taste, choose, learner, seed, slips):
    opinions, figures, random = [], [], np.random.default_rng(seed)
    while len(opinions) < ANSWERS[-1]:
        scenario = choose(opinions, seed)
        label = int(taste[np.ravel_multi_index(scenario, WIDTHS)]) ^ (random.random() < slips)
        opinions.append(Opinion(scenario, label))
        if len(opinions) in ANSWERS:
            figures.append(np.mean(predict(learner(opinions), CASES) == taste))
    return figures


def step_times(taste):
    opinions, times = [], []
    for _ in range(100):
        start = time.process_time()
        scenario = least_sure(opinions)
        opinions.append(Opinion(scenario, int(taste[np.ravel_multi_index(scenario, WIDTHS)])))
        learn_taste(opinions)
        times.append(1000 * (time.process_time() - start))
    return f"median {np.median(times):.0f} ms of CPU, longest {max(times):.0f} ms"


def main():
    given = options(
        __doc__,
        tastes=(20, "Random tastes"),
        leaves=(8, "The most leaves of a random taste"),
        slips=(0.0, "The share of answers that are wrong"),
        seed=(2, "Sets the tastes. The quiz's constants were chosen on others"),
    )
    random = np.random.default_rng(given.seed)
    books = np.array([TARGET.values.index(row[-1]) for row in list(TABLES["restaurant-all"]())[1:]])
    groups = [random_taste(random, given.leaves) for _ in range(given.tastes)], [books] * RUNS_ON_THE_BOOK
    rows = []
    for name, method in METHODS.items():
        runs = [[agreement(t, *method, seed, given.slips) for seed, t in enumerate(ts)] for ts in groups]
        rows.append([name, *(f"{figure:.1%}" for group in runs for figure in np.mean(group, axis=0))])
    print_table(["", *(f"{taste}, {n}" for taste in ("Random", "Book's") for n in ANSWERS)], rows)
    print(f"A step of the quiz, up to 100 answers: {step_times(books)}")


if __name__ == "__main__":
    main()
