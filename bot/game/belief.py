"""What the answers so far say about the thing, and what is worth asking next."""

import numpy as np

from bot.entropy import binary_entropy
from bot.game.answers import Asked, Missed, Transcript
from bot.game.cells import Bools, Floats
from bot.game.chances import Chances, Matrix, Places
from bot.game.odds import Odds

# Questions are chosen with each weight raised to this. Lower keeps outsiders in play, and takes more turns.
OPEN_MIND = 0.85
# How many things a question is weighed on. More is slower, and a little more exact.
CANDIDATES = 200
# How many favourites the last question is chosen for.
FINALISTS = 12
# A thing is implausible when it explains the answers less than this share as well as a coin does.
PLAUSIBLE = 0.25
# Whoever teaches a thing tries it out. So while the answers agree with its lesson, the newest is this many
# times as likely as the most popular thing, and each one before it this share of that.
NEWCOMER_PULL = 1.5
NEWCOMER_FADE = 0.6


def worth(chances: Chances, noise: Chances, weights: Matrix) -> Floats:
    """The bits that each question tells about the thing: those in its answer, less those that are noise."""
    return np.asarray(binary_entropy(chances.summed(weights)) - noise.summed(weights), np.float32)


class Belief:
    """Each thing's share of the belief. What is left over is for something that is not known yet."""

    def __init__(self, odds: Odds, transcript: Transcript) -> None:
        self.odds = odds
        self.answers = {
            step.question: step.answer
            for step in transcript
            if isinstance(step, Asked) and step.question is not None
        }
        self.missed = [
            step.thing for step in transcript if isinstance(step, Missed) and step.thing is not None
        ]
        self._questions = np.array([*self.answers], int)
        self._said = np.array([answer.value for answer in self.answers.values()], np.float32)
        self._chances = odds.columns(self._questions)
        # An answer is a vote shared between yes and no, so a hesitant one points to a doubtful cell.
        logs = self._said @ np.log(self._chances) + (1 - self._said) @ np.log(1 - self._chances)
        # How well each thing fits, guessed or not.
        self.weights = odds.popularity * np.exp(logs, dtype=float)
        self._favour_newcomers()
        shares = self.weights.copy()
        shares[self.missed] = 0
        self.shares = shares / (shares.sum() + 0.5 ** len(self.answers))
        self.sure = float(self.shares.max(initial=0))

    def favourite(self) -> int | None:
        """The likeliest thing that the answers have not made implausible."""
        said = self._said[:, None]
        against_coin = (2 * (said * self._chances + (1 - said) * (1 - self._chances))).prod(0)
        shares = self.shares * (against_coin > PLAUSIBLE)
        return int(shares.argmax()) if shares.any() else None

    def question(self, least: float, guesses: int = 0) -> int | None:
        """The question that tells most, if that is `least` bits or more.

        If only `guesses` can follow it, it is the one that gives those guesses the best chance instead.
        """
        things, weights = _sample(self.shares**OPEN_MIND)
        chances = self.odds.of(things)
        bits = worth(chances, chances.mapped(binary_entropy), weights)
        useful: Bools = self.odds.askable & (bits >= least)
        useful[self._questions] = False
        if not useful.any():
            return None
        if guesses:
            top = np.argsort(-self.shares[things], kind="stable")[:FINALISTS]
            shares = self.shares[things[top], None]
            yes = shares * self.odds.of(things[top]).summed(np.eye(len(top)))
            bits = bits / 100 + np.sort([yes, shares - yes], 1)[:, -guesses:].sum((0, 1))
        return int(np.where(useful, bits, -1).argmax())

    def _favour_newcomers(self) -> None:
        odds, cells = self.odds, self.odds.newcomers
        lessons: dict[int, dict[int, float]] = {}
        for thing, question, share in zip(
            cells.thing.tolist(), cells.question.tolist(), cells.share, strict=True
        ):
            lessons.setdefault(thing, {})[question] = share
        for thing, lesson in lessons.items():
            pull = NEWCOMER_PULL * NEWCOMER_FADE ** (len(odds.popularity) - 1 - thing) * odds.popularity.max()
            for (question, answer), chance in zip(self.answers.items(), self._chances[:, thing], strict=True):
                if answer.leaning is None:
                    pull *= 0.5
                elif question not in lesson:
                    pull *= chance if answer.leaning else 1 - chance
                elif (lesson[question] > 0.5) != answer.leaning:
                    pull = 0
            if odds.popularity[thing] > 0:
                self.weights[thing] = max(self.weights[thing], pull)


def _sample(weights: Floats) -> tuple[Places, Floats]:
    """Every heavy thing, and evenly spaced light ones that stand for the rest."""
    least = weights.sum() / CANDIDATES
    things = np.flatnonzero(np.diff(np.floor(np.minimum(weights / least, 1).cumsum() + 0.5), prepend=0))
    kept = np.maximum(weights[things], least)
    return things, (kept / kept.sum()).astype(np.float32)
