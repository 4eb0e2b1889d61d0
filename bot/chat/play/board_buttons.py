"""The buttons under a board. A phone fits three short ones in a row."""

from typing import Any

from discord import ButtonStyle

from bot.chat.kit.routes import BotClient, Component, button
from bot.chat.play.runners_up import runner_up_rows
from bot.game.play.game import ANYTHING
from bot.services.play.state import ChannelGame, Choice, Mode

CHOICES = {
    Choice.YES: "Yes",
    Choice.PROBABLY: "Probably",
    Choice.MAYBE: "Don't know",
    Choice.PROBABLY_NOT: "Probably not",
    Choice.NO: "No",
    Choice.CLOSE: "Close",
}
CLOSE_MARK = "🤏"
_LOOKS: dict[Choice, dict[str, Any]] = {
    Choice.YES: {"style": ButtonStyle.success},
    Choice.NO: {"style": ButtonStyle.danger},
    # Without it, the button could be read as closing the game.
    Choice.CLOSE: {"emoji": CLOSE_MARK},
}
# The longest names share a row of two.
_THEME_ROWS = (
    {"animals": "🐾", "food": "🍕", "people": "🎤"},
    {"places": "🗺️", "anime": "🍥", "games": "🎮"},
    {"objects": "🪑", "characters": "🧙"},
)
Rows = list[list[Component]]


async def theme_rows(bot: BotClient, game: ChannelGame) -> Rows:
    """For a game's first board. Themes come from the starter pack, so without it there are none."""
    row, play = game.row, game.board.play
    if row.state != "playing" or len(play.turns) > 1 or play.theme != ANYTHING:
        return []
    known = (await bot.app.store.knowledge(row.owner)).pack.themes
    rows: Rows = [
        [
            button(theme.capitalize(), "theme", row.id, row.version, theme, emoji=emoji)
            for theme, emoji in themes.items()
            if theme in known
        ]
        for themes in _THEME_ROWS
    ]
    return [*filter(None, rows)]


def playing_rows(game: ChannelGame, themes: Rows) -> Rows:
    row, play = game.row, game.board.play
    route = "vote" if game.mode is Mode.VOTE else "answer"

    def answers(*choices: Choice) -> list[Component]:
        return [
            button(CHOICES[choice], route, row.id, row.version, choice, **_LOOKS.get(choice, {}))
            for choice in choices
        ]

    if play.turns[-1].is_guess:
        rows = [answers(Choice.YES, Choice.NO, Choice.CLOSE)]
    else:
        rows = [answers(Choice.YES, Choice.NO, Choice.MAYBE), answers(Choice.PROBABLY, Choice.PROBABLY_NOT)]
    stop, is_first = button("Stop", "stop", row.id), len(play.turns) == 1
    if themes:
        # A message has room for five rows.
        return [*rows[:-1], [*rows[-1], stop], *themes]
    if is_first and play.theme != ANYTHING:
        return [*rows, [button("Back", "theme", row.id, row.version, ANYTHING), stop]]
    return [*rows, [button("Back", "back", row.id, row.version, disabled=is_first), stop]]


async def ended_rows(bot: BotClient, game: ChannelGame) -> Rows:
    row, board = game
    leaving: list[Component] = [play_again(game.mode)]
    if row.state in ("won", "lost") and board.play.turns and not board.revealed:
        leaving.append(button("Back", "reopen", row.id, row.version))
    if not game.is_lost or board.revealed:
        return [leaving]
    going_on: list[Component] = [button("Teach me", "teach", row.id, style=ButtonStyle.success)]
    if board.lost_at and not board.play.is_extended:
        going_on.append(button("Keep going", "keep-going", row.id, row.version))
    return [*await runner_up_rows(bot, game), going_on, leaving]


def play_again(mode: Mode) -> Component:
    return button("Play again", "again", mode, style=ButtonStyle.primary)
