"""Which thing is the player thinking of? Bayes' rule: posterior ∝ prior × likelihood."""

from collections.abc import Iterable, Mapping
from math import prod
from typing import NamedTuple

import numpy as np

from bot.entropy import Reals
from bot.game.guessing import tuning
from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Bools, Floats
from bot.game.play.answers import Answer, Missed, ThemeAnswer, Transcript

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
_UNKNOWN_PRIOR = 1


class RecentLesson(NamedTuple):
    """A thing that this player has just taught, whether they said yes to each question, and how long ago."""

    thing: int
    answers: Mapping[int, bool]
    age: int


def likelihoods(chances: Floats, answers: list[Answer]) -> Floats:
    """How likely each answer is for each thing, from its chance of yes. Both are (answers, things).

    It is relative to a coin: 2 if the thing always gives that answer, and 0 if it never does.
    """
    yes = np.array([_MEANS_YES[answer] for answer in answers], np.float32)[:, None]
    # That is 2 × (yes × chance + (1 − yes) × (1 − chance)), in two passes over the array.
    result: Floats = (4 * yes - 2) * chances
    result += 2 - 2 * yes
    return result


def hesitation(chances: Floats, answers: list[Answer], live: Bools) -> Reals:
    """(things,): how well each thing explains where the player hesitated, and where not. The mean is 1.

    A player either hesitates by habit, at their own rate whatever the thing, or does so on doubtful cells.
    """
    is_firm = np.array([answer.is_firm for answer in answers])
    by_habit = tuning.HABIT * np.where(is_firm, is_firm.mean(), 1 - is_firm.mean()).prod()
    # The chance of hesitating on each cell. A firm answer has that less 1, hence the `abs`.
    fits = 1 - chances
    fits *= chances
    fits *= 4 * tuning.HESITATION
    fits -= is_firm[:, None].astype(np.float32)
    either: Reals = by_habit + abs(fits.prod(0)).astype(float)
    return either * float(np.count_nonzero(live) / max(either @ live, by_habit))


class Belief:
    """What a transcript says about the thing. It is worked out afresh at every move."""

    def __init__(
        self,
        model: AnswerModel,
        transcript: Transcript,
        lessons: Iterable[RecentLesson] = (),
        *,
        wary: bool = False,
    ) -> None:
        self.model = model
        self._prior = model.wary_prior if wary else model.prior
        asked = [step for step in transcript if not isinstance(step, Missed)]
        self.answers = {step.question: step.answer for step in asked if step.question is not None}
        self.missed = [
            step.thing for step in transcript if isinstance(step, Missed) and step.thing is not None
        ]
        said = [*self.answers.values()]
        # Both are (answers, things).
        chances = model.columns(np.array([*self.answers], int))
        self.by_answer = likelihoods(chances, said)
        # These two are (things,). Answers are taken to be independent, so their likelihoods multiply.
        self.likelihood: Reals = self.by_answer.prod(0).astype(float)
        if given := sum(isinstance(step, ThemeAnswer) for step in transcript):
            self.likelihood *= self.by_answer[:given].prod(0) ** (tuning.THEME_ANSWERS - 1)
        for step in transcript:
            if isinstance(step, Missed) and step.close and step.thing is not None:
                self.likelihood *= self._closeness(step.thing)
        self.joint: Reals = self._prior * self.likelihood
        for lesson in lessons:
            self._favour(lesson)
        if not all(answer.is_firm for answer in said):
            self.joint *= hesitation(chances, said, model.prior > 0)
        # (things,). It sums to less than 1, and the rest is the belief in an unknown thing.
        self.posterior = self.joint.copy()
        if self.missed:
            self.posterior[self.missed] = 0
        self.posterior *= 1 / (self.posterior.sum() + _UNKNOWN_PRIOR)
        self.sure = float(self.posterior.max(initial=0))

    def favourite(self, but: Iterable[int] = ()) -> int | None:
        """The likeliest thing that the answers have not made implausible."""
        plausible = self.posterior * (self.likelihood > tuning.PLAUSIBLE)
        plausible[[*but]] = 0
        return int(plausible.argmax()) if plausible.any() else None

    def _closeness(self, guess: int) -> Reals:
        """(things,): the likelihood of "close". It grows with how many of the guess's yeses a thing has.

        A rare yes counts for more: two parrots are closer than two things that are merely both alive.
        """
        model = self.model
        [row] = model.of(np.array([guess])).columns(np.arange(len(model.base)))
        traits = np.flatnonzero(row > 1 - tuning.FIRM)
        likeness = -np.log(model.base[traits]) @ model.columns(traits) * (model.prior > 0)
        likeness[guess] = 0
        closeness: Reals = tuning.LEAST_CLOSE + (likeness / max(likeness.max(), 1e-6)) ** tuning.CLOSE_POWER
        return closeness

    def _favour(self, lesson: RecentLesson) -> None:
        """Allow that the player is trying out their lesson, and so answers exactly as they did in it."""
        thing = lesson.thing
        # On a question that the lesson left out, the thing is taken to fit as well as the favourite does.
        otherwise = self.by_answer[:, [thing, int(self.joint.argmax())]].max(1).tolist()
        likelihood = prod(
            2 * (lesson.answers[question] == answer.leaning)
            if question in lesson.answers and answer is not Answer.MAYBE
            else fit
            for (question, answer), fit in zip(self.answers.items(), otherwise, strict=True)
        )
        prior = tuning.RECENT_PRIOR * tuning.RECENT_FADE**lesson.age * self._prior.max()
        self.joint[thing] = max(self.joint[thing], prior * likelihood)
        self.likelihood[thing] = max(self.likelihood[thing], likelihood)
