import numpy as np

from bot.game.guessing import next_question
from tests.game.starter import knowledge_of, play, the_real_pack, yes_or_no_answers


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
