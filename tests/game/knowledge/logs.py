"""Entries of a log, written by hand or by playing."""

import numpy as np

from bot.game.knowledge.changes import VOTE, Change, Edit
from bot.game.play.answers import Answer
from bot.game.play.lesson_dialogue import Draft, Lesson, TypedQuestion, TypedThing


def add(ref, name, subject="thing"):
    return Edit(subject, "add", ref, [name])


def edits(*made):
    return None, Change(made)


def says(player, thing, answers, *made, weight=1, corrects=False):
    """An entry with the shares of yes of one thing, by the refs of the questions."""
    votes = [(0, index, weight * share, weight * (1 - share)) for index, share in enumerate(answers.values())]
    change = Change(made, [thing], [*answers], np.array(votes, VOTE), len(votes) * corrects, capped=True)
    return player, change


def lesson(knowledge, game, name, question, player=1):
    """The entry that a lost game and its lesson make. The new thing says yes to the question."""
    dialogue = Lesson(knowledge, game)
    draft, _ = dialogue.advance(Draft(), TypedThing(name))
    _, contribution = dialogue.advance(draft, TypedQuestion(question, Answer.YES))
    return player, contribution.change
