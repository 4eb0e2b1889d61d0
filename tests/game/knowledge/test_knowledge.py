"""The sum of a log."""

import numpy as np
import pytest

from bot.game.guessing import tuning
from bot.game.knowledge.changes import Edit
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import Pack
from bot.game.knowledge.refs import starter_ref, taught_ref
from tests.game.knowledge.logs import add, edits, says
from tests.game.tables import chances, pack_of

PACK = pack_of([[1, 1, 0], [1, 0, 0], [0, 0, 1]], names=["a bird", "a dog", "a car"])
BIRD, DOG = starter_ref("a bird"), starter_ref("a dog")
ALIVE, FLIES = starter_ref("tag0"), starter_ref("tag1")
BAT = taught_ref("a bat", 1)


def cell(log, thing=DOG, question=FLIES, pack=PACK):
    knowledge = Knowledge(pack, log)
    row = knowledge.cells([knowledge.things.at(thing)])
    found = row[row.question == knowledge.questions.at(question)]
    return float(found.yes.sum()), float(found.no.sum())


def test_answers_add_to_the_packs():
    assert cell([]) == (0, 3)
    assert cell([says(1, DOG, {FLIES: 1}), says(2, DOG, {FLIES: 0.75})]) == (1.75, 3.25)


@pytest.mark.parametrize(("games", "weight"), [(1, 1), (2, 1.5), (50, 1.5)])
def test_one_players_games_weigh_one_and_a_half_at_most(games, weight):
    assert cell([says(1, DOG, {FLIES: 1})] * games) == pytest.approx((weight, 3))


def test_a_capped_players_answers_are_averaged():
    assert cell([says(1, DOG, {FLIES: share}) for share in (1, 1, 0)]) == (1, 3.5)


def test_a_correction_replaces_what_came_before_it_and_later_answers_add_to_it():
    correction = says(None, DOG, {FLIES: 1}, weight=tuning.CORRECTION_WEIGHT, corrects=True)
    log = [says(1, DOG, {FLIES: 0}), correction, says(2, DOG, {FLIES: 0})]
    assert cell(log) == (20, 1)
    assert chances(Knowledge(PACK, log).model)[1, 1] > 0.75


def test_a_vote_lies_dormant_until_an_entry_adds_its_thing():
    vote = says(1, BAT, {FLIES: 1})
    assert Knowledge(PACK, [vote]).things.count == 3
    assert cell([vote, edits(add(BAT, "a bat"))], BAT) == (1, 0)


def test_merging_things_pools_their_answers_and_popularity_and_keeps_both_names():
    log = [says(1, BIRD, {FLIES: 1}), edits(Edit("thing", "merge", BIRD, [DOG]))]
    knowledge = Knowledge(PACK, log)
    assert cell(log) == (4, 3)
    assert knowledge.popularity.tolist() == [0, 2, 1]
    assert knowledge.things.find("bird") == knowledge.things.find("dog") == 1
    assert 0.5 < chances(knowledge.model)[1, 1] < 0.65


def test_merging_questions_pools_their_answers_for_every_thing():
    log = [edits(Edit("question", "merge", ALIVE, [FLIES]))]
    assert [cell(log, thing) for thing in (BIRD, DOG)] == [(6, 0), (3, 3)]
    assert chances(Knowledge(PACK, log).model)[:, 1].round(1).tolist() == [1, 0.5, 0]


def test_a_removed_thing_can_be_taught_afresh_without_its_old_answers():
    again = taught_ref("a dog", 1)
    log = [edits(Edit("thing", "remove", DOG)), says(1, again, {FLIES: 1}, add(again, "a dog"))]
    assert cell(log, again) == (1, 0)
    assert Knowledge(PACK, log).things.find("a dog") == 3


def test_learning_an_entry_gives_what_summing_afresh_does():
    log = [
        says(1, DOG, {FLIES: 1}),
        says(2, BAT, {FLIES: 1, ALIVE: 1}, add(BAT, "a bat")),
        says(1, DOG, {FLIES: 1}),
    ]
    stepwise, afresh = Knowledge(PACK), Knowledge(PACK, log)
    stepwise.tree = PACK.tree
    for entry in log:
        stepwise.learn([entry])
    np.testing.assert_equal(vars(stepwise.cells(range(4))), vars(afresh.cells(range(4))))
    assert np.array_equal(stepwise.popularity, afresh.popularity)


def test_a_game_about_a_starter_thing_outlasts_the_pack():
    log = [says(1, DOG, {FLIES: 1}, add(DOG, "a dog"), add(FLIES, "Can it fly?", "question"))]
    assert cell(log, pack=Pack()) == (1, 0)
