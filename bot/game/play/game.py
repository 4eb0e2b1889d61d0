"""One game, as its player sees it. It holds refs and words, so it outlasts a restart or a regrowth."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.answers import Answer, Asked, Missed, Transcript
from bot.game.play.rules import Ask, Guess, next_move
from bot.game.tree.tree import NONE


class Turn(NamedTuple):
    is_guess: bool
    ref: str
    # The question, or the name of the thing that is guessed.
    text: str
    # The belief in the favourite when this was asked.
    sure: float
    answer: Answer | None = None

    @property
    def prompt(self) -> str:
        return f"Is it {self.text}?" if self.is_guess else self.text


@dataclass(frozen=True)
class Game:
    turns: tuple[Turn, ...] = ()

    @property
    def pending(self) -> Turn | None:
        """The turn that waits for an answer, or None once the game is over."""
        return self.turns[-1] if self.turns and self.turns[-1].answer is None else None

    @property
    def won(self) -> bool:
        """Whether the bot guessed it."""
        return bool(self.turns) and self.turns[-1].is_guess and self.turns[-1].answer is Answer.YES

    @classmethod
    def begin(cls, knowledge: Knowledge) -> "Game":
        return cls()._moved(knowledge)

    def answered(self, knowledge: Knowledge, answer: Answer) -> "Game":
        play = Game((*self.turns[:-1], self.turns[-1]._replace(answer=answer)))
        return play if play.won else play._moved(knowledge)

    def back(self) -> "Game":
        if len(self.turns) < 2:
            return self
        return Game((*self.turns[:-2], self.turns[-2]._replace(answer=None)))

    def transcript(self, knowledge: Knowledge) -> Transcript:
        steps: list[Asked | Missed] = []
        for turn in self.turns:
            if turn.answer is not None:
                index = (knowledge.things if turn.is_guess else knowledge.questions).at(turn.ref)
                known = None if index == NONE else index
                steps.append(Missed(known) if turn.is_guess else Asked(known, turn.answer))
        return steps

    def answers(self, knowledge: Knowledge) -> dict[int, Answer]:
        """All that the player said of the thing. "Don't know" says nothing."""
        return {
            step.question: step.answer
            for step in self.transcript(knowledge)
            if isinstance(step, Asked) and step.question is not None and step.answer is not Answer.MAYBE
        }

    def _moved(self, knowledge: Knowledge) -> "Game":
        match next_move(knowledge.model, knowledge.tree, self.transcript(knowledge)):
            case Ask(index, sure):
                turn = Turn(
                    False, knowledge.questions.ref(index), knowledge.questions[index].name, round(sure, 3)
                )
            case Guess(index, sure):
                turn = Turn(True, knowledge.things.ref(index), knowledge.things[index].name, round(sure, 3))
            case None:
                return self
        return Game((*self.turns, turn))
