from dataclasses import replace

import numpy as np
import pytest

from bot.game.guessing.scopes import EVERYTHING
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import NOT_APPLICABLE
from bot.game.play.answers import Answer
from bot.game.play.game import Game
from bot.game.play.lesson_changes import game_about
from bot.game.play.rules import LONGER, TURNS
from bot.game.tree.grow import grow
from tests.game.knowledge.logs import lesson
from tests.game.starter import knowledge_of, play
from tests.game.tables import pack_of, world


def asked(knowledge, game):
    return [knowledge.questions.at(turn.ref) for turn in game.turns if not turn.is_guess]


def regrown(pack, log):
    knowledge = Knowledge(pack, log)
    knowledge.tree = grow(knowledge.model)
    return knowledge


@pytest.fixture
def scoped():
    """Question 0 is true of one thing in three. The next ten apply only to those, and split them best."""
    table = world(90, 24)
    table[:, 0] = np.arange(90) < 30
    table[30:, 1:11] = NOT_APPLICABLE / 4
    scopes = [EVERYTHING, *[(((0, True),),)] * 10, *[EVERYTHING] * 13]
    return table, pack_of(table, scopes=scopes, themes={"people": ((0, True),)})


@pytest.mark.parametrize("first", ["as the tree asks", "don't know"])
def test_a_question_is_not_asked_of_a_thing_outside_its_scope(scoped, first):
    table, pack = scoped
    knowledge = knowledge_of(pack)
    for thing in range(30, 90):
        answers = table[thing] % 1.25
        answers[pack.tree.question[0]] = (
            answers[pack.tree.question[0]] if first == "as the tree asks" else 0.5
        )
        assert not set(asked(knowledge, play(knowledge, thing, answers))) & set(range(1, 11))


def test_a_yes_settles_the_rest_of_its_exclusive_group():
    table = world(200, 12)
    knowledge = knowledge_of(pack_of(table, groups=[[0, 1, 2, 3]]))
    for thing in range(0, 200, 5):
        group = [
            question for question in asked(knowledge, play(knowledge, thing, table[thing])) if question < 4
        ]
        assert not table[thing, group[:-1]].any()


@pytest.mark.parametrize("yes", [True, False])
def test_an_answer_skips_the_questions_that_the_pack_lists_for_it(yes):
    table = world(200, 12)
    skips = frozenset((0, yes, question) for question in range(1, 7))
    knowledge = knowledge_of(pack_of(table, skips=skips, early=[0]))
    followed = {True: set(), False: set()}
    for thing in range(0, 200, 5):
        questions = asked(knowledge, play(knowledge, thing, table[thing]))
        followed[bool(table[thing, 0])] |= {*questions[questions.index(0) :]} & {*range(1, 7)}
    assert not followed[yes] and followed[not yes]


def test_after_probably_a_game_on_the_pack_weighs_both_sides_and_not_only_the_trees_branch():
    pack = pack_of(world(200, 30))
    knowledge, tree = knowledge_of(pack), pack.tree
    questions = tree.question.copy()
    questions[tree.yes[0]] = useless = int(np.argmin(pack.model.base))
    knowledge.tree = replace(tree, question=questions)
    firm, soft = (Game.begin(knowledge).answered(knowledge, said) for said in (Answer.YES, Answer.PROBABLY))
    assert asked(knowledge, firm)[1] == useless != asked(knowledge, soft)[1]


def test_a_theme_answers_its_question_at_no_turns_cost_and_is_no_trap(scoped):
    table, pack = scoped
    knowledge = knowledge_of(pack)
    plain, themed = (
        [play(knowledge, n, table[n], theme) for n in range(30)] for theme in ("anything", "people")
    )
    assert all(game.won and 0 not in asked(knowledge, game) for game in themed)
    assert sum(len(game.turns) for game in themed) < sum(len(game.turns) for game in plain)
    lost = play(knowledge, 90, table[50] % 1.25, "people")
    knowledge.learn([lesson(knowledge, lost, "a newcomer", "Is it new?")])
    assert knowledge.beliefs(90)[0] == 1


def test_a_taught_question_takes_its_scope_from_its_game(scoped):
    table, pack = scoped
    knowledge = knowledge_of(pack)
    knowledge.learn([lesson(knowledge, play(knowledge, 90, table[3]), "a newcomer", "Is it new?")])
    scopes = knowledge.model.scopes
    holding = scopes.holding(knowledge.model.columns(scopes.deciding).T)[:, scopes.index[24]]
    assert np.flatnonzero(holding).tolist() == [*range(30), 90]


