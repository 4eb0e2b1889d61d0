import numpy as np

from bot.game.guessing import next_question
from bot.game.guessing.belief import Belief
from tests.game.starter import knowledge_of, play, the_real_pack, yes_or_no_answers
from tests.game.tables import fitted


def test_scoring_the_likely_questions_first_changes_no_move(monkeypatch):
    pack = the_real_pack()
    knowledge, rng = knowledge_of(pack), np.random.default_rng(0)
    things = rng.choice(len(pack.popularity), 15)
    players = [
        (thing, yes_or_no_answers(row, rng)) for thing, row in zip(things, pack.quarters(things), strict=True)
    ]
    games = [play(knowledge, *player) for player in players]
    monkeypatch.setattr(next_question, "_LIKELY", 0)
    assert [play(knowledge, *player) for player in players] == games


def test_the_last_question_serves_the_guesses_that_follow_it():
    """Question 0 halves the belief, but question 1 is the one that lets two guesses cover most of it."""
    table = [[1, 1]] * 2 + [[1, 0]] * 2 + [[0, 0]] * 40
    belief = Belief(fitted(table, 20, popularity=[50] * 4 + [1] * 40), [])
    assert (next_question.next_question(belief), next_question.last_question(belief, 2)) == (0, 1)
