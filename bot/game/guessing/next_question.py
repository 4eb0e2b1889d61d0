"""Which question to ask: the one with the most information gain, given the belief."""

import numpy as np

from bot.entropy import Reals, binary_entropy
from bot.game.guessing import tuning
from bot.game.guessing.belief import Belief
from bot.game.guessing.matrix import ChanceMatrix, Indices, Matrix
from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Floats
from bot.game.play.answers import Transcript


def question_scores(
    chances: ChanceMatrix, entropies: ChanceMatrix, weights: Matrix, in_scope: Floats
) -> Floats:
    """Each question's information gain, H(answer) − H(answer | thing), less for one that may not apply.

    The first term seeks an even split, and the second shuns questions on which people differ. `weights` are
    (beliefs, things). `in_scope`, the share of each belief in each question's scope, and the result are
    (beliefs, questions).
    """
    gain = binary_entropy(chances.summed(weights)) - entropies.summed(weights)
    return np.asarray(gain * in_scope**tuning.SCOPE_POWER, np.float32)


def next_question(belief: Belief) -> int | None:
    """The question that tells most, if any is worth a turn."""
    return _best(belief, belief.posterior**tuning.TEMPERING, tuning.WORTH_A_TURN / belief.posterior.sum())


def placing_question(model: AnswerModel, transcript: Transcript) -> int | None:
    """The question for the teacher of a new thing: the one on which its likely neighbours differ most."""
    belief = Belief(model, transcript)
    return (
        _best(belief, belief.posterior**tuning.PLACING_TEMPERING, tuning.WORTH_A_TURN)
        if belief.sure
        else None
    )


def _best(belief: Belief, weights: Reals, least_bits: float) -> int | None:
    model, scopes = belief.model, belief.model.scopes
    things, weights = _sample(weights)
    chances = model.of(things)
    in_scope = (weights @ scopes.holding(chances.columns(scopes.deciding)))[scopes.index]
    [score] = question_scores(chances, chances.mapped(binary_entropy), weights[None], in_scope)
    useful = model.askable & (score >= least_bits)
    useful[[*belief.answers]] = False
    for question, answer in belief.answers.items():
        if answer.leaning and scopes.group[question]:
            useful[scopes.group == scopes.group[question]] = False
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
