"""How a game looks. A phone shows only the end of a long board, so all that matters now comes last."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import regex

from bot.chat.kit.content import fitted
from bot.chat.kit.escape import clip, escape, units
from bot.chat.kit.messages import edit_message
from bot.chat.kit.replies import LONGEST_CONTENT, Screen
from bot.chat.kit.routes import BotClient
from bot.chat.moderation.reports import report_button
from bot.chat.play.board_buttons import CHOICES, CLOSE_MARK, ended_rows, play_again, playing_rows, theme_rows
from bot.game.play.answers import Answer
from bot.game.play.game import ANYTHING, Game, Turn
from bot.game.play.lesson_changes import Difference
from bot.game.play.rules import LONGER
from bot.services.play.remarks import remark
from bot.services.play.state import ChannelGame, Choice, Mode
from bot.services.play.votes import WINDOW_SECONDS
from bot.text.wording import counted

LABELS = {answer: CHOICES[Choice[answer.name]] for answer in Answer}
MARKS = {
    Answer.YES: "✅",
    Answer.PROBABLY: "👍",
    Answer.MAYBE: "❔",
    Answer.PROBABLY_NOT: "👎",
    Answer.NO: "❌",
}
_CHOICE_MARKS = {choice: MARKS[choice.answer] for choice in Choice} | {Choice.CLOSE: CLOSE_MARK}
_THINK_OF = {
    "animals": "an animal",
    "objects": "an object",
    "food": "a food or drink",
    "places": "a place",
    "people": "a real person",
    "characters": "a character",
    "anime": "anything from anime",
    "games": "anything from video games",
}
_WHO_ANSWERS = {Mode.SOLO: "", Mode.ANYONE: " Anyone can answer.", Mode.VOTE: " Everyone votes."}
_EMOJI_AND_WORDS = regex.compile(r"(?:(\S*[\p{Extended_Pictographic}\p{RI}\u20e3]\S*) ?)?(.*)", regex.DOTALL)
_LONGEST_LINE, _MOST_DIFFERENCES = 110, 4


async def board(bot: BotClient, game: ChannelGame) -> Screen:
    play, is_playing = game.board.play, game.row.state == "playing"
    if is_playing:
        themes = await theme_rows(bot, game)
        heading, rows = _heading(game, offers_themes=bool(themes)), playing_rows(game, themes)
        now = await _asking(bot, game)
    else:
        heading, rows = _heading(game), await ended_rows(bot, game)
        now = await _ended(bot, game)
    rows[-1] += await report_button(bot, game.row.owner, play.turns, game.board.revealed)
    bottom = "\n".join([*now, *disagreements(game.board.differences)])
    earlier = play.turns[:-1] if play.pending or play.won else play.turns
    lines = [f"-# {_mark(turn)} {_short(turn.prompt)}" for turn in earlier]
    lines = fitted(lines, max(LONGEST_CONTENT - units(f"{heading}\n\n{bottom}"), 1))
    return Screen("\n".join([heading, *lines, bottom]), rows=rows)


def gone() -> Screen:
    """In place of the board of a game that has been deleted."""
    return Screen("### This game has ended", rows=[[play_again(Mode.SOLO)]])


async def redraw(bot: BotClient, game: ChannelGame, screen: Screen | None = None) -> bool:
    """Bring a board up to date, or put a screen in its place, in one try. False if the board is gone."""
    return await edit_message(bot, game.row.channel_id, game.row.message_id, screen or await board(bot, game))


def disagreements(differences: Sequence[Difference]) -> list[str]:
    lines = [
        f"- {_short(each.question)} You said **{each.said.word}**; {each.verdict}."
        for each in differences[:_MOST_DIFFERENCES]
    ]
    more = len(differences) - len(lines)
    return [*lines, f"- …and {more} more."] if more else lines


def _heading(game: ChannelGame, *, offers_themes: bool = False) -> str:
    player, play, is_playing = f"<@{game.row.user_id}>", game.board.play, game.row.state == "playing"
    who = _WHO_ANSWERS[game.mode] if is_playing else ""
    if not is_playing or len(play.turns) > 1:
        return f"{player}'s game{'' if play.theme == ANYTHING else f' ({play.theme})'}.{who}"
    lines = [f"{player}, think of {_THINK_OF.get(play.theme, 'anything')}, and I'll try to guess it.{who}"]
    if game.mode is not Mode.SOLO:
        lines.append("-# Agree on the thing in chat first. I can't read it.")
    if game.mode is Mode.VOTE:
        lines.append(f"-# A vote stays open for {WINDOW_SECONDS} seconds.")
    if offers_themes:
        lines.append("-# Answer the question, or pick a theme below.")
    return "\n".join(lines)


async def _asking(bot: BotClient, game: ChannelGame) -> list[str]:
    play = game.board.play
    turn = play.turns[-1]
    title = f"**{'Guess' if turn.is_guess else 'Question'} {len(play.turns)} of {play.limits.turns}**"
    lines = [
        *_last_vote(game),
        f"{title} · extra time" if play.is_extended else title,
        f"-# {_meter(play)}",
        *_named(turn.prompt, turn.about),
    ]
    if game.mode is Mode.VOTE:
        votes = Counter((await bot.app.games.ballots(game)).values())
        # One line either way, so that the buttons do not move under a voter's thumb.
        lines.append(
            f"🗳️ {_tally(votes)} · ends <t:{round(game.row.closes_at)}:R>"
            if votes and game.row.closes_at
            else "🗳️ No votes yet"
        )
    return lines


async def _ended(bot: BotClient, game: ChannelGame) -> list[str]:
    row, board = game
    play = board.play
    comment = f"*{remark(play, row.id)}*"
    if row.state == "won":
        turns = counted(len(play.turns), "question")
        title = f"🎉 Got it in {turns}!" if play.won_in_time else f"🏆 You win! But I got it in {turns}."
        guess = _named(f"It's {play.turns[-1].text.removeprefix('just ')}", play.turns[-1].about)
        return [*_last_vote(game), f"**{title}**", *guess, comment, *await _credit(bot, game)]
    if not game.is_lost:
        return ["### Game stopped" if row.state == "stopped" else "### This game ended, as nobody answered"]
    if board.revealed:
        return ["**🏆 You win!**", f"## It was {escape(board.revealed)}"]
    lines = [*_last_vote(game), f"**🏆 You win!** {comment}", "## I give up. What is it?"]
    if board.lost_at and not play.is_extended:
        lines.append(f"-# **Keep going** lets me try up to turn {LONGER.turns}. The win stays yours.")
    return lines


@lru_cache(2048)
def _named(heading: str, about: str) -> tuple[str, ...]:
    """With the thing's emoji beside the heading, and its line below."""
    emoji, words = _EMOJI_AND_WORDS.findall(about)[0]
    return f"## {escape(heading)} {emoji}".rstrip(), *filter(None, [escape(words[:1].upper() + words[1:])])


