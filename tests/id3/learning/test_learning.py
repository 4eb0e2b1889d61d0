from collections import Counter
from contextlib import contextmanager
from math import log2

import numpy as np
import pytest
from hypothesis import given, settings

from bot.id3.evaluate import cross_validate, entropy, folds, learning_curve, root_gains
from bot.id3.examples import MISSING, Attribute, Cases, Examples
from bot.id3.learning import contingency, gain, grow, model, tally
from bot.id3.learning.groups import Axis
from bot.id3.learning.model import Method, learn
from bot.id3.learning.prune import expected_errors
from bot.id3.using.classify import predict, support
from bot.refusal import Refusal
from tests.id3.tables import TENNIS, accuracy, learned, nested, noisy, random_examples, table

THAI = ("FriSat", {"No": "No", "Yes": "Yes"})
HUNGRY = ("Type", {"French": "Yes", "Italian": "No", "Burger": "Yes", "Thai": THAI})
BOOK = ("Patrons", {"None": "No", "Some": "Yes", "Full": ("Hungry", {"No": "No", "Yes": HUNGRY})})


def gains(text):
    examples = table(text)
    return {examples.attributes[a].name: round(gain, 3) for a, gain, _ in root_gains(examples)}


def test_the_twelve_examples_give_the_books_tree():
    assert nested(learned("restaurant")) == BOOK


def test_the_root_gains_are_the_books():
    expected = {"Patrons": 0.541, "WaitEstimate": 0.208, "Hungry": 0.196, "Type": 0}
    assert gains("restaurant").items() >= expected.items()
    assert entropy([6, 6]) == 1


def test_the_learned_tree_agrees_with_the_true_one_in_7500_scenarios():
    twelve, everything = table("restaurant"), table("restaurant-all")
    true = np.array(everything.target.values)[everything.labels]
    codes = [
        np.array([ours.values.index(value) for value in theirs.values])[column]
        for ours, theirs, column in zip(
            twelve.attributes, everything.attributes, everything.codes, strict=True
        )
    ]
    said = np.array(twelve.target.values)[
        predict(learn(twelve, Method()), Cases.exactly(np.array(codes, float)))
    ]
    assert (len(true), sum(true == "Yes"), sum(said == "Yes"), sum(said == true)) == (9216, 4992, 4032, 7500)


def test_play_tennis_gives_outlook_then_humidity_and_wind():
    assert gains(TENNIS)["Outlook"] == 0.247
    sunny, rain = ("Humidity", {"High": "No", "Normal": "Yes"}), ("Wind", {"Weak": "Yes", "Strong": "No"})
    assert nested(learned(TENNIS)) == ("Outlook", {"Sunny": sunny, "Overcast": "Yes", "Rain": rain})


@pytest.mark.parametrize("name", ["xor", "and", "or", "go-to-class", "restaurant-all"])
def test_a_table_without_contradictions_is_learned_exactly(name):
    assert accuracy(learned(name), table(name)) == 1


def test_every_gain_of_xor_is_zero():
    assert gains("xor") == {"A": 0, "B": 0}


def test_a_split_whose_branches_all_give_the_same_answer_is_not_asked():
    assert nested(learned("A C / x p / x p / x q / y p / y p")) == "p"


def test_a_tie_between_classes_goes_to_the_one_seen_first():
    assert nested(learned("A C / x q / x p")) == "q"


def test_a_given_order_is_followed_whatever_the_gain():
    ordered, plain = learned("restaurant", order=(8, 0)), learned("restaurant")
    name, branches = nested(ordered)
    assert (name, branches["Italian"][0]) == ("Type", "Alternate")
    assert accuracy(ordered, table("restaurant")) == 1
    assert plain.trees[0].shape(plain.attributes) == (4, 8, 4)
    assert ordered.trees[0].shape(plain.attributes)[0] > 4


def test_a_measurement_is_split_halfway_and_may_be_asked_twice():
    tree = nested(learned("X C / 1.9 a / 3.0 b / 3.1 b / 7.0 a"))
    assert tree == ("X", {("≤", 2.45): "a", (">", 2.45): ("X", {("≤", 5.05): "b", (">", 5.05): "a"})})


def test_neighbouring_floats_are_still_told_apart():
    text = "X C / 0.1 a / 0.10000000000000002 b"
    assert accuracy(learned(text), table(text)) == 1


def plain_gain(examples, rows, attribute):
    """Gain as the book writes it: the best one, and the groups of rows."""

    def bits(rows):
        return -sum(n * log2(n / len(rows)) for n in Counter(examples.labels[rows]).values())

    codes = examples.codes[attribute]
    known = [row for row in rows if codes[row] != MISSING]
    present = sorted(set(codes[known]))
    if attribute in examples.scales:
        splits = [[[r for r in known if (codes[r] > cut) == side] for side in (0, 1)] for cut in present[:-1]]
    else:
        splits = [[[r for r in known if codes[r] == code] for code in present]] * (len(present) > 1)
    scored = [(round((bits(known) - sum(map(bits, groups))) / len(rows), 9), groups) for groups in splits]
    return max(scored, key=lambda pair: pair[0], default=(-1, []))


