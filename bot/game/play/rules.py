"""What to do next in a game, and what to make of a lost one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.game.guessing import tuning
from bot.game.guessing.belief import Belief, RecentLesson
from bot.game.guessing.model import AnswerModel
from bot.game.guessing.next_question import last_question, next_question
from bot.game.play.answers import Answer, Asked, Missed, ThemeAnswer, Transcript
from bot.game.tree.tree import NONE, QuestionTree

TURNS = 20
GUESSES = 3


class Limits(NamedTuple):
    turns: int
    guesses: int


# The player has won once USUAL is used up, and may then let the bot go on to LONGER.
USUAL = Limits(TURNS, GUESSES)
LONGER = Limits(30, 5)


@dataclass(frozen=True, slots=True)
class Ask:
    question: int
    # The belief in the favourite, from 0 to 1.
    sure: float


@dataclass(frozen=True, slots=True)
class Guess:
    thing: int
    sure: float


def next_move(
    model: AnswerModel,
    tree: QuestionTree,
    transcript: Transcript,
    lessons: Sequence[RecentLesson] = (),
    kinds: Iterable[int] = (),
    limits: Limits = USUAL,
) -> Ask | Guess | None:
    """Follow the tree while the game does, then ask what tells most until a guess is due. None gives up.

    `kinds` are the things, such as "a plant", that the player has already said it is a kind of. Guessing one
    sounds as if the bot had not listened, so it is kept for the last guess.
    """
    turns = limits.turns - sum(not isinstance(step, ThemeAnswer) for step in transcript)
    guessed = sum(isinstance(step, Missed) for step in transcript)
    guesses = limits.guesses - guessed
    belief = Belief(model, transcript, lessons)
    if turns <= 0 or guesses <= 0 or belief.sure == 0:
        return None
    question, must_guess = _in_the_tree(tree, transcript), turns <= guesses
    if model.starter and not all(answer.is_firm for answer in belief.answers.values()):
        # The tree takes "probably" for a yes, but the pack knows enough to look on both sides.
        question = NONE
    if not must_guess and question != NONE and model.askable[question] and question not in belief.answers:
        return Ask(question, belief.sure)
    put_off = [*kinds] if min(turns, guesses) > 1 else []
    guess = _best_guess(belief, put_off)
    if guess and not guessed and model.starter and guess.thing >= len(model.starter.things):
        # One member's lesson must not be the next player's first guess in place of a well-known thing.
        guess = _best_guess(Belief(model, transcript, lessons, wary=True), put_off)
    if guess and (must_guess or guess.sure >= tuning.SURE_ENOUGH[guessed]):
        return guess
    if turns > 1:
        best = last_question(belief, guesses) if turns == guesses + 1 else next_question(belief)
        if best is not None:
            return Ask(best, belief.sure)
    return guess or _best_guess(belief)


def rival(model: AnswerModel, tree: QuestionTree, transcript: Transcript) -> int | None:
    """The thing that a lesson's question should tell the player's from: the guess at the leaf, if any."""
    belief = Belief(model, transcript)
    guesses = [thing for thing in belief.missed if model.popularity[thing] > 0]
    at_leaf = np.intersect1d(tree.things_at(tree.reached(belief.answers)[0]), guesses).tolist()
    candidates = at_leaf or guesses or np.flatnonzero(model.popularity > 0).tolist()
    return int(candidates[belief.joint[candidates].argmax()]) if candidates else None


def splitter(
    model: AnswerModel,
    tree: QuestionTree,
    answers: Mapping[int, Answer],
    rival: int | None,
    question: int | None,
) -> int | None:
    """The question on which a lesson splits the leaf that its answers reach, if any tells them apart."""
    node, passed = tree.reached(answers)
    things = tree.things_at(node)
    usable = [asked for asked, said in answers.items() if said.leaning is not None and asked not in passed]
    if question in usable and rival is not None and rival in things:
        return question
    known = np.array([asked for asked in usable if asked < len(model.askable) and model.askable[asked]], int)
    if not len(things) or not len(known):
        return None
    chance = model.of(things).columns(known).mean(0)
    apart = abs(chance - [bool(answers[asked].leaning) for asked in known])
    return int(known[apart.argmax()]) if apart.max() > 0.5 else None


def _best_guess(belief: Belief, but: Iterable[int] = ()) -> Guess | None:
    favourite = belief.favourite(but)
    return None if favourite is None else Guess(favourite, float(belief.posterior[favourite]))


def _in_the_tree(tree: QuestionTree, transcript: Transcript) -> int:
    """The tree's next question, or NONE at a leaf or if the transcript is not one of its paths."""
    node = 0
    for step in transcript:
        if not isinstance(step, Asked) or step.question != tree.question[node] or step.answer.leaning is None:
            return NONE
        node = tree.branch(node, step.answer.leaning)
    return int(tree.question[node])
