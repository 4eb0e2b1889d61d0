"""The talk after a lost game: what was it, what question tells it from each guess, and what is it like?"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.game.guessing import tuning
from bot.game.guessing.next_question import placing_question
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play import rules
from bot.game.play.answers import Answer, Asked, Missed
from bot.game.play.game import Game
from bot.game.play.lesson_changes import (
    Contribution,
    Difference,
    answer_about,
    differences,
    game_about,
    lesson_about,
)
from bot.game.play.name_matches import NameMatch, suggested_thing, written_alike
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.text.fuzzy import is_same_proper_name, similar_question
from bot.text.screening import has_link
from bot.text.validate import MAX_NAME, as_typed, checked_question, checked_thing, phrase

Stage = Literal["thing", "similar thing", "question", "similar question", "answer", "placing", "done"]
# The most questions asked to place a new thing. More makes it easier to guess, and tires its teacher.
PLACING_QUESTIONS = 10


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
    # The name of the suggested thing that the typed one resembles, if that is not its usual name.
    matched: str = ""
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
    # While placing: what the teacher has answered since the game, and how many were placing questions.
    told: tuple[tuple[str, Answer], ...] = ()
    placed: int = 0
    # The lesson's first entry in the log, of which its later ones are parts. It is looked up when needed.
    entry: int | None = None

    @property
    def was_known(self) -> bool:
        """Whether the thing is in the log, from before or from this lesson. Its name is then settled."""
        return bool(self.thing_ref)


class TypedThing(NamedTuple):
    text: str


class TypedQuestion(NamedTuple):
    """With no text, the question is skipped. A form brings the answer along."""

    text: str
    answer: Answer | None = None


# A bool takes or declines a suggestion. False also skips the placing questions.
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
                return self._retyped_thing(draft, text)
            case "similar thing", True:
                return self._typed_thing(draft.suggestion)
            case "similar thing", False:
                return self._new_thing(draft.thing)
            case "question" | "similar question", TypedQuestion(text, answer):
                return self._typed_question(replace(draft, question=text, answer=answer))
            case "similar question", bool(agreed):
                return self._worded(replace(draft, question=draft.suggestion if agreed else draft.question))
            case "answer", Answer() as answer:
                return self._worded(replace(draft, answer=answer))
            case "placing", Answer() as answer:
                return self._placed(draft, answer)
            case "placing", False:
                return self._about_next_guess(draft), None
        return draft, None

    def _typed_thing(self, text: str) -> Step:
        things = self._knowledge.things
        # A known name comes first, since it may itself look like an answer, or like what tidying takes off.
        match, name = written_alike(things, text), as_typed(text)
        if not match or match.name != things[match.at].name:
            try:
                name = checked_thing(text, is_proper=self._seems_proper())
            except Refusal as refusal:
                if not match:
                    return Draft(thing=text, problem=str(refusal)), None
            match = match or written_alike(things, name)
        if match and not self._knowledge.model.popularity[match.at]:
            return Draft(thing=text, problem="That one has been reported, and waits for a moderator."), None
        if match and match.name == things[match.at].name:
            return self._known_thing(match.at)
        if match := match or suggested_thing(self._knowledge, self._play, name):
            return self._suggesting(text, name, match), None
        return self._new_thing(name)

    def _seems_proper(self) -> bool:
        """Whether most guesses were proper names from the pack, so that the thing likely has one too."""
        things = self._knowledge.things
        guesses = [things.at(turn.ref) for turn in self._play.turns if turn.is_guess]
        proper = [at for at in guesses if 0 <= at < things.inherited and things[at].name[0].isupper()]
        return len(proper) > len(guesses) / 2

    def _suggesting(self, text: str, name: str, match: NameMatch) -> Draft:
        usual = self._knowledge.things[match.at].name
        if is_same_proper_name(name, match.name) and name != as_typed(text):
            # Part of a proper name is a proper name too: "Kendrick", and not "a kendrick".
            name = phrase(text, is_proper=True)
        return Draft(
            "similar thing", name, suggestion=usual, matched="" if match.name == usual else match.name
        )

    def _retyped_thing(self, draft: Draft, text: str) -> Step:
        """The same name with other capitals or another article is a mended wording, and is kept as typed."""
        key, name = self._knowledge.things.key, as_typed(text)
        if key(name) == key(draft.thing) and len(name) <= MAX_NAME and not has_link(name):
            return replace(draft, stage="question", thing=name), None
        return self._typed_thing(text)

    def _new_thing(self, name: str) -> Step:
        draft = self._with_rivals(Draft("question", name), NONE)
        return (draft, None) if draft.rival else self._finished(draft)

    def _known_thing(self, thing: int) -> Step:
        knowledge, things = self._knowledge, self._knowledge.things
        found = tuple(differences(knowledge, self._play, thing))
        draft = Draft("question", things[thing].name, thing_ref=things.ref(thing), differences=found)
        draft = self._with_rivals(draft, thing)
        return draft if draft.rival else replace(draft, stage="done"), game_about(
            knowledge, self._play, thing
        )

    def _with_rivals(self, draft: Draft, thing: int) -> Draft:
        knowledge, things, play = self._knowledge, self._knowledge.things, self._play
        rival = rules.rival(knowledge.model, knowledge.tree, play.transcript(knowledge))
        if rival is None or rival == thing:
            return draft
        draft = replace(draft, rival=things[rival].name, rival_ref=things.ref(rival))
        if thing != NONE and knowledge.weight(thing) >= tuning.WELL_KNOWN:
            return draft
        guesses = (turn.ref for turn in play.turns if turn.is_guess)
        return replace(
            draft, more_rivals=tuple(ref for ref in guesses if things.at(ref) not in (NONE, thing, rival))
        )

    def _typed_question(self, draft: Draft) -> Step:
        questions = self._knowledge.questions
        if not draft.question.strip():
            draft = replace(draft, question="", answer=None)
            return (replace(draft, stage="done"), None) if draft.was_known else self._finished(draft)
        if known := written_alike(questions, draft.question):
            return self._worded(replace(draft, question=questions[known.at].name))
        try:
            draft = replace(draft, question=checked_question(draft.question))
        except Refusal as refusal:
            return replace(draft, stage="question", problem=str(refusal)), None
        key = similar_question(questions.key(draft.question), questions.name_keys())
        if key and self._knowledge.model.askable[questions.keyed(key)]:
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
        following = Draft(
            "placing",
            draft.thing,
            thing_ref=contribution.thing_ref,
            # Someone who skipped one question is not asked to write another.
            more_rivals=draft.more_rivals if draft.question else (),
            saved=draft.saved + 1,
            differences=draft.differences,
            told=((draft.question, answer),) if draft.question else (),
            entry=draft.entry,
        )
        return self._about_next_guess(following) if draft.was_known else self._placing(
            following
        ), contribution

    def _placed(self, draft: Draft, answer: Answer) -> Step:
        knowledge = self._knowledge
        thing, question = knowledge.things.at(draft.thing_ref), knowledge.questions.find(draft.question)
        draft = replace(draft, told=(*draft.told, (draft.question, answer)), placed=draft.placed + 1)
        tells_nothing = answer is Answer.MAYBE or question == NONE
        return self._placing(draft), None if tells_nothing else answer_about(
            knowledge, thing, question, answer
        )

    def _placing(self, draft: Draft) -> Draft:
        knowledge, questions = self._knowledge, self._knowledge.questions
        steps = [step for step in self._play.transcript(knowledge) if not isinstance(step, Missed)]
        steps += [Asked(asked, said) for text, said in draft.told if (asked := questions.find(text)) != NONE]
        # The new thing is ruled out, since it fits its own answers so well that it would hide its neighbours.
        itself = [Missed(thing)] if (thing := knowledge.things.at(draft.thing_ref)) != NONE else []
        question = placing_question(knowledge.model, [*steps, *itself])
        if question is None or draft.placed >= PLACING_QUESTIONS:
            return self._about_next_guess(draft)
        return replace(draft, question=questions[question].name)

    def _about_next_guess(self, draft: Draft) -> Draft:
        things = self._knowledge.things
        draft = replace(draft, question="", told=())
        if not (others := [ref for ref in draft.more_rivals if things.at(ref) != NONE]):
            return replace(draft, stage="done")
        rival = things[things.at(others[0])].name
        return replace(
            draft, stage="question", rival=rival, rival_ref=others[0], more_rivals=tuple(others[1:])
        )
