"""A channel's game, as the services and the Discord front end pass it around."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.game.play.game import Game
from bot.game.play.lesson_changes import Difference
from bot.game.play.lesson_dialogue import Draft
from bot.refusal import Refusal
from storage.games import GameRow


class Mode(IntEnum):
    """Who may answer. The numbers are stored, in the database and in buttons."""

    SOLO = 0
    ANYONE = 1


@dataclass(frozen=True)
class Board:
    """What a game's message shows."""

    play: Game
    differences: tuple[Difference, ...] = ()
    # For a win: the player who taught the thing.
    teacher: int | None = None
    # For a loss: what it turned out to be.
    revealed: str = ""
    # Whether it counts in the score and may add to the log. A blocked user's game does not.
    counts: bool = True


class ChannelGame(NamedTuple):
    row: GameRow
    board: Board

    @property
    def mode(self) -> Mode:
        return Mode(self.row.mode)


class Press(NamedTuple):
    """Who pressed a button of which game."""

    channel_id: int
    game: int
    user_id: int


class LessonSoFar(NamedTuple):
    game: ChannelGame
    draft: Draft
    # Counts the replies. One that was made for an earlier version changes nothing.
    version: int


class GameGone(Refusal):
    """The game has been deleted: it is old, or its starter asked to be forgotten."""

    def __init__(self) -> None:
        super().__init__("That game has ended. Start a new one with /20q play.")


class NotYours(Exception):
    """Someone else's game is in the way."""

    def __init__(self, game: ChannelGame) -> None:
        self.game = game