def plain_id3(examples, rows):
    """Recursive ID3: a class, or an attribute and the subtrees of the branches that have examples."""
    counts = Counter(examples.labels[rows].tolist())
    majority = max(sorted(counts), key=counts.get)
    scored = [plain_gain(examples, rows, attribute) for attribute in range(len(examples.attributes))]
    best = max(range(len(scored)), key=lambda attribute: scored[attribute][0])
    if len(counts) == 1 or scored[best][0] < 0:
        return majority
    subtrees = [plain_id3(examples, group) for group in scored[best][1]]
    return majority if all(subtree == majority for subtree in subtrees) else (best, subtrees)


def skeleton(tree, node=0):
    children = [skeleton(tree, child) for child in range(*tree.first_child[node : node + 2])]
    return (tree.attribute[node], children) if children else tree.label[node]


@contextmanager
def counting(sparse):
    """Small tables are counted densely. This has them counted as large and sparse ones are."""
    with pytest.MonkeyPatch.context() as patch:
        if sparse:
            patch.setattr(tally, "SLOTS_PER_KEY", 0)
            for limit in ("BLOCK_VALUES", "DENSE_CELLS", "DENSE_EXTRA"):
                patch.setattr(contingency, limit, 0)
            patch.setattr(contingency, "NARROW", 3)
        yield


@pytest.mark.parametrize("sparse", [False, True])
@settings(max_examples=40)
@given(random_examples())
def test_it_grows_what_the_books_recursion_grows(sparse, examples):
    with counting(sparse):
        assert skeleton(learn(examples, Method()).trees[0]) == plain_id3(examples, list(range(len(examples))))


@pytest.mark.parametrize("method", [Method(), Method(prune=True), Method(forest=3)])
@settings(max_examples=30)
@given(random_examples(gaps=True))
def test_dense_and_sparse_counting_grow_the_same_trees(method, examples):
    dense = [skeleton(tree) for tree in learn(examples, method).trees]
    with counting(sparse=True):
        assert [skeleton(tree) for tree in learn(examples, method).trees] == dense


def test_weights_are_tallied_even_where_keys_take_nearly_every_bit():
    keys, weights = tally.tally(np.array([1 << 61, 5, 1 << 61]), np.array([1, 2, 4]), 1 << 62)
    assert (keys.tolist(), weights.tolist()) == ([5, 1 << 61], [2, 5])


def test_the_remainder_of_patrons_is_the_books():
    # By class, for None, Some and Full.
    counts = np.array([[0, 4, 2], [2, 0, 4]])
    branches = gain.entropy(counts, Axis(0))
    assert branches.ravel() == pytest.approx([0, 0, 0.918], abs=1e-3)
    assert gain.remainder(counts.sum(0, keepdims=True), branches, Axis(1)).item() == pytest.approx(
        0.459, abs=1e-3
    )


@settings(max_examples=40)
@given(random_examples(gaps=True))
def test_gain_counts_only_the_examples_that_have_a_value(examples):
    for attribute, found, _ in root_gains(examples):
        assert found == pytest.approx(
            max(plain_gain(examples, range(len(examples)), attribute)[0], 0), abs=1e-8
        )


@pytest.mark.parametrize("method", [Method(), Method(prune=True), Method(order=(0,)), Method(forest=3)])
@settings(max_examples=40)
@given(random_examples(gaps=True))
def test_missing_values_lose_no_weight_in_training_or_in_classifying(method, examples):
    learned = learn(examples, method)
    for tree in learned.trees:
        below = np.bincount(tree.parent[1:], tree.weight[1:], len(tree))
        assert below[tree.attribute >= 0] == pytest.approx(tree.weight[tree.attribute >= 0])
    assert support(learned, examples.cases()).sum(axis=1) == pytest.approx(len(learned.trees))


