"""What to do next in a game, and what to make of a lost one."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bot.game.guessing import tuning
from bot.game.guessing.belief import Belief
from bot.game.guessing.model import AnswerModel
from bot.game.guessing.next_question import next_question
from bot.game.play.answers import Answer, Missed, Transcript
from bot.game.tree.tree import NONE, QuestionTree

TURNS = 20
GUESSES = 3


@dataclass(frozen=True, slots=True)
class Ask:
    question: int
    # The belief in the favourite, from 0 to 1.
    sure: float


@dataclass(frozen=True, slots=True)
class Guess:
    thing: int
    sure: float


def next_move(model: AnswerModel, tree: QuestionTree, transcript: Transcript) -> Ask | Guess | None:
    """Follow the tree while the game does, then ask what tells most until a guess is due. None gives up."""
    turns = TURNS - len(transcript)
    guessed = sum(isinstance(step, Missed) for step in transcript)
    guesses = GUESSES - guessed
    belief = Belief(model, transcript)
    if turns <= 0 or guesses <= 0 or belief.sure == 0:
        return None
    question = _in_the_tree(tree, transcript)
    if turns > 1 and question != NONE and model.askable[question] and question not in belief.answers:
        return Ask(question, belief.sure)
    favourite = belief.favourite()
    if favourite is None or (turns > guesses and belief.posterior[favourite] < tuning.SURE_ENOUGH[guessed]):
        best = next_question(belief) if turns > 1 else None
        if best is not None:
            return Ask(best, belief.sure)
    return None if favourite is None else Guess(favourite, float(belief.posterior[favourite]))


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
    chance = model.of(things).columns(known).mean(1)
    apart = abs(chance - [bool(answers[asked].leaning) for asked in known])
    return int(known[apart.argmax()]) if apart.max() > 0.5 else None


def _in_the_tree(tree: QuestionTree, transcript: Transcript) -> int:
    """The tree's next question, or NONE at a leaf or if the transcript is not one of its paths."""
    node = 0
    for step in transcript:
        if isinstance(step, Missed) or step.question != tree.question[node] or step.answer.leaning is None:
            return NONE
        node = tree.branch(node, step.answer.leaning)
    return int(tree.question[node])
