"""What the answers so far say about the thing, and what is worth asking next."""

from math import prod

import numpy as np

from bot.entropy import Reals, binary_entropy
from bot.game.guessing.matrix import ChanceMatrix, Indices, Matrix
from bot.game.guessing.model import FIRM, AnswerModel
from bot.game.knowledge.cells import Bools, Floats
from bot.game.play.answers import Answer, Asked, Missed, Transcript

# Questions are chosen with each weight raised to this. Lower keeps outsiders in play, and takes more turns.
OPEN_MIND = 0.85
# How many things a question is weighed on. More is slower, and a little more exact.
CANDIDATES = 200
# How many favourites the last question is chosen for.
FINALISTS = 12
# How many of the best questions are tried before it takes them all to be settled. More is slower.
SHORTLIST = 20
# One answer rules out another if no thing gives both, though this many would by chance. Lower looks more
# attentive, and recovers from fewer wrong answers.
NO_COINCIDENCE = 6
# How often "probably" is right. It is more often than the share of a vote that it casts.
PROBABLY_RIGHT = 0.875
# How often a careful player hesitates when the true chance is even. Higher reads more into hesitation.
HESITATION = 0.65
# The model that a player hesitates by habit or not at all, rather than where the answer is doubtful.
HABIT = 0.3
# A thing is implausible when it explains the answers less than this share as well as a coin does.
PLAUSIBLE = 0.25
# Whoever teaches a thing tries it out. So while the answers agree with its lesson, the newest is this many
# times as likely as the most popular thing, and each one before it has this share of the next one's pull.
NEWCOMER_PULL = 1.5
NEWCOMER_FADE = 0.6

_LEANS = {1.0: 1, 0.75: 2 * PROBABLY_RIGHT - 1, 0.5: 0, 0.25: 1 - 2 * PROBABLY_RIGHT, 0.0: -1}


def worth(chances: ChanceMatrix, noise: ChanceMatrix, weights: Matrix) -> Floats:
    """The bits that each question tells about the thing: those in its answer, less those that are noise."""
    return np.asarray(binary_entropy(chances.summed(weights)) - noise.summed(weights), np.float32)


class Belief:
    """Each thing's share of the belief. What is left over is for something that is not known yet."""

    def __init__(self, model: AnswerModel, transcript: Transcript) -> None:
        self.model = model
        asked = [step for step in transcript if isinstance(step, Asked)]
        missed = [step for step in transcript if isinstance(step, Missed)]
        self.answers = {step.question: step.answer for step in asked if step.question is not None}
        self.missed = [step.thing for step in missed if step.thing is not None]

        # From here on, a row is an answer and a column is a thing.
        chances = model.columns(np.array([*self.answers], int))
        said = [answer.value for answer in self.answers.values()]
        hesitant = np.array([value % 1 > 0 for value in said], bool)[:, None]
        lean = np.array([_LEANS[value] for value in said], np.float32)[:, None]
        self._against_coin = against_coin = 2 * lean * chances + (1 - lean)
        self._fit = against_coin.prod(0).astype(float)
        prior = model.prior
        manner = _manner(chances, hesitant, prior > 0)
        # How well each thing fits, whether or not it has been guessed.
        self.weights = prior * self._fit * manner
        for thing, lesson in model.lessons.items():
            best = self.weights.argmax()
            pull = NEWCOMER_PULL * NEWCOMER_FADE ** np.count_nonzero(prior[thing + 1 :]) * prior.max()
            # On a question that its lesson left out, it gets the benefit of the doubt.
            fit = self._as_taught(lesson, np.maximum(against_coin[:, thing], against_coin[:, best]))
            self.weights[thing] = max(self.weights[thing], pull * fit * manner[best])
            self._fit[thing] = max(self._fit[thing], fit)
        shares = self.weights.copy()
        shares[self.missed] = 0
        self.shares = shares / (shares.sum() + 1)
        self.sure = float(self.shares.max(initial=0))

    def favourite(self) -> int | None:
        """The likeliest thing that the answers have not made implausible."""
        shares = self.shares * (self._fit > PLAUSIBLE)
        return int(shares.argmax()) if shares.any() else None

    def question(self, least: float, guesses: int = 0) -> int | None:
        """The question that tells most, if any tells `least` bits.

        If only `guesses` can follow it, it is the one that gives those guesses the best chance instead.
        """
        things, weights = _sample(self.shares**OPEN_MIND)
        chances = self.model.of(things)
        bits = worth(chances, chances.mapped(binary_entropy), weights)
        useful = self.model.askable & (bits * self.shares.sum() >= least)
        useful[[*self.answers]] = False
        if not useful.any():
            return None
        if guesses:
            top = np.argsort(-self.shares[things], kind="stable")[:FINALISTS]
            shares = (self.shares[things[top]] / self.sure).astype(np.float32)
            yes = shares[:, None] * chances.rows(top)[:, useful]
            wins = np.sort([yes, shares[:, None] - yes], 1)[:, -guesses:].sum((0, 1))
            # Bits only break ties.
            bits[useful] = wins + bits[useful] / 100
        ranked = np.flatnonzero(useful)[np.argsort(-bits[useful], kind="stable")[:SHORTLIST]]
        return next((question for question in ranked.tolist() if self._is_open(question)), None)

    def _is_open(self, question: int) -> bool:
        """Whether each answer so far leaves room for a yes and for a no, as far as is known.

        Asking anyway would check for a wrong answer, but looks as if the bot had not listened.
        """
        live = self.model.prior > 0
        chance = self.model.columns(np.array([question]))
        allowed = (self._against_coin > 2 * FIRM) & live
        for possible in (chance > FIRM) & live, (chance < 1 - FIRM) & live:
            share = np.count_nonzero(possible) / np.count_nonzero(live)
            expected = np.count_nonzero(allowed[~(allowed & possible).any(1)], 1) * share
            if np.any(expected >= NO_COINCIDENCE):
                return False
        return True

    def _as_taught(self, lesson: dict[int, bool], otherwise: Floats) -> float:
        """How well a newcomer fits if the player is its teacher, and so answers just as before."""
        return prod(
            2 * (lesson[question] == answer.leaning)
            if question in lesson and answer is not Answer.MAYBE
            else fit
            for (question, answer), fit in zip(self.answers.items(), otherwise.tolist(), strict=True)
        )


def _manner(chances: Floats, hesitant: Bools, live: Bools) -> Reals:
    """How well each thing explains where the player hesitated. The mean is 1."""
    pauses, rate = hesitant.sum(), hesitant.sum() / max(len(hesitant), 1)
    by_habit = HABIT * rate**pauses * (1 - rate) ** (len(hesitant) - pauses)
    doubt = 4 * HESITATION * chances * (1 - chances)
    manner: Reals = by_habit + abs(~hesitant - doubt).prod(0).astype(float)
    return manner * float(np.count_nonzero(live) / max(manner @ live, by_habit))


def _sample(weights: Reals) -> tuple[Indices, Floats]:
    """Every heavy thing, and evenly spaced light ones that stand for the rest."""
    least = weights.sum() / CANDIDATES
    things = np.flatnonzero(np.diff(np.floor(np.minimum(weights / least, 1).cumsum() + 0.5), prepend=0))
    kept = np.maximum(weights[things], least)
    return things, (kept / kept.sum()).astype(np.float32)