@pytest.mark.filterwarnings("error")
def test_rounding_in_shared_examples_upsets_no_logarithm():
    random = np.random.default_rng(0)
    codes = np.where(random.random((3, 300)) < 0.5, MISSING, random.integers(6, size=(3, 300)))
    attributes, target = tuple(map(Attribute, "XYZ")), Attribute("C", ("p", "q"))
    scales = dict.fromkeys(range(3), np.arange(6.0))
    examples = Examples(attributes, target, codes, codes.sum(axis=0) // 3 % 2, scales)
    assert accuracy(learn(examples, Method(prune=True)), examples) > 0.6


def test_an_example_with_a_missing_value_is_shared_in_proportion():
    tree = learned("A C / x p / x p / x p / y q / ? p").trees[0]
    assert [tree.mix(node) for node in (1, 2)] == [{0: 3.75}, {0: 0.25, 1: 1}]


def test_pruning_gives_a_smaller_and_better_tree_on_noise():
    examples, clean = noisy(1000, 0.2, seed=1), table("restaurant-all")
    plain, pruned = learn(examples, Method()), learn(examples, Method(prune=True))
    assert len(pruned.trees[0]) < len(plain.trees[0]) / 4
    assert accuracy(pruned, clean) > accuracy(plain, clean) + 0.1


@settings(max_examples=40)
@given(random_examples(classes=2))
def test_stopping_at_one_dissenting_example_loses_nothing_that_pruning_would_keep(examples):
    stopped = skeleton(learn(examples, Method(prune=True)).trees[0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grow, "LEAST_DISSENT_IF_PRUNED", grow.LEAST_DISSENT)
        assert skeleton(learn(examples, Method(prune=True)).trees[0]) == stopped


def test_expected_errors_are_quinlans():
    # The worked example in chapter 4 of "C4.5": leaves of 6, 9 and 1 examples with no errors.
    weights = np.array([6.0, 9, 1])
    assert expected_errors(weights, np.zeros(3)) / weights == pytest.approx([0.206, 0.143, 0.75], abs=1e-3)


def test_pruning_singles_out_a_value_only_where_that_is_clearly_better():
    rows = [f"v{a} v{b} {'p' if a == 0 or b == 0 else 'q'}" for a in range(8) for b in range(8)]
    assert ("=", 0) in nested(learned("\n".join(["A B C", *rows]), prune=True))[1]
    assert "Sunny" in nested(learned(TENNIS, prune=True))[1]


def test_a_forest_beats_one_tree_on_noise():
    examples, clean = noisy(400, 0.15, seed=2), table("restaurant-all")
    assert (
        accuracy(learn(examples, Method(forest=40)), clean)
        > accuracy(learn(examples, Method()), clean) + 0.05
    )


def test_a_forest_depends_on_its_seed_alone():
    def grown(seed):
        return [skeleton(tree) for tree in learned("restaurant", forest=5, seed=seed).trees]

    assert grown(1) == grown(1) != grown(2)


def test_each_tree_of_a_forest_draws_as_many_examples_as_there_are():
    trees = learned("restaurant", forest=20).trees
    assert {tree.weight[0] for tree in trees} == {12}
    assert len({tree.mix(0).get(0) for tree in trees}) > 2


def test_a_forests_node_looks_further_when_its_few_attributes_tell_nothing():
    text = "A B C D E F G H X Y" + " / k k k k k k k k 1.5 p / k k k k k k k k 2.5 q" * 10
    assert {tree.cut[0] for tree in learned(text, forest=20).trees} == {2}


def test_a_forest_favours_no_column_among_equals():
    text = "A B C D Y" + " / x x x x p / y y y y q" * 10
    roots = Counter(tree.attribute[0] for tree in learned(text, forest=400).trees)
    assert min(roots[column] for column in range(4)) > 70


def test_a_forest_learns_from_which_cells_are_empty():
    text = "A C" + " / x p / y p / ? q" * 8
    assert accuracy(learned(text, forest=15), table(text)) == 1


@pytest.mark.parametrize("limit", ["MAX_FOREST_CELLS", "MAX_FOREST_NODES"])
def test_too_large_a_forest_is_refused(monkeypatch, limit):
    monkeypatch.setattr(model, limit, 240)
    with pytest.raises(Refusal, match=r"allows up to \d+ trees"):
        learned("restaurant", forest=500)


def test_too_deep_a_tree_is_refused(monkeypatch):
    monkeypatch.setattr(grow, "MAX_DEPTH", 2)
    with pytest.raises(Refusal, match="over 2 questions deep"):
        learned("restaurant")


def test_every_fold_has_its_share_of_each_class():
    labels = np.repeat([0, 1], [30, 10])
    fold = folds(labels, 10, seed=0)
    assert all(sorted(labels[fold == each]) == [0, 0, 0, 1] for each in range(10))


def test_cross_validation_never_tests_on_what_it_learned_from():
    examples = noisy(300, 0.5, seed=3)
    assert accuracy(learn(examples, Method()), examples) > 0.95
    assert np.mean(cross_validate(examples, Method(), 5) == examples.labels) < 0.6


def test_the_restaurants_learning_curve():
    points = learning_curve(table("restaurant-all"), Method(), [12, 100, 400], trials=50)
    assert [point.accuracy for point in points] == pytest.approx([0.81, 0.955, 0.98], abs=0.025)


@pytest.mark.parametrize("method", [Method(), Method(prune=True), Method(order=(1,))])
def test_trees_that_grow_together_are_those_that_grow_alone(method):
    examples = noisy(240, 0.1, seed=4)
    draws = np.arange(240).reshape(4, 60)
    alone = [learn(examples.take(rows), method) for rows in draws]
    together = model.learn_each(examples, method, draws)
    assert [skeleton(each.trees[0]) for each in together] == [skeleton(each.trees[0]) for each in alone]
