"""How a game looks. The question is last, next to the buttons, so that a thumb need not move on a phone."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import discord
from discord import ButtonStyle

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.replies import COLOUR, Screen
from bot.chat.kit.routes import BotClient, Button, Interaction, button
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
# Twenty earlier questions and these differences must fit an embed's 4,096 characters, escapes and all.
_LONGEST_LINE, _MOST_DIFFERENCES = 110, 4


async def board(bot: BotClient, game: ChannelGame) -> Screen:
    row, play = game.row, game.board.play
    earlier = play.turns[:-1] if play.pending or play.won else play.turns
    lines = [f"{MARKS[turn.answer]} {_short(turn.prompt)}" for turn in earlier if turn.answer is not None]
    embed = discord.Embed(colour=COLOUR, title="Twenty Questions")
    rows = [[button("Play again", "again", game.mode, style=ButtonStyle.primary)]]
    if row.state == "playing" and (turn := play.pending):
        embed.title = f"{'Guess' if turn.is_guess else 'Question'} {len(play.turns)} of {TURNS}"
        lines.append(f"## {escape(turn.prompt)}")
        embed.set_footer(text=_footer(play.turns))
        rows = _answer_buttons(game, turn)
    elif row.state == "won":
        embed.title = f"Got it in {counted(len(play.turns), 'question')}!"
        embed.colour = discord.Colour.green()
        lines.append(f"## It's {escape(play.turns[-1].text)}")
        if teacher := await bot.app.games.teacher_of(game):
            lines.append(f"<@{teacher}> taught me that one.")
    elif row.state == "lost":
        embed.title = "You win!"
        if game.board.revealed:
            lines.append(f"## It was {escape(game.board.revealed)}")
        else:
            lines.append("## I give up. What is it?")
            teach = button(
                "Teach me", "teach", row.id, style=ButtonStyle.success, disabled=not game.board.counts
            )
            rows = [[teach, *rows[0]]]
    else:
        embed.colour = discord.Colour.greyple()
        lines.append(
            "### Game stopped" if row.state == "stopped" else "### This game ended, as nobody answered"
        )
    embed.description = "\n".join([*lines, *disagreements(game.board.differences)])
    return Screen(_heading(game), embed, rows)


async def redraw(bot: BotClient, game: ChannelGame) -> bool:
    """Bring a board up to date without a press, in one try. False if it is gone."""
    if game.row.message_id is None:
        return False
    try:
        await _message(bot, game).edit(**(await board(bot, game)).parts())
    except discord.HTTPException as error:
        return not isinstance(error, discord.NotFound)
    return True


async def take_down(bot: BotClient, game: ChannelGame) -> None:
    if game.row.message_id:
        with suppress(discord.HTTPException):
            await _message(bot, game).delete()


def whose_game(interaction: Interaction, game: ChannelGame) -> Screen:
    row = game.row
    link = f"https://discord.com/channels/{interaction.guild_id or '@me'}/{row.channel_id}/{row.message_id}"
    if row.state != "playing":
        return Screen(f"That was <@{row.user_id}>'s game. Press Play again for one of your own.")
    return Screen(
        f"This is <@{row.user_id}>'s game: {link}\nFor your own, wait for it to end, or use a thread."
    )


def disagreements(differences: Sequence[Difference]) -> list[str]:
    lines = [
        f"- {_short(question)} You said **{said.word}**; most say **{most_say.word}**."
        for question, said, most_say in differences[:_MOST_DIFFERENCES]
    ]
    more = len(differences) - len(lines)
    return [*lines, f"- …and {more} more."] if more else lines


def _message(bot: BotClient, game: ChannelGame) -> discord.PartialMessage:
    return bot.get_partial_messageable(game.row.channel_id).get_partial_message(game.row.message_id or 0)


def _heading(game: ChannelGame) -> str:
    player = f"<@{game.row.user_id}>"
    if game.row.state == "playing" and len(game.board.play.turns) == 1:
        whose = f"{player}, think of anything, and I'll try to guess it."
    else:
        whose = f"{player}'s game."
    is_open = game.mode is Mode.ANYONE and game.row.state == "playing"
    return f"{whose} Anyone can answer." if is_open else whose


def _footer(turns: Sequence[Turn]) -> str:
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
