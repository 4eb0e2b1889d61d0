import numpy as np

from bot.game.play.answers import Answer
from bot.game.tree.grow import grow
from bot.game.tree.tree import NONE
from tests.game.tables import fitted

YES, NO = Answer.YES, Answer.NO
# Thing 0 says yes to question 0. Things 1 and 2 say no, and share a leaf.
TREE = grow(fitted([[1], [0], [0]]))


def test_a_lesson_splits_the_leaf_that_its_answers_reach():
    tree = TREE.taught(3, {0: YES, 1: Answer.PROBABLY_NOT}, 1)
    assert tree.things_at(tree.reached({0: YES, 1: NO})[0]).tolist() == [3]
    assert tree.things_at(tree.reached({0: YES, 1: YES})[0]).tolist() == [0]
    assert len(TREE.leaf) == len(TREE.question) == 3


def test_a_lesson_with_no_usable_question_shares_the_leaf():
    for question in None, 0, 1, 2:
        tree = TREE.taught(3, {0: YES, 1: Answer.MAYBE}, question)
        assert tree.things_at(TREE.leaf[0]).tolist() == [0, 3]


def test_a_lesson_lands_though_the_tree_asks_what_the_game_did_not():
    tree = TREE.taught(5, {1: YES}, 1)
    assert tree.things_at(tree.reached({0: NO, 1: YES})[0]).tolist() == [5]
    assert tree.leaf[3] == tree.leaf[4] == NONE


def test_a_known_thing_is_told_from_those_at_its_leaf():
    tree = TREE.taught(1, {0: NO, 1: YES}, 1)
    assert len(set(tree.leaf)) == 3


def test_a_known_thing_does_not_move_on_one_players_word():
    for answers in {0: NO, 1: YES}, {0: YES, 1: YES}:
        tree = TREE.taught(0, answers, 1)
        assert np.array_equal(tree.leaf, TREE.leaf)
        assert np.array_equal(tree.question, TREE.question)
