"""What a player's action does to a reverse game, in Discord and the terminal alike."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from bot.game.knowledge.changes import VOTE, Change
from bot.game.knowledge.knowledge import Knowledge
from bot.game.reverse import guesses, remarks
from bot.game.reverse.clues import Clues
from bot.game.reverse.game import HINTS, Move, ReverseGame
from bot.game.reverse.meanings import Meaning, Verdict
from bot.game.reverse.pronouns import Pronoun, pronoun_for, worded
from bot.game.reverse.question_list import QuestionList
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.text.keys import thing_key
from bot.text.validate import MAX_QUESTION, is_open_question

OFFERS = 5


class Action(NamedTuple):
    """To ask or guess, `text` is as typed. To pick, it is a meaning's key."""

    kind: Literal["ask", "pick", "guess", "hint"]
    text: str = ""


class Offer(NamedTuple):
    label: str
    action: Action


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
                return self._answered(game, game.question(meaning))
            case "hint":
                return self._hint(game)

    def suggestions(self, game: ReverseGame, count: int) -> list[Offer]:
        if game.is_over or game.must_guess:
            return []
        return self._offers(game, self._clues.suggestions(game, self._questions, count))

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
        if remarks.wants_a_hint(text):
            return self._hint(game)
        things, questions = self._knowledge.things, self._clues.in_context(game, self._questions)
        meaning, named = questions.understood(text), guesses.named_thing(things, text)
        if remarks.asks_nothing(text):
            return Outcome(game)
        # A question that a server taught may begin in any way, and so may a name.
        if is_open_question(text) and not questions.exact(text) and named == NONE:
            raise Refusal("I can only answer yes or no. That cost no turn.")
        # "Is it a bird?" is a question, unless that is the very thing. "Is it cold?" is seldom about a cold.
        is_the_thing = meaning and named == things.at(game.secret.ref) != NONE
        is_only_a_name = guesses.is_plainly_named(things, named, text) and not questions.has_wording(text)
        if is_the_thing or is_only_a_name or (game.must_guess and (named != NONE or not meaning)):
            return self._guess(game, text)
        if meaning:
            return self._answered(game, game.question(meaning), text)
        offers = self._offers(game, questions.offers(text, OFFERS), text)
        thing = guesses.misspelt_thing(things, text) if named == NONE else named
        if thing != NONE and self._knowledge.model.popularity[thing]:
            name = things[thing].name
            offers[OFFERS - 1 :] = [Offer(f"Is it {name}? (a guess)", Action("guess", thing_key(name)))]
        return Outcome(game, offers=offers)

    def _hint(self, game: ReverseGame) -> Outcome:
        if game.hints >= HINTS:
            raise Refusal(f"You have had all {HINTS} hints.")
        return self._answered(game, self._clues.hint(game, self._questions))

    def _answered(self, game: ReverseGame, move: Move, typed: str = "") -> Outcome:
        return _made(game, move._replace(text=self._worded(move.text, self._pronoun(game, typed))))

    def _offers(self, game: ReverseGame, meanings: Sequence[Meaning], typed: str = "") -> list[Offer]:
        pronoun = self._pronoun(game, typed)
        return [Offer(self._worded(each.text, pronoun), Action("pick", each.key)) for each in meanings]

    def _worded(self, question: str, pronoun: Pronoun) -> str:
        """Unless another question has that very text, as two could then not be told apart."""
        return question if self._questions.exact(text := worded(question, pronoun)) else text

    def _pronoun(self, game: ReverseGame, typed: str) -> Pronoun:
        return pronoun_for(
            typed, self._questions.wording.is_personal(typed), self._clues.share_of_people(game)
        )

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
