import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.guessing import tuning
from bot.game.guessing.belief import Belief
from bot.game.play.answers import Answer, Asked, Missed
from bot.game.play.rules import GUESSES, TURNS, Ask, Guess, next_move, rival, splitter
from bot.game.tree.grow import grow
from bot.game.tree.tree import NONE
from tests.game.tables import BLANK, TABLES, answers_in, cells_of, fitted, play, world

YES, NO, MAYBE = Answer.YES, Answer.NO, Answer.MAYBE


def lesson(model, tree, table, transcript):
    """Teach a new thing that says yes to a new question. Returns the model, the tree and the new rows."""
    thing, question = np.shape(table)
    other = rival(model, tree, transcript)
    answers = answers_in(transcript) | {question: YES}
    row = [answers[at].value if at in answers else BLANK for at in range(question + 1)]
    cells = cells_of([[*table[other], 0], row], 1, [other, thing])
    tree = tree.taught(thing, answers, splitter(model, tree, answers, other, question))
    popularity = np.append(model.popularity, np.float32(2))
    return model.revised(cells, popularity, np.ones(question + 1, bool)), tree, cells


def test_knowing_nothing_it_gives_up_at_once():
    model = fitted(np.empty((0, 0)))
    assert next_move(model, grow(model), []) is None
    assert rival(model, grow(model), []) is None


def test_the_textbooks_story():
    table = np.empty((1, 0))
    model = fitted(table)
    tree = grow(model)
    assert play(model, tree, 0, []) == (True, [])
    assert play(model, tree, 1, []) == (False, [Missed(0)])
    model, tree, _ = lesson(model, tree, table, [Missed(0)])
    assert play(model, tree, 1, [1]) == (True, [Asked(0, YES)])
    assert play(model, tree, 0, [0]) == (True, [Asked(0, NO)])
    assert play(model, tree, 2, [0]) == (False, [Asked(0, NO), Missed(0)])
    assert play(model, tree, 2, [1]) == (False, [Asked(0, YES), Missed(1)])


@settings(derandomize=True, deadline=None)
@given(TABLES, st.lists(st.sampled_from([0, 0.25, 0.75, 1]), min_size=6, max_size=6))
def test_a_player_who_leans_yes_or_no_is_asked_what_the_tree_says(table, row):
    model = fitted(table)
    tree, node = grow(model), 0
    steps = iter(play(model, tree, None, row)[1])
    while (question := tree.question[node]) != NONE:
        assert next(steps) == Asked(question, Answer(row[question]))
        node = tree.branch(node, row[question] > 0.5)


@pytest.mark.parametrize("seed", range(20))
def test_a_game_keeps_its_limits_repeats_nothing_and_leaves_out_what_was_removed(seed):
    rng = np.random.default_rng(seed)
    table = world(150, 40)
    model = fitted(table, 1, rng.random(150) < 0.8, rng.random(40) < 0.8)
    _, transcript = play(model, grow(fitted(table)), None, rng.integers(0, 5, 40) / 4)
    asked = [step.question for step in transcript if isinstance(step, Asked)]
    guessed = [step.thing for step in transcript if isinstance(step, Missed)]
    assert len(set(asked)) + len(set(guessed)) == len(transcript) <= TURNS
    assert len(guessed) <= GUESSES
    assert model.askable[asked].all() and model.popularity[guessed].all()


def test_turns_about_what_has_since_been_removed_still_count():
    model = fitted(world(50, 20))
    assert isinstance(next_move(model, grow(model), [Asked(None, YES)] * (TURNS - 1)), Guess)
    assert next_move(model, grow(model), [Missed(None)] * GUESSES) is None


@pytest.mark.parametrize(
    "first_answer", [lambda share: 1 - share, lambda share: 0.5], ids=["wrong", "unknown"]
)
def test_it_wins_after_a_bad_first_answer(first_answer):
    table = world(100, 40)
    model = fitted(table)
    tree = grow(model)
    table[:, tree.question[0]] = first_answer(table[:, tree.question[0]])
    assert np.mean([play(model, tree, thing, row)[0] for thing, row in enumerate(table)]) > 0.9


def test_a_game_goes_on_after_a_regrowth():
    table = world(100, 40)
    model = fitted(table)
    elsewhere = grow(fitted(world(100, 40, seed=1)))
    _, transcript = play(model, grow(model), 5, table[5])
    assert next_move(model, elsewhere, transcript).thing == 5


def test_it_is_surer_with_each_fitting_answer():
    table = world(100, 40)
    model = fitted(table)
    tree = grow(model)
    _, transcript = play(model, tree, 5, table[5])
    sure = [next_move(model, tree, transcript[:turn]).sure for turn in range(len(transcript) + 1)]
    assert sure == sorted(sure) and 0 < sure[0] < 0.05 and 0.5 <= sure[-1] < 1


def test_it_does_not_ask_about_fur_after_hearing_that_the_thing_is_not_alive():
    alive, fur = 0, 1
    table = world(80, 12)
    table[:, alive], table[:, fur] = np.arange(80) < 40, np.arange(80) < 20
    model = fitted(table, tuning.STARTER_WEIGHT)
    tree = grow(model)
    for row in table[:40]:
        transcript = [Asked(alive, NO)]
        while isinstance(move := next_move(model, tree, transcript), Ask):
            transcript.append(Asked(move.question, Answer(row[move.question])))
        assert fur not in answers_in(transcript)


def test_probably_counts_for_less_than_yes():
    model = fitted([[1], [0]], tuning.STARTER_WEIGHT)
    yes, probably = (Belief(model, [Asked(0, said)]).posterior for said in (YES, Answer.PROBABLY))
    assert yes[0] / yes[1] > probably[0] / probably[1] > 1


def test_not_knowing_points_to_a_doubtful_cell():
    assert Belief(fitted([[1], [0.5], [0]], tuning.STARTER_WEIGHT), [Asked(0, MAYBE)]).posterior.argmax() == 1


@pytest.mark.parametrize("firm", [0, 3])
def test_never_knowing_does_not_point_to_a_thing_with_no_answers(firm):
    model = fitted([*world(50, 20), [BLANK] * 20], tuning.STARTER_WEIGHT)
    transcript = [Asked(at, YES if at < firm else MAYBE) for at in range(17 + firm)]
    with_them, without = (Belief(model, steps).posterior[-1] for steps in (transcript, transcript[:firm]))
    assert with_them < 2 * without


def test_the_rival_is_the_guess_at_the_leaf_and_never_a_removed_thing():
    table = [[1, 1], [1, 0], [0, 0]]
    tree, transcript = grow(fitted(table)), [Asked(0, YES), Asked(1, NO), Missed(0), Missed(1)]
    assert rival(fitted(table), tree, transcript) == 1
    assert rival(fitted(table, 1, [1, 0, 1]), tree, transcript) == 0


def test_a_leaf_splits_on_the_lessons_question_only_if_that_is_about_its_thing():
    model = fitted([[1, 1, 0], [0, 1, 0]])
    tree, answers = grow(model), {0: YES, 1: YES, 2: YES, 3: NO}
    assert splitter(model, tree, answers, 0, 3) == 3
    assert splitter(model, tree, answers, 1, 3) == splitter(model, tree, answers, 0, None) == 2
    assert splitter(model, tree, answers | {2: MAYBE}, 1, 3) is None
