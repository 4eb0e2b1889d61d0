from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

from bot.id3.conditions import Condition, case_of
from bot.id3.examples import Cases
from bot.id3.incremental import revisions
from bot.id3.learning.model import Method, learn
from bot.id3.using.classify import predict
from bot.id3.using.consult import Question, consult
from bot.id3.using.flip import smallest_flip
from tests.id3.tables import learned, random_examples, table


def interviewed(model, values):
    """Answer from these values for as long as it asks."""
    facts = []
    while isinstance(result := consult(model, facts), Question):
        value = values[result.attribute]
        if value == -np.inf:
            facts.append(Condition(result.attribute, "?"))
        elif result.cut is None:
            facts.append(Condition(result.attribute, "=", value))
        else:
            facts.append(Condition(result.attribute, "≤" if value <= result.cut else ">", result.cut))
        assert len(set(facts)) == len(facts)
    return facts, result


@pytest.mark.parametrize("method", [Method(), Method(forest=4)])
@settings(max_examples=40)
@given(random_examples(gaps=True))
def test_asking_only_what_is_needed_gives_the_same_class_as_knowing_everything(method, examples):
    model, first = learn(examples, method), examples.take(np.array([0])).cases()
    assert interviewed(model, first.low[:, 0])[1].label == predict(model, first)[0]


def test_a_tree_asks_only_along_its_path():
    model, examples = learned("restaurant"), table("restaurant")
    asked = [
        [model.attributes[f.attribute].name for f in interviewed(model, row)[0]] for row in examples.codes.T
    ]
    assert asked[:2] == [["Patrons"], ["Patrons", "Hungry", "Type", "FriSat"]]


def test_a_value_that_is_not_known_blends_the_branches():
    verdict = consult(learned("A C / x p / x p / x p / y q"), [Condition(0, "?")])
    assert (verdict.support.tolist(), verdict.blended) == ([0.75, 0.25], True)


@pytest.mark.parametrize("method", [Method(), Method(forest=3)])
@settings(max_examples=40)
@given(random_examples())
def test_no_change_is_smaller_than_the_flip(method, examples):
    model, row = learn(examples, method), examples.cases().low[:, 0]
    ranges = [examples.scales.get(a, np.arange(examples.width(a))) for a in range(len(row))]
    steps = [np.arange(0, r[-1] + 1, 0.75) if a in examples.scales else r for a, r in enumerate(ranges)]
    every = np.array(list(product(*steps)), float)
    label = predict(model, Cases.exactly(row[:, None]))[0]
    sizes = (every != row).sum(axis=1)[predict(model, Cases.exactly(every.T)) != label]
    facts = [Condition(attribute, "=", value) for attribute, value in enumerate(row)]
    flip = smallest_flip(model, facts, label)
    assert (flip and flip.size) == min(sizes, default=None)
    if flip:
        kept = [fact for fact in facts if all(fact.attribute != c.attribute for c in flip.changes)]
        assert predict(model, case_of([*kept, *flip.changes], len(row)))[0] == flip.label != label


def covered(hypothesis, examples):
    cases = examples.cases()
    terms = [np.all([np.ones(len(cases)), *(c.holds(cases) for c in term)], axis=0) for term in hypothesis]
    return np.any([np.zeros(len(cases)), *terms], axis=0)


@settings(max_examples=40)
@given(random_examples(gaps=True, classes=2))
def test_the_hypothesis_fits_all_that_it_has_seen_at_every_step(examples):
    seen, before = [], ()
    for example, event, hypothesis, rival in revisions(examples, 0, list(range(len(examples)))):
        positive = examples.labels[example] == 0
        if event == "contradiction":
            assert (examples.codes[:, example] == examples.codes[:, rival]).all()
            assert examples.labels[example] != examples.labels[rival]
        else:
            seen.append(example)
            wrong = covered(before, examples)[example] != positive
            assert event == ("fits" if not wrong else "generalised" if positive else "specialised")
        assert (covered(hypothesis, examples) == (examples.labels == 0))[seen].all()
        before = hypothesis


def test_the_order_of_the_examples_changes_the_hypothesis():
    examples = table("restaurant")
    forwards, backwards = (list(revisions(examples, 0, list(range(12))[::way]))[-1] for way in (1, -1))
    assert set(forwards.hypothesis) != set(backwards.hypothesis)


def test_going_to_class_comes_out_as_its_two_rules():
    examples = table("go-to-class")
    last = list(revisions(examples, examples.target.values.index("Yes"), list(range(32))))[-1]
    named = {
        frozenset(f"{examples.attributes[a].name}={examples.attributes[a].values[v]}" for a, _, v in term)
        for term in last.hypothesis
    }
    day = frozenset({"Class=Yes", "SnowDay=No"})
    assert named == {day | {"Sick=No"}, day | {"Contagious=No", "Able=Yes"}}
