"""One reverse game. It holds its secret whole, so no repair, regrowth or new pack changes an answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.game.play.game import ANYTHING
from bot.game.play.rules import TURNS
from bot.game.reverse.meanings import Meaning, Verdict
from bot.game.transfer.snapshot import Item

HINTS = 3


@dataclass(frozen=True)
class Secret:
    ref: str
    thing: Item
    # By the key of each meaning. One that is missing is UNKNOWN.
    verdicts: Mapping[str, Verdict]
    # Whether it has a name of its own, of which people say only a part: "Einstein".
    is_named: bool = False
    # How many turns the bot takes to guess it, or 0 if it fails.
    own_turns: int = 0


class Move(NamedTuple):
    kind: Literal["question", "hint", "guess"]
    # The meaning's key, or the guessed thing's ref. It is empty for a hint about the name.
    key: str
    # The question, the hint or the thing, in the bot's own words and never as a player typed it.
    text: str
    # A guess gets YES, NO, or SOMETIMES if it is close.
    verdict: Verdict

    @property
    def is_free(self) -> bool:
        return self.verdict is Verdict.UNKNOWN

    @property
    def reply(self) -> str:
        if self.kind == "guess":
            return {Verdict.YES: "That's it!", Verdict.SOMETIMES: "Close"}.get(self.verdict, "Not that")
        return self.verdict.words if self.key else ""


@dataclass(frozen=True)
class ReverseGame:
    secret: Secret
    theme: str = ANYTHING
    moves: tuple[Move, ...] = ()

    @property
    def turns(self) -> int:
        return sum(not move.is_free for move in self.moves)

    @property
    def hints(self) -> int:
        return sum(move.kind == "hint" for move in self.moves)

    @property
    def is_solved(self) -> bool:
        return bool(self.moves) and self.moves[-1].kind == "guess" and self.moves[-1].verdict is Verdict.YES

    @property
    def is_over(self) -> bool:
        return self.is_solved or self.turns >= TURNS

    @property
    def must_guess(self) -> bool:
        """The last turn is kept for a guess, since no answer could be used after it."""
        return self.turns == TURNS - 1

    def question(self, meaning: Meaning) -> Move:
        verdict = self.secret.verdicts.get(meaning.key, Verdict.UNKNOWN)
        return Move("question", meaning.key, meaning.text, verdict)

    def earlier(self, move: Move) -> Move | None:
        """The same question or guess, if it has been made."""
        return next((made for made in self.moves if move.key and made.key == move.key), None)

    def after(self, move: Move) -> "ReverseGame":
        return replace(self, moves=(*self.moves, move))
