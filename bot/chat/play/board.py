"""How a game looks. The question is last, next to the buttons, so that a thumb need not move on a phone."""

from collections.abc import Sequence
from functools import lru_cache

from discord import ButtonStyle

from bot.chat.kit.content import fitted
from bot.chat.kit.escape import clip, escape, units
from bot.chat.kit.messages import edit_message
from bot.chat.kit.replies import LONGEST_CONTENT, Screen
from bot.chat.kit.routes import BotClient, Button, button
from bot.game.play.answers import Answer
from bot.game.play.game import Turn
from bot.game.play.lesson_changes import Difference
from bot.game.play.rules import GUESSES, TURNS
from bot.services.play.state import ChannelGame, Mode
from bot.text.wording import counted

LABELS = {
    Answer.YES: "Yes",
    Answer.PROBABLY: "Probably",
    Answer.MAYBE: "Don't know",
    Answer.PROBABLY_NOT: "Probably not",
    Answer.NO: "No",
}
MARKS = {
    Answer.YES: "✅",
    Answer.PROBABLY: "👍",
    Answer.MAYBE: "❔",
    Answer.PROBABLY_NOT: "👎",
    Answer.NO: "❌",
}
_STYLES = {Answer.YES: ButtonStyle.success, Answer.NO: ButtonStyle.danger}
_LONGEST_LINE, _MOST_DIFFERENCES = 110, 4


async def board(bot: BotClient, game: ChannelGame) -> Screen:
    row, play = game.row, game.board.play
    again = button("Play again", "again", game.mode, style=ButtonStyle.primary)
    rows = [[again]]
    if row.state == "playing" and (turn := play.pending):
        title = f"{'Guess' if turn.is_guess else 'Question'} {len(play.turns)} of {TURNS}"
        ending = [f"-# {_meter(play.turns)}", f"## {escape(turn.prompt)}"]
        rows = _answer_buttons(game, turn)
    elif row.state == "won":
        title = f"🎉 Got it in {counted(len(play.turns), 'question')}!"
        ending = [f"## It's {escape(play.turns[-1].text)}", *await _credit(bot, game)]
    elif row.state == "lost":
        title = "🏆 You win!"
        if game.board.revealed:
            ending = [f"## It was {escape(game.board.revealed)}"]
        else:
            ending = ["## I give up. What is it?"]
            rows = [[button("Teach me", "teach", row.id, style=ButtonStyle.success), again]]
    else:
        title = "Twenty Questions"
        ending = ["### Game stopped" if row.state == "stopped" else "### This game ended, as nobody answered"]
    if row.state in ("won", "lost") and play.turns and not game.board.revealed:
        rows[0].append(button("Back", "reopen", row.id, row.version))
    top = f"{_heading(game)}\n**{title}**"
    bottom = "\n".join([*ending, *disagreements(game.board.differences)])
    earlier = play.turns[:-1] if play.pending or play.won else play.turns
    lines = [f"{MARKS[turn.answer]} {_short(turn.prompt)}" for turn in earlier if turn.answer is not None]
    lines = fitted(lines, max(LONGEST_CONTENT - units(f"{top}\n\n{bottom}"), 1))
    return Screen("\n".join([top, *lines, bottom]), rows=rows)


def gone() -> Screen:
    """In place of the board of a game that has been deleted."""
    again = button("Play again", "again", Mode.SOLO, style=ButtonStyle.primary)
    return Screen("### This game has ended", rows=[[again]])


async def redraw(bot: BotClient, game: ChannelGame, screen: Screen | None = None) -> bool:
    """Bring a board up to date, or put a screen in its place, in one try. False if the board is gone."""
    return await edit_message(bot, game.row.channel_id, game.row.message_id, screen or await board(bot, game))


def disagreements(differences: Sequence[Difference]) -> list[str]:
    lines = [
        f"- {_short(question)} You said **{said.word}**; most say **{most_say.word}**."
        for question, said, most_say in differences[:_MOST_DIFFERENCES]
    ]
    more = len(differences) - len(lines)
    return [*lines, f"- …and {more} more."] if more else lines


async def _credit(bot: BotClient, game: ChannelGame) -> list[str]:
    names = await bot.user_names.names([await bot.app.games.teacher_of(game)])
    return [f"{name} taught me that one." for name in names.values()]


def _heading(game: ChannelGame) -> str:
    player = f"<@{game.row.user_id}>"
    if game.row.state == "playing" and len(game.board.play.turns) == 1:
        whose = f"{player}, think of anything, and I'll try to guess it."
    else:
        whose = f"{player}'s game."
    is_open = game.mode is Mode.ANYONE and game.row.state == "playing"
    return f"{whose} Anyone can answer." if is_open else whose


def _meter(turns: Sequence[Turn]) -> str:
    sure = turns[-1].sure
    left = GUESSES - sum(turn.is_guess for turn in turns[:-1])
    meter = "▰" * round(sure * 10) + "▱" * (10 - round(sure * 10))
    return f"{meter} {min(max(sure, 0.01), 0.99):.0%} sure · {counted(left, 'guess', 'guesses')} left"


def _answer_buttons(game: ChannelGame, turn: Turn) -> list[list[Button]]:
    row = game.row

    def answers(*choices: Answer) -> list[Button]:
        return [
            button(LABELS[choice], "answer", row.id, row.version, choice, style=style)
            for choice in choices
            for style in [_STYLES.get(choice, ButtonStyle.secondary)]
        ]

    leaving = [
        button("Back", "back", row.id, row.version, disabled=len(game.board.play.turns) == 1),
        button("Stop", "stop", row.id),
    ]
    if turn.is_guess:
        return [answers(Answer.YES, Answer.NO), leaving]
    return [
        answers(Answer.YES, Answer.NO, Answer.MAYBE),
        answers(Answer.PROBABLY, Answer.PROBABLY_NOT),
        leaving,
    ]


# A board repeats its earlier questions at every click.
@lru_cache(2048)
def _short(text: str) -> str:
    return clip(escape(text), _LONGEST_LINE)
