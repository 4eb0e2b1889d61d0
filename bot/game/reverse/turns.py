"""What a player's action does to a reverse game, in Discord and the terminal alike."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from bot.game.knowledge.changes import VOTE, Change
from bot.game.knowledge.knowledge import Knowledge
from bot.game.reverse import guesses
from bot.game.reverse.clues import Clues
from bot.game.reverse.game import HINTS, Move, ReverseGame
from bot.game.reverse.meanings import Meaning, Verdict
from bot.game.reverse.question_list import QuestionList
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.text.keys import thing_key
from bot.text.validate import MAX_QUESTION

OFFERS = 5


class Action(NamedTuple):
    """To ask or guess, `text` is as typed. To pick, it is a meaning's key."""

    kind: Literal["ask", "pick", "guess", "hint"]
    text: str = ""


class Offer(NamedTuple):
    label: str
    action: Action

    @classmethod
    def of(cls, meaning: Meaning, game: ReverseGame) -> "Offer":
        return cls(game.worded(meaning), Action("pick", meaning.key))


class Outcome(NamedTuple):
    game: ReverseGame
    # None if the words were not understood.
    move: Move | None = None
    # Whether the move was made earlier, so that the game has not changed.
    is_repeat: bool = False
    # What words that were not understood could have meant.
    offers: Sequence[Offer] = ()


class ShownRef(NamedTuple):
    """A thing or a question that a board has named."""

    is_guess: bool
    ref: str


class Referee:
    def __init__(self, knowledge: Knowledge, questions: QuestionList, clues: Clues) -> None:
        self._knowledge = knowledge
        self._questions = questions
        self._clues = clues

    def take(self, game: ReverseGame, action: Action) -> Outcome:
        if len(action.text) > MAX_QUESTION:
            raise Refusal(f"That is too long: the most is {MAX_QUESTION} characters.")
        match action.kind:
            case "ask":
                return self._ask(game, action.text)
            case "guess":
                return self._guess(game, action.text)
            case "pick":
                if not (meaning := self._questions.get(action.text)):
                    raise Refusal("I no longer have that question. Please ask another.")
                return _made(game, game.question(meaning))
            case "hint":
                if game.hints >= HINTS:
                    raise Refusal(f"You have had all {HINTS} hints.")
                return _made(game, self._clues.hint(game, self._questions))

    def suggestions(self, game: ReverseGame, count: int) -> list[Offer]:
        if game.is_over or game.must_guess:
            return []
        return [Offer.of(each, game) for each in self._clues.suggestions(game, self._questions, count)]

    def shown(self, game: ReverseGame) -> list[ShownRef]:
        meanings = filter(
            None, (self._questions.get(move.key) for move in game.moves if move.kind != "guess")
        )
        refs = (self._knowledge.questions.ref(index) for meaning in meanings for index in meaning.questions)
        guessed = (ShownRef(True, move.key) for move in game.moves if move.kind == "guess")
        return [*(ShownRef(False, ref) for ref in refs), *guessed]

    def disputable(self, game: ReverseGame) -> list[int]:
        """The positions of the moves on whose answers a player can vote."""
        return [at for at, move in enumerate(game.moves) if not move.is_free and self._question(game, move)]

    def vote(self, game: ReverseGame, position: int, verdict: Verdict) -> Change:
        """One player's answer to a question of this game, for the log."""
        if not (found := self._question(game, game.moves[position])):
            raise Refusal("I no longer have that thing or that question, so there is nothing to correct.")
        question, is_opposite = found
        yes = abs(is_opposite - verdict / Verdict.YES)
        votes = np.array([(0, 0, yes, 1 - yes)], VOTE)
        return Change((), [game.secret.ref], [self._knowledge.questions.ref(question)], votes, capped=True)

    def _ask(self, game: ReverseGame, text: str) -> Outcome:
        things, questions = self._knowledge.things, self._clues.in_context(game, self._questions)
        meaning, named = questions.understood(text), guesses.named_thing(things, text)
        # "Is it a bird?" is a question, unless that is the very thing. "Is it cold?" is seldom about a cold.
        is_the_thing = meaning and named == things.at(game.secret.ref) != NONE
        is_only_a_name = named != NONE and not questions.has_wording(text)
        if is_the_thing or is_only_a_name or (game.must_guess and (named != NONE or not meaning)):
            return self._guess(game, text)
        if meaning:
            return _made(game, game.question(meaning))
        offers = [Offer.of(each, game) for each in questions.nearest(text, OFFERS)]
        thing = guesses.misspelt_thing(things, text) if named == NONE else named
        if thing != NONE and self._knowledge.model.popularity[thing]:
            name = things[thing].name
            offers[OFFERS - 1 :] = [Offer(f"Guess: {name}", Action("guess", thing_key(name)))]
        return Outcome(game, offers=offers)

    def _guess(self, game: ReverseGame, text: str) -> Outcome:
        if not (move := guesses.judged(game.secret, self._knowledge, text)):
            raise Refusal(
                "I know nothing by that name, so it cost no turn. Try the full name, or another guess."
            )
        return _made(game, move)

    def _question(self, game: ReverseGame, move: Move) -> tuple[int, bool] | None:
        """The question whose cell gave this answer, and whether the answer was its opposite."""
        knowledge = self._knowledge
        meaning = self._questions.get(move.key) if move.kind != "guess" else None
        if not meaning or (thing := knowledge.things.at(game.secret.ref)) == NONE:
            return None
        beliefs = knowledge.beliefs(thing)
        now = map(knowledge.questions.successor, self._questions.source_of(meaning).questions)
        question = max((each for each in now if each != NONE), key=lambda q: beliefs.get(q, -1), default=NONE)
        return None if question == NONE else (question, bool(meaning.opposite_of))


def _made(game: ReverseGame, move: Move) -> Outcome:
    if earlier := game.earlier(move):
        return Outcome(game, earlier, is_repeat=True)
    if game.must_guess and move.kind != "guess":
        raise Refusal("Only one turn is left, so make it a guess.")
    return Outcome(game.after(move), move)
