"""Which question to ask: the one with the most information gain, given the belief."""

import numpy as np

from bot.entropy import Reals, binary_entropy
from bot.game.guessing import tuning
from bot.game.guessing.belief import Belief
from bot.game.guessing.matrix import ChanceMatrix, Indices, Matrix
from bot.game.guessing.model import AnswerModel
from bot.game.guessing.settled import Settled
from bot.game.knowledge.cells import Floats
from bot.game.play.answers import Transcript

# Questions that apply to at least this share of the belief are scored first. It changes only the speed.
_LIKELY = 0.4


def question_scores(chances: ChanceMatrix, entropies: ChanceMatrix, weights: Matrix, worth: Floats) -> Floats:
    """Each question's information gain, H(answer) − H(answer | thing), times the chance that it applies.

    The first term seeks an even split, and the second shuns questions on which people differ. `weights` are
    (beliefs, things). `worth`, from `Scopes.worth`, and the result are (beliefs, questions).
    """
    gain = binary_entropy(chances.summed(weights)) - entropies.summed(weights)
    return np.asarray(gain * worth, np.float32)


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
    in_scope = weights @ scopes.holding(chances.columns(scopes.deciding))
    worth = scopes.worth(in_scope[None]) * model.askable
    worth[:, [*belief.answers]] = 0
    # An answer that the later ones have shown to be a slip settles nothing. A coin's likelihood is 1.
    fits = belief.by_answer[:, things] @ weights
    trusted = {
        asked: said for (asked, said), fit in zip(belief.answers.items(), fits, strict=True) if fit >= 1
    }
    settled = Settled(model)
    settled.note(belief.answers, belief.chances)
    # A gain is a bit at most, so no score is above its question's worth. Most questions apply to few of the
    # likely things, and need scoring only if none of the others scores well.
    for least in (_LIKELY, least_bits) if least_bits < _LIKELY else (least_bits,):
        questions = np.flatnonzero(worth >= least)
        some = chances.only(questions)
        [score] = question_scores(some, some.mapped(binary_entropy), weights[None], worth[:, questions])
        ranked = np.argsort(-score, kind="stable")[: tuning.SHORTLIST]
        for question in questions[ranked[score[ranked] >= least]].tolist():
            if not settled.by(trusted, question):
                return int(question)
    return None


def _sample(weights: Reals) -> tuple[Indices, Floats]:
    """Systematic resampling: every heavy thing, and evenly spaced light ones that stand for the rest."""
    least = weights.sum() / tuning.SAMPLE
    ends = np.minimum(weights / least, 1).cumsum()
    things = ends.searchsorted(np.arange(0.5, ends[-1]))
    kept = np.maximum(weights[things], least)
    return things, (kept / kept.sum()).astype(np.float32)
