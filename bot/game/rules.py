"""What to do next in a game, and what to make of a lost one."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bot.game.answers import Answer, Asked, Missed, Transcript
from bot.game.belief import worth
from bot.game.cells import Floats
from bot.game.odds import Odds
from bot.game.tree import NONE, Tree

TURNS = 20
GUESSES = 3


@dataclass(frozen=True, slots=True)
class Ask:
    question: int
    sure: float


@dataclass(frozen=True, slots=True)
class Guess:
    thing: int
    sure: float


@dataclass(frozen=True, slots=True)
class GiveUp:
    pass


def _weights(odds: Odds, transcript: Transcript) -> Floats:
    weights = odds.popularity.astype(np.float32)
    for step in transcript:
        if isinstance(step, Asked) and step.question is not None:
            chance = odds.chances(step.question)
            weights *= step.answer.value * chance + (1 - step.answer.value) * (1 - chance)
    return weights


def next_move(odds: Odds, tree: Tree, transcript: Transcript) -> Ask | Guess | GiveUp:
    weights = _weights(odds, transcript)
    top = weights.max(initial=0)
    missed = [step.thing for step in transcript if isinstance(step, Missed)]
    weights[[thing for thing in missed if thing is not None]] = 0
    if len(transcript) >= TURNS or len(missed) >= GUESSES or weights.max(initial=0) <= 0:
        return GiveUp()
    favourite = int(weights.argmax())
    sure = float(weights[favourite] / weights.sum())
    if len(transcript) < TURNS - 1:
        node = 0
        for step in transcript:
            if (
                isinstance(step, Missed)
                or step.question != tree.question[node]
                or step.answer.leaning is None
            ):
                break
            node = tree.branch(node, step.answer.leaning)
        else:
            if tree.question[node] != NONE and odds.askable[tree.question[node]]:
                return Ask(int(tree.question[node]), sure)
        if sure < 0.5:
            things = np.flatnonzero(weights).astype(np.int32)
            gains = worth(odds, things, weights[things])
            gains[[s.question for s in transcript if isinstance(s, Asked) and s.question is not None]] = -1
            if gains.max(initial=0) > 0.01:
                return Ask(int(gains.argmax()), sure)
    return (
        Guess(favourite, sure)
        if weights[favourite] > top * (0.3 if len(weights) < 5 else 0.001)
        else GiveUp()
    )


def rival(odds: Odds, tree: Tree, transcript: Transcript) -> int | None:
    weights = _weights(odds, transcript)
    return int(weights.argmax()) if weights.any() else None


def splitter(
    odds: Odds, tree: Tree, answers: Mapping[int, Answer], rival: int | None, question: int | None
) -> int | None:
    return question
