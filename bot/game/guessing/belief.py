"""Which thing is the player thinking of? Bayes' rule: posterior ∝ prior × likelihood."""

from math import prod

import numpy as np

from bot.entropy import Reals
from bot.game.guessing import tuning
from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Floats
from bot.game.play.answers import Answer, Asked, Missed, Transcript

# The chance that the true answer is yes, given what the player said.
_MEANS_YES = {
    Answer.YES: 1,
    Answer.PROBABLY: tuning.PROBABLY_RIGHT,
    Answer.MAYBE: 0.5,
    Answer.PROBABLY_NOT: 1 - tuning.PROBABLY_RIGHT,
    Answer.NO: 0,
}
# "Something that is not known yet" is one more hypothesis. It has the prior of the least popular thing, and
# answers like a coin, so its likelihood is always 1.
_UNKNOWN_THING = 1


def likelihoods(chances: Floats, answers: list[Answer]) -> Floats:
    """How likely each answer is for each thing, from its chance of yes. Both are (answers, things).

    It is relative to a coin: 2 if the thing always gives that answer, and 0 if it never does.
    """
    yes = np.array([_MEANS_YES[answer] for answer in answers], np.float32)[:, None]
    # That is 2 × (yes × chance + (1 − yes) × (1 − chance)), in two passes over the array.
    result: Floats = (4 * yes - 2) * chances + (2 - 2 * yes)
    if hesitant := [index for index, answer in enumerate(answers) if answer not in (Answer.YES, Answer.NO)]:
        # From 0 for a firm cell to 1 for an even one.
        doubt = 4 * chances[hesitant] * (1 - chances[hesitant])
        result[hesitant] *= tuning.HESITATION ** (doubt - doubt.mean(1, keepdims=True))
    return result


class Belief:
    """What a transcript says about the thing. It is worked out afresh at every move."""

    def __init__(self, model: AnswerModel, transcript: Transcript) -> None:
        self.model = model
        asked = [step for step in transcript if isinstance(step, Asked)]
        self.answers = {step.question: step.answer for step in asked if step.question is not None}
        self.missed = [
            step.thing for step in transcript if isinstance(step, Missed) and step.thing is not None
        ]
        # (answers, things)
        self.by_answer = likelihoods(model.columns(np.array([*self.answers], int)), [*self.answers.values()])
        # These two are (things,). Answers are taken to be independent, so their likelihoods multiply.
        self.likelihood: Reals = self.by_answer.prod(0).astype(float)
        self.joint: Reals = model.prior * self.likelihood
        self._favour_newcomers()
        # (things,). It sums to less than 1, and the rest is the belief in an unknown thing.
        self.posterior = self.joint.copy()
        self.posterior[self.missed] = 0
        self.posterior /= self.posterior.sum() + _UNKNOWN_THING
        self.sure = float(self.posterior.max(initial=0))

    def favourite(self) -> int | None:
        """The likeliest thing that the answers have not made implausible."""
        plausible = self.posterior * (self.likelihood > tuning.PLAUSIBLE)
        return int(plausible.argmax()) if plausible.any() else None

    def _favour_newcomers(self) -> None:
        """Allow that the player is trying out a thing just taught, and answers exactly as in its lesson."""
        prior = self.model.prior
        for thing, lesson in self.model.lessons.items():
            # On a question that the lesson left out, it is taken to fit as well as the favourite does.
            otherwise = self.by_answer[:, [thing, int(self.joint.argmax())]].max(1).tolist()
            likelihood = prod(
                2 * (lesson[question] == answer.leaning)
                if question in lesson and answer is not Answer.MAYBE
                else fit
                for (question, answer), fit in zip(self.answers.items(), otherwise, strict=True)
            )
            newer = np.count_nonzero(prior[thing + 1 :])
            raised = tuning.NEWCOMER_PRIOR * tuning.NEWCOMER_FADE**newer * prior.max()
            self.joint[thing] = max(self.joint[thing], raised * likelihood)
            self.likelihood[thing] = max(self.likelihood[thing], likelihood)