def test_the_kind_that_a_yes_has_named_is_guessed_last_and_in_other_words():
    table = [[1, 0.5], [1, 1], [1, 0], *[[0, 0]] * 3]
    pack = pack_of(
        table,
        [9, 1, 1, 4, 4, 4],
        names=["a plant", "a rose", "a fern", "x", "y", "z"],
        questions=["Is it a plant?", "Is it red?"],
    )
    game = play(knowledge_of(pack), 0, [1, 0.5])
    assert game.won
    assert [turn.prompt for turn in game.turns if turn.is_guess][2:] == ["Is it just a plant?"]


@pytest.mark.parametrize("unknown", [0, 0.2])
@pytest.mark.parametrize("seed", range(5))
def test_a_lesson_is_guessed_in_its_teachers_next_game_even_among_popular_twins(seed, unknown):
    table = world(300, 60, seed)
    table[1:5] = table[0]
    pack = pack_of(table, [100] * 5 + [1] * 295)
    answers = [*np.where(np.random.default_rng(seed).random(60) < unknown, 0.5, table[0]), 1]
    knowledge = knowledge_of(pack)
    log = [lesson(knowledge, play(knowledge, 300, answers), "a newcomer", "Is it new?")]
    knowledge.learn(log)
    for later in knowledge, regrown(pack, log):
        assert play(later, 300, answers, player=1).won
        assert play(later, 0, [*table[0], 0], player=1).won


def test_a_lesson_sways_only_its_teachers_next_few_games():
    table = world(60, 30)
    knowledge = knowledge_of(pack_of(table, [50] * 60))
    knowledge.learn([lesson(knowledge, play(knowledge, 60, table[0]), "a newcomer", "Is it new?")])

    def is_swayed(player):
        return (
            Game.begin(knowledge, player=player).pending.sure > Game.begin(knowledge, player=99).pending.sure
        )

    assert is_swayed(1) and not is_swayed(2) and not is_swayed(None)
    for thing in range(1, 5):
        knowledge.learn([(1, game_about(knowledge, play(knowledge, thing, table[thing]), thing).change)])
    assert not is_swayed(1)


def test_a_lesson_from_a_game_that_never_reached_a_leaf_is_guessed_next_time():
    knowledge, answers = knowledge_of(pack_of(np.eye(30))), [0] * 30 + [1]
    lost = play(knowledge, 30, answers)
    assert len(lost.turns) == TURNS
    knowledge.learn([lesson(knowledge, lost, "a newcomer", "Is it new?")])
    assert play(knowledge, 30, answers, player=1).won


def test_one_users_fifty_lying_games_do_not_hide_a_thing():
    table, rng, log = world(200, 40), np.random.default_rng(0), []
    pack = pack_of(table)
    knowledge = knowledge_of(pack)
    for _ in range(50):
        log.append((1, game_about(knowledge, play(knowledge, 0, rng.integers(0, 2, 40)), 0).change))
        knowledge.learn(log[-1:])
    assert play(knowledge, 0, table[0]).won and play(regrown(pack, log), 0, table[0]).won


def test_keeping_going_finds_what_twenty_turns_could_not_but_is_no_win_in_the_score():
    knowledge = knowledge_of(pack_of(np.eye(26), range(126, 100, -1)))
    assert not play(knowledge, 24, np.eye(26)[24]).won
    game = play(knowledge, 24, np.eye(26)[24], keep_going=True)
    assert game.won and not game.won_in_time
    assert TURNS < len(game.turns) <= LONGER.turns


def test_close_looks_next_among_the_guesss_neighbours():
    table = world(100, 40)
    table[1, :34] = table[0, :34]
    knowledge = knowledge_of(pack_of(table, [10**6] + [1] * 99))
    guess = Game.begin(knowledge)
    while not guess.pending.is_guess:
        guess = guess.answered(knowledge, Answer.MAYBE)
    assert guess.answered(knowledge, Answer.NO, close=True).runners_up(knowledge, 1) == [1]


def test_the_runners_up_are_the_likeliest_things_that_were_not_guessed():
    table = world(100, 30)
    table[:6] = table[0]
    knowledge = knowledge_of(pack_of(table, [9, 8, 7, 6, 5, 4] + [1] * 94))
    assert play(knowledge, 100, table[0]).runners_up(knowledge, 3) == [3, 4, 5]
