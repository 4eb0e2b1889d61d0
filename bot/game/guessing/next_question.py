"""Which question to ask: the one with the most information gain, given the belief."""

import numpy as np

from bot.entropy import Reals, binary_entropy
from bot.game.guessing import tuning
from bot.game.guessing.belief import Belief
from bot.game.guessing.matrix import ChanceMatrix, Indices, Matrix
from bot.game.knowledge.cells import Floats


def information_gain(chances: ChanceMatrix, entropies: ChanceMatrix, weights: Matrix) -> Floats:
    """The bits that each question tells about the thing: H(answer) − H(answer | thing).

    The first term seeks an even split, and the second shuns questions on which people differ. With weights
    of shape (things,) the result is (questions,); with (nodes, things) it is (nodes, questions).
    """
    return np.asarray(binary_entropy(chances.summed(weights)) - entropies.summed(weights), np.float32)


def next_question(belief: Belief) -> int | None:
    """The question that tells most, if any is worth a turn."""
    things, weights = _sample(belief.posterior**tuning.TEMPERING)
    chances = belief.model.of(things)
    score = information_gain(chances, chances.mapped(binary_entropy), weights)
    useful = belief.model.askable & (score * belief.posterior.sum() >= tuning.WORTH_A_TURN)
    useful[[*belief.answers]] = False
    ranked = np.flatnonzero(useful)[np.argsort(-score[useful], kind="stable")[: tuning.SHORTLIST]]
    return next((question for question in ranked.tolist() if not _is_settled(belief, question)), None)


def _is_settled(belief: Belief, question: int) -> bool:
    """Whether some earlier answer rules out a yes, or a no: nothing that is not alive has fur.

    Asking anyway would check for a wrong answer, but looks as if the bot had not listened.
    """
    live = belief.model.prior > 0
    chance = belief.model.columns(np.array([question]))
    # (answers, things): the things that each earlier answer leaves possible.
    allowed = (belief.by_answer > 2 * tuning.FIRM) & live
    for possible in (chance > tuning.FIRM) & live, (chance < 1 - tuning.FIRM) & live:
        share = np.count_nonzero(possible) / np.count_nonzero(live)
        by_chance = np.count_nonzero(allowed[~(allowed & possible).any(1)], 1) * share
        if np.any(by_chance >= tuning.NO_COINCIDENCE):
            return True
    return False


def _sample(weights: Reals) -> tuple[Indices, Floats]:
    """Systematic resampling: every heavy thing, and evenly spaced light ones that stand for the rest."""
    least = weights.sum() / tuning.SAMPLE
    things = np.flatnonzero(np.diff(np.floor(np.minimum(weights / least, 1).cumsum() + 0.5), prepend=0))
    kept = np.maximum(weights[things], least)
    return things, (kept / kept.sum()).astype(np.float32)
