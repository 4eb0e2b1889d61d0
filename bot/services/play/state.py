"""A channel's game, as the services and the Discord front end pass it around."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.game.play.answers import Answer
from bot.game.play.game import Game
from bot.game.play.lesson_changes import Difference
from bot.game.play.lesson_dialogue import Draft
from bot.refusal import Refusal
from storage.games import GameRow
from storage.scores import Result


class Mode(IntEnum):
    """Who may answer. The numbers are stored, in the database and in buttons."""

    SOLO = 0
    ANYONE = 1
    VOTE = 2


class Choice(Enum):
    """A button that answers a turn. The names are stored, in the database and in buttons."""

    YES = auto()
    PROBABLY = auto()
    MAYBE = auto()
    PROBABLY_NOT = auto()
    NO = auto()
    # For a guess that is wrong, but near.
    CLOSE = auto()

    @property
    def answer(self) -> Answer:
        return Answer.NO if self is Choice.CLOSE else Answer[self.name]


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
    # The turn at which the bot lost, if it had more to try. Keep going starts from there.
    lost_at: int = 0
    # How many voted for each choice on the last turn.
    last_vote: tuple[tuple[Choice, int], ...] = ()


class ChannelGame(NamedTuple):
    row: GameRow
    board: Board

    @property
    def mode(self) -> Mode:
        return Mode(self.row.mode)

    @property
    def is_lost(self) -> bool:
        """Whether the bot has failed to guess it. That stands if Keep going is stopped or left idle."""
        state = self.row.state
        return state == "lost" or (self.board.play.is_extended and state in ("stopped", "expired"))

    @property
    def result(self) -> Result | None:
        """What reaching this state adds to the score. A game that kept going was counted when it was lost."""
        row, board = self
        if row.state not in ("won", "lost") or not board.counts or board.play.is_extended:
            return None
        return Result(row.owner, row.user_id, row.touched_at, row.state == "won")

    def is_at(self, version: int) -> bool:
        return self.row.state == "playing" and self.row.version == version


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
