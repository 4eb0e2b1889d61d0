import numpy as np
import pytest

from bot.game.guessing import tuning
from bot.game.guessing.model import AnswerModel
from bot.game.play.answers import Answer
from tests.game.tables import BLANK, cells_of, chances, fitted, pack_of, world


@pytest.fixture(params=["dense", "sparse"])
def layout(request, monkeypatch):
    if request.param == "sparse":
        monkeypatch.setattr(tuning, "LEAST_FILL", 2)


def test_chances_follow_the_answers_and_are_never_certain(layout):
    table = world(20, 8)
    chance = chances(fitted(table, tuning.CORRECTION_WEIGHT))
    assert np.array_equal(chance > 0.5, table)
    assert 0.005 < chance.min() < chance.max() < 0.995


@pytest.mark.parametrize("each", [5, 3000])
def test_a_blank_cell_is_borrowed_from_similar_things_however_many_there_are(each):
    birds, cars = [[1, 1, 0, 0, 1]] * each, [[0, 0, 1, 1, 0]] * each
    bird, car = chances(fitted([*birds, *cars, [1, 1, 0, 0, BLANK], [0, 0, 1, 1, BLANK]]))[-2:, 4]
    assert car < 0.4 < 0.6 < bird


@pytest.mark.parametrize("weight", [3, 2.5, 3.25], ids=["whole answers", "a capped player", "a probably"])
def test_a_lone_answer_counts_for_less_where_people_disagree(weight):
    table = np.repeat([[0, 1 / 3], [1, 2 / 3]], 10, axis=0)
    cells = cells_of([*table, [1, 1]], weight)
    cells.yes[-2:] = 1
    clear, vague = chances(AnswerModel.fit(cells, np.ones(21, np.float32), np.ones(2, bool)))[-1]
    assert vague < 0.8 < 0.9 < clear


def test_a_revision_replaces_and_adds_rows_and_leaves_the_old_odds_alone(layout):
    table = world(10, 4)
    old = fitted(table)
    before, new = chances(old), old
    rows = {3: [*(1 - table[3]), 1], 10: [1, 0, 1, 0, 0], 0: [1, 1, 1, 1, 1]}
    for thing, row in [(3, [0] * 5), *rows.items()]:
        new = new.revised(cells_of([row], 3, [thing]), np.ones(11, np.float32), np.ones(5, bool))
    after = chances(new)
    assert all(np.array_equal(after[thing] > 0.5, row) for thing, row in rows.items())
    assert np.allclose(after[4:10, :4], before[4:])
    assert np.array_equal(chances(old), before)
    assert np.allclose(new.of(np.arange(11)[::-1]).columns(np.arange(5)), after[::-1])


def test_a_server_replaces_the_rows_it_has_touched_and_keeps_no_copy_of_the_rest():
    table = world(500, 100)
    pack = pack_of(table).model
    server = AnswerModel.fit(
        cells_of([1 - table[7]], 5, [7]), pack.popularity, pack.askable, None, pack.starter
    )
    assert np.array_equal(chances(server)[7] > 0.5, 1 - table[7])
    assert np.array_equal(chances(server)[8:], chances(pack)[8:])
    assert [rows.things.tolist() for rows in server.dense] == [[7]]


def test_a_taught_thing_borrows_from_the_starter_pack_beside_a_question_of_its_own():
    pack = pack_of([[1, 1, 0, 0, 1]] * 5 + [[0, 0, 1, 1, 0]] * 5).model
    cells = cells_of([[1, 1, 0, BLANK, BLANK, 1]], 1, [10])
    server = AnswerModel.fit(cells, np.ones(11, np.float32), np.ones(6, bool), None, pack.starter)
    assert (chances(server)[10] > 0.5).tolist() == [True, True, False, False, True, True]


def beside_a_pack(popularities):
    """The priors of a pack of 2,000 things, and of things that were added with these popularities."""
    pack = pack_of([[1], [0]] * 1000).model
    popularity = np.append(pack.popularity, np.float32(popularities))
    server = AnswerModel.fit(cells_of([[1]], 1, [2000]), popularity, pack.askable, None, pack.starter)
    return np.split(server.prior, [2000])


def test_a_thing_that_was_picked_here_counts_as_famous_and_one_that_was_only_imported_does_not():
    _, (taught, imported, removed) = beside_a_pack([2, 1, 0])
    assert taught > 10 * imported > removed == 0


def test_many_taught_things_share_a_bounded_prior():
    pack, taught = beside_a_pack([2] * 1000)
    gained = taught.sum() - 1000 * 2**tuning.POPULARITY_POWER
    assert gained == pytest.approx(tuning.TAUGHT_SHARE * pack.sum(), rel=0.01)


def test_beside_the_pack_a_lessons_question_is_expected_to_be_no_for_other_things():
    pack = pack_of(world(200, 2)).model
    cells = cells_of([[BLANK, BLANK, 0], [1, 1, 1]], tuning.LESSON_VOTES, [0, 200])
    server = AnswerModel.fit(cells, np.ones(201, np.float32), np.ones(3, bool), None, pack.starter)
    *others, taught = chances(server)[:, 2]
    assert max(others) < 0.2 < 0.8 < taught


def test_a_vague_question_is_learned_over_the_starter_pack_too():
    pack = pack_of(world(40, 2)).model
    said = cells_of([[pack_row[0], 0.5] for pack_row in world(40, 2)[:20]], 3)
    doubt = AnswerModel.fit(said, pack.popularity, pack.askable, None, pack.starter).doubt
    assert doubt[0] < 0.1 < 1 < doubt[1]


@pytest.mark.parametrize(
    ("differences", "least", "most"), [(0, 1, 1), (3, 1, 1), (8, 0.01, 0.1), (16, 0.01, 0.1)]
)
def test_a_game_is_trusted_unless_it_defies_many_firm_cells(differences, least, most):
    table = world(30, 16)
    said = {at: Answer(1 - share if at < differences else share) for at, share in enumerate(table[0])}
    assert least <= fitted(table, tuning.STARTER_WEIGHT).trust(0, said) <= most


def test_any_game_is_trusted_about_what_nobody_has_answered():
    model = fitted([*world(30, 16), [BLANK] * 16])
    assert model.trust(30, dict.fromkeys(range(17), Answer.YES)) == model.trust(0, {}) == 1
