"""Which question to ask: the one with the most information gain, given the belief."""

from collections.abc import Iterator
from itertools import compress, islice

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
    return next(_worth_a_turn(belief), None)


def last_question(belief: Belief, guesses: int) -> int | None:
    """Of the questions that tell most, the one after which so many guesses are likeliest to be right."""
    questions = np.fromiter(islice(_worth_a_turn(belief), tuning.LAST_QUESTIONS), np.intp)
    if not len(questions):
        return None
    count = min(tuning.LAST_CANDIDATES, len(belief.posterior))
    things = np.argpartition(belief.posterior, -count)[-count:]
    chances = belief.model.of(things).columns(questions)
    # (answers, things, questions): the chance that it is this thing, and that the player gives this answer.
    joint = np.stack([chances, 1 - chances]) * belief.posterior[things, None]
    return int(questions[np.sort(joint, 1)[:, -guesses:].sum((0, 1)).argmax()])


def placing_question(model: AnswerModel, transcript: Transcript) -> int | None:
    """The question for the teacher of a new thing: the one on which its likely neighbours differ most."""
    belief = Belief(model, transcript)
    return (
        next(_unsettled(belief, tuning.PLACING_TEMPERING, tuning.WORTH_A_TURN), None) if belief.sure else None
    )


def _worth_a_turn(belief: Belief) -> Iterator[int]:
    return _unsettled(belief, tuning.TEMPERING, tuning.WORTH_A_TURN / belief.posterior.sum())


def _unsettled(belief: Belief, tempering: float, least_bits: float) -> Iterator[int]:
    """The best few questions that tell at least so much and are not settled, best first."""
    things, weights = _sample(belief.posterior.astype(np.float32) ** tempering)
    # An answer that the later ones have shown to be a slip settles nothing.
    is_trusted = belief.by_answer[:, things] @ weights / 2 >= tuning.TRUSTED[bool(belief.missed)]
    trusted, settled = dict(compress(belief.answers.items(), is_trusted)), Settled(belief.model)
    shortlist = islice(_ranked(belief, things, weights, least_bits), tuning.SHORTLIST)
    return (question for question in shortlist if not settled.by(trusted, question))


def _ranked(belief: Belief, things: Indices, weights: Floats, least_bits: float) -> Iterator[int]:
    """The questions that are yet to be asked, by their score on this sample of things."""
    model, scopes = belief.model, belief.model.scopes
    chances = model.of(things)
    in_scope = weights @ scopes.holding(chances.columns(scopes.deciding))
    worth = scopes.worth(in_scope[None]) * model.askable
    worth[:, [*belief.answers]] = 0
    # A gain is a bit at most, so no score is above its question's worth. Most questions apply to few of the
    # likely things, and need scoring only once those that score well are used up.
    for least in (_LIKELY, least_bits) if least_bits < _LIKELY else (least_bits,):
        questions = np.flatnonzero(worth >= least)
        some = chances.only(questions)
        [score] = question_scores(some, some.mapped(binary_entropy), weights[None], worth[:, questions])
        ranked = np.argsort(-score, kind="stable")
        best = questions[ranked[score[ranked] >= least]]
        yield from best.tolist()
        worth[:, best] = 0


def _sample(weights: Reals) -> tuple[Indices, Floats]:
    """Systematic resampling: every heavy thing, and evenly spaced light ones that stand for the rest."""
    least = weights.sum() / tuning.SAMPLE
    ends = np.minimum(weights / least, 1).cumsum()
    things = ends.searchsorted(np.arange(0.5, ends[-1]))
    kept = np.maximum(weights[things], least)
    return things, (kept / kept.sum()).astype(np.float32)
