"""The talk after a lost game: what was it, and what question tells it from each guess?"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.game.guessing import tuning
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play import rules
from bot.game.play.answers import Answer
from bot.game.play.game import Game
from bot.game.play.lesson_changes import Contribution, Difference, differences, game_about, lesson_about
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.text.fuzzy import similar_question, similar_thing
from bot.text.validate import checked_question, checked_thing

Stage = Literal["thing", "similar thing", "question", "similar question", "answer", "done"]


@dataclass(frozen=True)
class Draft:
    """A lesson so far. It keeps what was typed, so that a form can show it again."""

    stage: Stage = "thing"
    thing: str = ""
    question: str = ""
    answer: Answer | None = None
    # Why the last reply would not do.
    problem: str = ""
    suggestion: str = ""
    rival: str = ""
    # A moderator may rename either meanwhile. Only a thing that was known has a ref.
    rival_ref: str = ""
    thing_ref: str = ""
    # The refs of the bot's other wrong guesses, and how many questions this lesson has saved so far.
    more_rivals: tuple[str, ...] = ()
    saved: int = 0
    differences: tuple[Difference, ...] = ()
    # A question that seemed not to tell the two apart. The player may know better, and give it again.
    doubted: str = ""
    # Whether it waits for a moderator.
    held: bool = False

    @property
    def was_known(self) -> bool:
        return bool(self.thing_ref)


class TypedThing(NamedTuple):
    text: str


class TypedQuestion(NamedTuple):
    """With no text, the question is skipped. A form brings the answer along."""

    text: str
    answer: Answer | None = None


# A bool takes or declines a suggestion.
Reply = TypedThing | TypedQuestion | Answer | bool
Step = tuple[Draft, Contribution | None]


class Lesson:
    def __init__(self, knowledge: Knowledge, play: Game) -> None:
        self._knowledge = knowledge
        self._play = play

    def advance(self, draft: Draft, reply: Reply) -> Step:
        """The next draft, and what must be committed before it is shown. A late reply does nothing."""
        things = self._knowledge.things
        draft = replace(draft, problem="")
        if draft.was_known:
            if (thing := things.at(draft.thing_ref)) == NONE:
                raise Refusal(
                    "A moderator has removed that thing, so there is nothing more to teach about it."
                )
            draft = replace(draft, thing=things[thing].name)
        match draft.stage, reply:
            case "thing" | "similar thing", TypedThing(text):
                return self._typed_thing(text)
            case "question" | "similar question", TypedThing(text) if not draft.was_known:
                return self._typed_thing(text)
            case "similar thing", bool(agreed):
                return self._named(draft.suggestion if agreed else draft.thing)
            case "question" | "similar question", TypedQuestion(text, answer):
                return self._typed_question(replace(draft, question=text, answer=answer))
            case "similar question", bool(agreed):
                return self._worded(replace(draft, question=draft.suggestion if agreed else draft.question))
            case "answer", Answer() as answer:
                return self._worded(replace(draft, answer=answer))
        return draft, None

    def _typed_thing(self, text: str) -> Step:
        things = self._knowledge.things
        try:
            name = checked_thing(text)
        except Refusal as refusal:
            return Draft(thing=text, problem=str(refusal)), None
        # A known name may itself begin with what tidying takes off.
        name = text if things.find(text) != NONE else name
        if things.find(name) == NONE and (key := similar_thing(things.key(name), things.name_keys())):
            return Draft("similar thing", name, suggestion=things[things.keyed(key)].name), None
        return self._named(name)

    def _named(self, name: str) -> Step:
        knowledge, things, play = self._knowledge, self._knowledge.things, self._play
        thing = things.find(name)
        rival = rules.rival(knowledge.model, knowledge.tree, play.transcript(knowledge))
        draft = Draft("done", name)
        if rival is not None and rival != thing:
            draft = Draft("question", name, rival=things[rival].name, rival_ref=things.ref(rival))
            if thing == NONE or knowledge.weight(thing) < tuning.WELL_KNOWN:
                guesses = (turn.ref for turn in play.turns if turn.is_guess)
                others = tuple(ref for ref in guesses if things.at(ref) not in (NONE, thing, rival))
                draft = replace(draft, more_rivals=others)
        if thing == NONE:
            return (draft, None) if draft.rival else self._finished(draft)
        found = tuple(differences(knowledge, play, thing))
        draft = replace(draft, thing=things[thing].name, thing_ref=things.ref(thing), differences=found)
        return draft, game_about(knowledge, play, thing)

    def _typed_question(self, draft: Draft) -> Step:
        questions = self._knowledge.questions
        if not draft.question.strip():
            draft = replace(draft, question="", answer=None)
            return (replace(draft, stage="done"), None) if draft.was_known else self._finished(draft)
        if (known := questions.find(draft.question)) != NONE:
            return self._worded(replace(draft, question=questions[known].name))
        try:
            draft = replace(draft, question=checked_question(draft.question))
        except Refusal as refusal:
            return replace(draft, stage="question", problem=str(refusal)), None
        if key := similar_question(questions.key(draft.question), questions.name_keys()):
            suggestion = questions[questions.keyed(key)].name
            return replace(draft, stage="similar question", suggestion=suggestion), None
        return self._worded(draft)

    def _worded(self, draft: Draft) -> Step:
        knowledge = self._knowledge
        question, rival = knowledge.questions.find(draft.question), knowledge.things.at(draft.rival_ref)
        if draft.answer is Answer.MAYBE:
            problem = "I need a yes or a no for this one."
            return replace(draft, stage="answer", answer=None, problem=problem), None
        in_game = self._play.answers(knowledge).get(question)
        said = draft.answer or in_game
        if said and rival != NONE and draft.doubted != draft.question:
            beliefs = knowledge.beliefs(rival, 0 if in_game else tuning.WORTH_DEFENDING)
            if Answer.nearest(beliefs.get(question, 0.5)).leaning == said.leaning:
                same, other = ("yes", "no") if said.leaning else ("no", "yes")
                problem = (
                    f"That question is {same} for both {draft.thing} and {draft.rival}. "
                    f"Try another, or give it again if it is really {other} for {draft.rival}."
                )
                return replace(draft, stage="question", doubted=draft.question, problem=problem), None
        return self._finished(draft) if draft.answer else (replace(draft, stage="answer"), None)

    def _finished(self, draft: Draft) -> Step:
        things = self._knowledge.things
        rival = things.at(draft.rival_ref) if draft.rival_ref else NONE
        answer = draft.answer or Answer.MAYBE
        contribution = lesson_about(
            self._knowledge, self._play, draft.thing, rival, draft.question or None, answer
        )
        others = [ref for ref in draft.more_rivals if things.at(ref) != NONE]
        if not draft.question or not others:
            return replace(draft, stage="done"), contribution
        following = Draft(
            "question",
            draft.thing,
            thing_ref=contribution.thing_ref,
            rival=things[things.at(others[0])].name,
            rival_ref=others[0],
            more_rivals=tuple(others[1:]),
            saved=draft.saved + 1,
            differences=draft.differences,
        )
        return following, contribution