async def _credit(bot: BotClient, game: ChannelGame) -> list[str]:
    names = await bot.user_names.names([await bot.app.games.teacher_of(game)])
    return [f"{name} taught me that one." for name in names.values()]


def _meter(play: Game) -> str:
    sure = play.turns[-1].sure
    left = play.limits.guesses - sum(turn.is_guess for turn in play.turns[:-1])
    meter = "▰" * round(sure * 10) + "▱" * (10 - round(sure * 10))
    return f"{meter} {min(max(sure, 0.01), 0.99):.0%} sure · {counted(left, 'guess', 'guesses')} left"


def _last_vote(game: ChannelGame) -> list[str]:
    if not game.board.last_vote:
        return []
    turn = next(turn for turn in reversed(game.board.play.turns) if turn.answer)
    return [f"-# Votes: {_tally(dict(game.board.last_vote))} → {CHOICES[_choice(turn)].lower()}"]


def _tally(votes: Mapping[Choice, int]) -> str:
    return "  ".join(f"{mark} {votes[choice]}" for choice, mark in _CHOICE_MARKS.items() if choice in votes)


def _mark(turn: Turn) -> str:
    return CLOSE_MARK if turn.close else MARKS[turn.answer or Answer.MAYBE]


def _choice(turn: Turn) -> Choice:
    return Choice.CLOSE if turn.close else Choice[(turn.answer or Answer.MAYBE).name]


# A board repeats its earlier questions at every click.
@lru_cache(2048)
def _short(text: str) -> str:
    return clip(escape(text), _LONGEST_LINE)
