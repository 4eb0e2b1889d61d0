"""One game, as its player sees it. It holds refs and words, so it outlasts a restart or a regrowth."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bot.game.guessing.belief import Belief
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.answers import Answer, Asked, Missed, ThemeAnswer, Transcript
from bot.game.play.rules import LONGER, USUAL, Ask, Guess, Limits, next_move
from bot.game.tree.tree import NONE

ANYTHING = "anything"
THEMES = (ANYTHING, "animals", "objects", "food", "places", "people", "characters", "anime", "games")


class Turn(NamedTuple):
    is_guess: bool
    ref: str
    # The question, or the name of the thing that is guessed.
    text: str
    # The belief in the favourite when this was asked.
    sure: float
    answer: Answer | None = None
    # For a guess: an emoji and a few words about the thing, if the pack has them.
    about: str = ""
    # For a wrong guess: whether the player said that it was close.
    close: bool = False

    @property
    def prompt(self) -> str:
        return f"Is it {self.text}?" if self.is_guess else self.text


@dataclass(frozen=True)
class Game:
    turns: tuple[Turn, ...] = ()
    # One of THEMES.
    theme: str = ANYTHING
    # Whose recent lessons count: a player's number in the log, or None in the terminal.
    player: int | None = None
    # Whether the player has let the bot go on after winning.
    is_extended: bool = False

    @property
    def pending(self) -> Turn | None:
        """The turn that waits for an answer, or None once the game is over."""
        return self.turns[-1] if self.turns and self.turns[-1].answer is None else None

    @property
    def won(self) -> bool:
        """Whether the bot guessed it."""
        return bool(self.turns) and self.turns[-1].is_guess and self.turns[-1].answer is Answer.YES

    @property
    def won_in_time(self) -> bool:
        """Whether the bot guessed it within the usual limits. Only that is a win in the score."""
        return self.won and not self.is_extended

    @property
    def limits(self) -> Limits:
        return LONGER if self.is_extended else USUAL

    @classmethod
    def begin(cls, knowledge: Knowledge, theme: str = ANYTHING, player: int | None = None) -> "Game":
        return cls((), theme, player)._moved(knowledge)

    def answered(self, knowledge: Knowledge, answer: Answer, *, close: bool = False) -> "Game":
        play = replace(self, turns=(*self.turns[:-1], self.turns[-1]._replace(answer=answer, close=close)))
        return play if play.won else play._moved(knowledge)

    def kept_going(self, knowledge: Knowledge) -> "Game":
        """A lost game, going on to the longer limits. It is still over if the bot has nothing left to try."""
        return replace(self, is_extended=True)._moved(knowledge)

    def back(self) -> "Game":
        if len(self.turns) < 2:
            return self
        return replace(self, turns=(*self.turns[:-2], self.turns[-2]._replace(answer=None, close=False)))

    def given(self, knowledge: Knowledge) -> list[ThemeAnswer]:
        """The answers that the theme stands for. Without the starter pack there are none."""
        clause = knowledge.pack.themes.get(self.theme, ())
        now = {knowledge.questions.successor(question): yes for question, yes in clause}
        return [
            ThemeAnswer(question, Answer(float(yes))) for question, yes in now.items() if question != NONE
        ]

    def transcript(self, knowledge: Knowledge) -> Transcript:
        steps: list[ThemeAnswer | Asked | Missed] = [*self.given(knowledge)]
        for turn in self.turns:
            if turn.answer is not None:
                index = (knowledge.things if turn.is_guess else knowledge.questions).at(turn.ref)
                known = None if index == NONE else index
                steps.append(Missed(known, turn.close) if turn.is_guess else Asked(known, turn.answer))
        return steps

    def answers(self, knowledge: Knowledge) -> dict[int, Answer]:
        """All that the player said of the thing. "Don't know" says nothing."""
        return {
            step.question: step.answer
            for step in self.transcript(knowledge)
            if isinstance(step, Asked) and step.question is not None and step.answer is not Answer.MAYBE
        }

    def runners_up(self, knowledge: Knowledge, count: int) -> list[int]:
        """The likeliest things that were not guessed, best first."""
        posterior = Belief(knowledge.model, self.transcript(knowledge)).posterior
        return [thing for thing in np.argsort(-posterior, kind="stable")[:count].tolist() if posterior[thing]]

    def _moved(self, knowledge: Knowledge) -> "Game":
        things, questions = knowledge.things, knowledge.questions
        lessons = [*knowledge.recent_lessons.of(self.player, things, questions)]
        transcript, kinds = self.transcript(knowledge), self._kinds(knowledge)
        match next_move(knowledge.model, knowledge.tree, transcript, lessons, kinds, self.limits):
            case Ask(index, sure):
                turn = Turn(False, questions.ref(index), questions[index].name, round(sure, 3))
            case Guess(index, sure):
                thing = things[index]
                name = f"just {thing.name}" if index in self._kinds(knowledge) else thing.name
                turn = Turn(
                    True,
                    things.ref(index),
                    name,
                    round(sure, 3),
                    about=f"{thing.emoji} {thing.about}".strip(),
                )
            case None:
                return self
        return replace(self, turns=(*self.turns, turn))

    def _kinds(self, knowledge: Knowledge) -> Iterator[int]:
        """The starter things that a yes has named already: "a plant", after "Is it a plant?"."""
        agreed = (turn.text for turn in self.turns if turn.answer and turn.answer.leaning)
        named = (
            knowledge.things.find(text.removeprefix("Is it ")) for text in agreed if text.startswith("Is it ")
        )
        return (thing for thing in named if 0 <= thing < knowledge.things.inherited)
