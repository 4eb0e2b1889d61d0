import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.play.answers import Answer
from bot.game.tree.grow import grow, regrowth_due
from bot.game.tree.tree import NONE
from tests.game.tables import TABLES, depth_of, fitted, world


@settings(derandomize=True, deadline=None)
@given(TABLES, st.randoms(use_true_random=False))
def test_each_thing_is_at_one_leaf_and_nothing_removed_is_in_the_tree(table, random):
    popularity = np.array([random.choice([0, 1, 1, 50]) for _ in table])
    askable = np.array([random.random() < 0.8 for _ in table.T], bool)
    tree = grow(fitted(table, 1, popularity, askable))
    inner = tree.question != NONE
    assert sorted([0, *tree.yes[inner], *tree.no[inner]]) == list(range(len(inner)))
    assert np.array_equal(tree.leaf == NONE, popularity == 0)
    assert set(tree.leaf[popularity > 0]) == (set(np.flatnonzero(~inner)) if popularity.any() else set())
    assert askable[tree.question[inner]].all()


def test_a_things_own_answers_lead_to_its_leaf_which_only_its_twins_share():
    table = world(300, 10)
    tree = grow(fitted(table))
    for thing, row in enumerate(table):
        assert tree.reached(dict(enumerate(map(Answer, row))))[0] == tree.leaf[thing]
    assert len(set(tree.leaf)) == len(np.unique(table, axis=0))


def test_a_broad_question_takes_the_root_from_a_narrow_or_a_vague_one():
    narrow, vague, broad = np.arange(20) < 2, np.tile([0.25, 0.75], 10), np.arange(20) < 9
    assert grow(fitted(np.transpose([narrow, vague, broad]))).question[0] == 2


def test_a_popular_thing_rises():
    table = world(100, 40)
    assert depth_of(grow(fitted(table, 1, [500] + [1] * 99)), 0) < depth_of(grow(fitted(table)), 0)


def test_the_tree_is_the_same_however_many_nodes_are_split_at_once(monkeypatch):
    model = fitted(world(60, 20))
    together = grow(model)
    monkeypatch.setattr("bot.game.tree.grow.BATCH", 1)
    apart = grow(model)
    for row in world(30, 20, seed=1):
        answers = dict(enumerate(map(Answer, row)))
        assert together.reached(answers)[1] == apart.reached(answers)[1]


def test_a_small_tree_regrows_sooner_than_a_large_one_but_not_in_its_first_games():
    assert not regrowth_due(3, 2)
    assert regrowth_due(10, 10)
    assert not regrowth_due(10, 2000)
    assert regrowth_due(1000, 100_000)
