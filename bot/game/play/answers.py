"""What a player can say, and what a game has heard so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property


class Answer(Enum):
    """The value is the share of one vote that goes to yes."""

    YES = 1.0
    PROBABLY = 0.75
    # "Don't know" in a game, where it counts for nothing; "maybe" in a table, where it is half a yes.
    MAYBE = 0.5
    PROBABLY_NOT = 0.25
    NO = 0.0

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")

    @cached_property
    def leaning(self) -> bool | None:
        """Which branch the answer takes, if any."""
        return None if self is Answer.MAYBE else self.value > 0.5

    @cached_property
    def is_firm(self) -> bool:
        return self in (Answer.YES, Answer.NO)

    @property
    def opposite(self) -> "Answer":
        return Answer(1 - self.value)

    @classmethod
    def nearest(cls, share: float) -> "Answer":
        return cls(round(share * 4) / 4)


@dataclass(frozen=True, slots=True)
class Asked:
    """A question and its answer. The question is None if it has since been removed: only the turn counts."""

    question: int | None
    answer: Answer


@dataclass(frozen=True, slots=True)
class ThemeAnswer:
    """An answer that the game's theme gives before it starts. It takes no turn."""

    question: int
    answer: Answer


@dataclass(frozen=True, slots=True)
class Missed:
    """A wrong guess. The thing is None if it has since been removed."""

    thing: int | None
    # Whether the player said that it was close.
    close: bool = False


Transcript = Sequence[ThemeAnswer | Asked | Missed]
