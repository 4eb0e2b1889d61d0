"""The real starter pack, and a player for it who errs as people do."""

from functools import cache

import numpy as np
from scipy import sparse

from bot.formats.knowledge.starter.source import read_starter
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import Pack
from bot.game.play.answers import Answer
from bot.game.play.game import ANYTHING, Game

# How often people said yes where the pack says no, probably not, maybe, probably and yes. A question that
# does not apply counts as no. docs/benchmarks.md has the method.
SAYS_YES = np.array([0.07, 0.36, 0.57, 0.79, 0.96, 0.07])


@cache
def the_real_pack():
    return Pack(read_starter())


def knowledge_of(pack, log=()):
    """Without a log, it plays the pack's own tree."""
    knowledge = Knowledge(pack, log)
    knowledge.tree = pack.tree
    return knowledge


def yes_or_no_answers(quarters, rng):
    """What one yes-or-no player would say to each question about a thing with this row."""
    return (rng.random(len(quarters)) < SAYS_YES[quarters]).astype(float)


def own_answers(quarters):
    return quarters % 5 / 4


def play(knowledge, thing, answers, theme=ANYTHING, *, keep_going=False, player=None):
    """The finished game. `answers` has a share of yes for each question; later questions get "don't know"."""
    game = Game.begin(knowledge, theme, player)
    while True:
        while turn := game.pending:
            if turn.is_guess:
                share = float(knowledge.things.at(turn.ref) == thing)
            else:
                question = knowledge.questions.at(turn.ref)
                share = answers[question] if question < len(answers) else 0.5
            game = game.answered(knowledge, Answer(share))
        if game.won or game.is_extended or not keep_going:
            return game
        game = game.kept_going(knowledge)


def told(game):
    return " ".join(f"{turn.prompt} {turn.answer.word.capitalize()}." for turn in game.turns)


def too_alike(quarters):
    """The pairs whose answers to every question are within a half of each other."""
    answers = quarters % 5
    high = sparse.csr_array(np.hstack([answers >= 3, answers == 4]), dtype=np.float32)
    low = np.hstack([answers == 0, answers == 1]).T.astype(np.float32, order="C")
    is_clear = high @ low > 0
    return np.argwhere(np.triu(~(is_clear | is_clear.T), 1))
