import numpy as np
import pytest

from bot.id3.examples import Examples
from bot.id3.taste.own_tree import learn_taste
from bot.id3.taste.quiz import least_sure
from bot.id3.taste.scenarios import ATTRIBUTES, EVERY, LEAVE, TARGET, WAIT, Opinion, last_word, scenario_of
from bot.id3.taste.small_trees import SmallTrees
from bot.id3.using.classify import predict
from bot.resources.examples import RESTAURANT

ALL = Examples(ATTRIBUTES, TARGET, EVERY, np.zeros(EVERY.shape[1], int)).cases()
COLUMN = dict(zip(RESTAURANT, EVERY, strict=True))


def said(label, **values):
    return Opinion(scenario_of(values), label)


def verdicts(opinions):
    return predict(learn_taste(opinions)[0], ALL)


@pytest.mark.parametrize("count", [1, 2, 5, 9, 10, 11, 25, 60])
def test_the_latest_opinion_on_any_scenario_stands(count):
    random, opinions, expected = np.random.default_rng(count), [], np.full(len(ALL), -1)
    for _ in range(count):
        codes, given = EVERY[:, random.integers(len(ALL))], random.random(10) < random.uniform(0.2, 1.2)
        scenario = tuple(int(code) if is_given else None for code, is_given in zip(codes, given, strict=True))
        opinions.append(Opinion(scenario, int(random.integers(2))))
        expected[(EVERY[given] == codes[given, None]).all(axis=0)] = opinions[-1].label
    assert (verdicts(opinions) == expected)[expected >= 0].all()


def test_agreeing_with_the_book_changes_no_verdict():
    assert (verdicts([said(WAIT, Patrons="Some")]) == verdicts([])).all()


def test_one_correction_changes_only_its_own_scenarios():
    changed = verdicts([said(WAIT, Patrons="Full", Hungry="No")]) != verdicts([])
    assert (changed == (COLUMN["Patrons"] == 2) & (COLUMN["Hungry"] == 1)).all()


def test_leaving_for_a_long_wait_is_not_blamed_on_the_cuisine():
    opinion = said(LEAVE, Patrons="Full", Hungry="Yes", Type="French", WaitEstimate=">60")
    assert set(COLUMN["WaitEstimate"][verdicts([opinion]) != verdicts([])]) == {3}


def test_a_leaf_counts_an_opinion_once_however_much_it_left_unsaid():
    [tree] = learn_taste([said(WAIT, Patrons="None")])[0].trees
    assert tree.mix(1) == {WAIT: 1}


def test_with_no_opinions_waiting_is_an_even_chance():
    assert SmallTrees([]).chances_of_waiting() == pytest.approx(0.5)


def test_the_quiz_finds_a_taste_that_gain_alone_cannot_see():
    taste = (COLUMN["Bar"] != COLUMN["Raining"]).astype(int)
    opinions = []
    for _ in range(30):
        scenario = least_sure(opinions)
        opinions.append(Opinion(scenario, int(taste[(scenario == EVERY.T).all(axis=1)][0])))
    assert len({scenario for scenario, _ in opinions}) == 30
    assert (verdicts(opinions) == taste).all()


def test_the_last_word_is_the_latest_that_covers_all_of_a_scenario():
    general, special = said(WAIT, Patrons="Full"), said(LEAVE, Patrons="Full", Hungry="No")
    assert last_word([general, special], special.scenario) == (special, False)
    assert last_word([general, special], general.scenario) == (general, True)
    assert last_word([special, general], special.scenario) == (general, False)
    assert last_word([special], general.scenario) == (None, False)
