"""What a finished game adds to knowledge."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from bot.game.guessing import tuning
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.changes import PICKED, VOTE, Change, Edit, Split
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.answers import Answer
from bot.game.play.game import Game
from bot.game.play.rules import splitter
from bot.game.tree.tree import NONE


class Difference(NamedTuple):
    """A question on which the player and the bot's knowledge disagree."""

    question: str
    said: Answer
    most_say: Answer
    # How many players have said so. The rest of what is known is from the pack, an import or a moderator.
    others: int = 0

    @property
    def verdict(self) -> str:
        """What follows "You said no;"."""
        return f"{'most say' if self.others > 1 else 'I expected'} {self.most_say.word}"


class Contribution(NamedTuple):
    # A win or a loss adds answers to a known thing. Only a lesson brings new text.
    kind: Literal["win", "loss", "lesson"]
    thing_ref: str
    summary: str
    change: Change


def differences(knowledge: Knowledge, play: Game, thing: int) -> list[Difference]:
    beliefs, totals = knowledge.beliefs(thing), knowledge.totals_of([thing])

    def others(question: int, said: Answer) -> int:
        players = totals["no_players" if said.leaning else "yes_players"][totals["question"] == question]
        # A merge leaves several totals for one cell, and the same player may be in each.
        return int(players.max(initial=0))

    return [
        Difference(knowledge.questions[question].name, said, most_say, others(question, said))
        for question, said in play.answers(knowledge).items()
        if (most_say := Answer.nearest(beliefs.get(question, 0.5))).leaning == (not said.leaning)
    ]


def game_about(knowledge: Knowledge, play: Game, thing: int) -> Contribution:
    """The game's answers, for a thing that was known."""
    answers = play.answers(knowledge)
    ref, name = knowledge.things.ref(thing), knowledge.things[thing].name
    # Adding it again keeps the thing if the lesson that brought it is undone.
    edits = [Edit("thing", "add", ref, [name])]
    refs = [knowledge.questions.ref(question) for question in answers]
    votes = [_PICK, *_votes(0, dict(enumerate(answers.values())), knowledge.model.trust(thing, answers))]
    change = Change(edits, [ref], refs, np.array(votes, VOTE), capped=True)
    return Contribution("win" if play.won else "loss", ref, name, change)


def lesson_about(
    knowledge: Knowledge, play: Game, name: str, rival: int, question: str | None, answer: Answer
) -> Contribution:
    """A new thing with the game's answers, or a question that tells a thing from its rival, or both."""
    things, questions = knowledge.things, knowledge.questions
    thing, namesake = things.find(name), NONE
    if thing != NONE and things.key(things[thing].name) != things.key(name):
        # It is only another name of that thing, and the teacher has said that theirs is a different one.
        thing, namesake = NONE, thing
    ref = things.new_ref(name) if thing == NONE else things.ref(thing)
    edits = [*_freeing(things, namesake, name), Edit("thing", "add", ref, [name])]
    answers = play.answers(knowledge)
    if thing == NONE:
        # A thing that is taught in a theme belongs to it.
        answers = {step.question: step.answer for step in play.given(knowledge)} | answers
    weight = 1.0 if thing == NONE else knowledge.model.trust(thing, answers)
    refs = {asked: questions.ref(asked) for asked in answers}
    summary, taught = name, None
    if question:
        if (taught := questions.find(question)) == NONE:
            taught = len(questions)
            refs[taught] = questions.new_ref(question)
        else:
            refs[taught] = questions.ref(taught)
        answers[taught] = answer
        edits.append(Edit("question", "add", refs[taught], [question]))
        summary = _summary(name, question, answer)

    index = {asked: at for at, asked in enumerate(refs)}
    # A known thing got the game's answers when it was named.
    news = {index[asked]: said for asked, said in answers.items() if asked != taught}
    votes = [_PICK, *_votes(0, news, weight)] if thing == NONE else []
    thing_refs = [ref]
    if taught is not None:
        votes += _votes(0, {index[taught]: answer}, weight) * tuning.LESSON_VOTES
        if rival != NONE:
            thing_refs.append(things.ref(rival))
            votes += _votes(1, {index[taught]: answer.opposite}, weight) * tuning.LESSON_VOTES
    if namesake != NONE:
        # Namesakes never unites two things that one lesson names.
        thing_refs.append(things.ref(namesake))
    splits_on = splitter(knowledge.model, knowledge.tree, answers, None if rival == NONE else rival, taught)
    split = Split(
        ref,
        {refs[asked]: said.value for asked, said in answers.items()},
        None if splits_on is None else refs.get(splits_on),
    )
    change = Change(edits, thing_refs, [*refs.values()], np.array(votes, VOTE), capped=True, split=split)
    return Contribution("lesson", ref, summary, change)


def answer_about(knowledge: Knowledge, thing: int, question: int, answer: Answer) -> Contribution:
    """One more answer about a thing that has just been taught."""
    ref, asked = knowledge.things.ref(thing), knowledge.questions.ref(question)
    votes = np.array(_votes(0, {0: answer}, 1.0), VOTE)
    # The split moves nothing in the tree. It marks the answer as part of the teacher's recent lesson.
    change = Change((), [ref], [asked], votes, capped=True, split=Split(ref, {asked: answer.value}, None))
    summary = _summary(knowledge.things[thing].name, knowledge.questions[question].name, answer)
    return Contribution("loss", ref, summary, change)


def _summary(name: str, question: str, answer: Answer) -> str:
    return f"{name} — {question} {answer.word.capitalize()}"


def _freeing(things: Catalogue, holder: int, name: str) -> list[Edit]:
    """Edits that take one of its other names from a thing, so that a new thing can have it.

    A new thing takes a name from the pack's thing unaided, unless that has been edited. Renaming a thing
    to one of its other names drops that from the list, and renaming it back leaves the name free.
    """
    if holder == NONE or not things.is_edited(holder):
        return []
    return [Edit("thing", "rename", things.ref(holder), [each]) for each in (name, things[holder].name)]


_PICK = (0, PICKED, 1.0, 0.0)


def _votes(thing: int, answers: Mapping[int, Answer], weight: float) -> list[tuple[int, int, float, float]]:
    return [(thing, at, said.value * weight, (1 - said.value) * weight) for at, said in answers.items()]
