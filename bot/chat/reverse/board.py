"""How a reverse game looks. The latest answer is last, next to the buttons."""

from collections.abc import Sequence
from contextlib import suppress

from discord import ButtonStyle

from bot.chat.kit.content import fitted
from bot.chat.kit.escape import clip, escape, units
from bot.chat.kit.messages import edit_message
from bot.chat.kit.replies import LONGEST_CONTENT, Screen
from bot.chat.kit.routes import BotClient, Button, button
from bot.chat.moderation.reports import report_button
from bot.game.play.game import ANYTHING
from bot.game.play.rules import TURNS
from bot.game.reverse.game import HINTS, Move
from bot.game.reverse.meanings import Verdict
from bot.game.reverse.turns import Offer, Outcome
from bot.game.reverse.words import without_asides
from bot.services.reverse.games import DAY, ReverseGameGone, StoredGame
from bot.text.wording import counted

_MARKS = {
    Verdict.YES: "✅",
    Verdict.MOSTLY: "👍",
    Verdict.SOMETIMES: "🤷",
    Verdict.RARELY: "👎",
    Verdict.NO: "❌",
    Verdict.IRRELEVANT: "➖",
    Verdict.UNKNOWN: "❔",
}
_GUESS_MARKS = {Verdict.YES: "🎯", Verdict.SOMETIMES: "🔥", Verdict.NO: "🚫"}
_ENDINGS = {"lost": "Out of turns", "stopped": "Given up", "expired": "This game ended, as nobody asked"}
_LONGEST_LINE = 110
# A custom id takes 100 characters, with its route and the game's number.
_LONGEST_ARGUMENT = 70


async def board(bot: BotClient, stored: StoredGame, note: str = "") -> Screen:
    """`note` goes below the answers."""
    game = stored.game
    moves = [move for move in game.moves if not move.is_free or move is game.moves[-1]]
    if stored.is_playing:
        latest = [answer(moves.pop())] if moves else []
        bottom = [*latest, note, f"-# {_status(stored)}"]
        rows = [*([suggestion] for suggestion in await _suggestions(bot, stored)), controls(stored)]
    else:
        moves = [move for move in moves[: len(moves) - game.is_solved] if not move.is_free]
        bottom, rows = [await ending(bot, stored), note], [_afterwards(stored)]
    rows[-1] += await _report_button(bot, stored)
    top, below = _heading(stored), "\n".join(filter(None, bottom))
    lines = fitted([*map(line, moves)], max(LONGEST_CONTENT - units(f"{top}\n\n{below}"), 1))
    return Screen("\n".join([top, *lines, below]), rows=rows)


async def redraw(bot: BotClient, game: int, shown: StoredGame | None = None) -> None:
    """Bring a public board up to date. `shown` is the game as the caller has just drawn it there.

    When two turns are drawn at once, Discord may take the older last. So each looks again afterwards.
    """
    with suppress(ReverseGameGone):
        while (row := (stored := await bot.app.reverse.find(game)).row) != (shown and shown.row):
            await edit_message(bot, row.channel_id or 0, row.message_id, await board(bot, shown := stored))


async def clear(bot: BotClient, stored: StoredGame) -> None:
    """For a public game that is deleted."""
    screen = Screen(f"### This game has ended\nIt was {escape(stored.game.secret.thing.name)}.")
    await edit_message(bot, stored.row.channel_id or 0, stored.row.message_id, screen)


def line(move: Move) -> str:
    """An earlier move. A plain yes or no needs only its mark."""
    is_plain = move.verdict in (Verdict.YES, Verdict.NO)
    is_plain = is_plain and not (move.kind == "hint" and move.key)
    move = move if move.kind == "guess" else move._replace(text=without_asides(move.text))
    return f"{_mark(move)} {_asked(move)}" + ("" if is_plain else f" *{move.reply}*")


def answer(move: Move) -> str:
    """The latest move: which question the bot took the words for, and its answer."""
    if not move.reply:
        return f"### {_mark(move)} {_asked(move)}"
    free = " That cost no turn." if move.is_free else ""
    return f"### {_asked(move)}\n{_mark(move)} **{move.reply}**{'.' if free else ''}{free}"


def repeated(move: Move) -> str:
    return f"That has been asked, so it cost no turn:\n{_mark(move)} {_asked(move)} **{move.reply}**"


def offered(stored: StoredGame, outcome: Outcome) -> Screen:
    """For words that were not understood. What was typed is never shown."""
    offers = [offer for offer in outcome.offers if _fits(offer)]
    heading = "### The nearest that I can answer" if offers else "### I can't answer that"
    if len(offers) == 1:
        lines, choices = [escape(offers[0].label)], [_offer_button("Ask that", stored, offers[0])]
    else:
        numbered = [(str(number), offer) for number, offer in enumerate(offers, 1)]
        lines = [f"**{number}** · {escape(offer.label)}" for number, offer in numbered]
        choices = [_offer_button(number, stored, offer) for number, offer in numbered]
    others = [button("Ask another", "rv-ask", stored.row.id)]
    if stored.is_daily:
        others.append(button("Back", "rv-board", stored.row.id))
    return Screen("\n".join([heading, *lines, "-# That cost no turn."]), rows=[choices, others])


async def ending(bot: BotClient, stored: StoredGame) -> str:
    game = stored.game
    thing, own = game.secret.thing, game.secret.own_turns
    if game.is_solved:
        solver = None if stored.is_daily else await bot.app.reverse.solver(stored)
        title = f"🎉 {f'<@{solver}> got' if solver else 'Got'} it in {counted(game.turns, 'turn')}!"
    else:
        title = _ENDINGS[stored.row.state]
    mine = f"I would have needed {counted(own, 'turn')}." if own else "I would not have got it myself."
    if game.is_solved and (game.turns < own or not own):
        mine += " You beat me!"
    about = [f"-# {escape(thing.about)}"] if thing.about else []
    return "\n".join([f"**{title}**", f"## It was {escape(thing.name)} {thing.emoji}".strip(), *about, mine])


def controls(stored: StoredGame) -> list[Button]:
    game, number = stored.game, stored.row.id
    no_hint = game.hints >= HINTS or game.must_guess
    buttons = [
        button("Ask", "rv-ask", number, style=ButtonStyle.primary, disabled=game.must_guess),
        button("Guess", "rv-guess", number, style=ButtonStyle.success),
        button("Hint", "rv-hint", number, game.hints, disabled=no_hint),
    ]
    # A slip of the thumb must not cost a streak.
    return buttons if stored.is_daily else [*buttons, button("Give up", "rv-give-up", number)]


def date_of(day: int) -> str:
    """Noon UTC falls on the same date nearly everywhere."""
    return f"<t:{day * DAY + DAY // 2 - 1}:D>"


def _heading(stored: StoredGame) -> str:
    row, is_new = stored.row, stored.is_playing and not stored.game.moves
    if row.day is not None:
        rules = "\nEveryone here gets the same thing, and one try. Ask in your own words, or tap a question."
        return f"**Daily puzzle** · {date_of(row.day)}{rules if is_new else ''}"
    theme = "" if row.theme == ANYTHING else f" ({row.theme})"
    if not stored.is_playing:
        return f"**I was thinking of something{theme}** · started by <@{row.user_id}>"
    rules = "\nAnyone can ask, in their own words, or tap a question." if is_new else ""
    return f"**I'm thinking of something{theme}** · started by <@{row.user_id}>{rules}"


def _status(stored: StoredGame) -> str:
    game = stored.game
    if game.must_guess:
        return "One turn is left, so make it a guess."
    hints = f" · {counted(HINTS - game.hints, 'hint')}, at a turn each" if game.hints < HINTS else ""
    return f"{TURNS - game.turns} turns left{hints}"


async def _suggestions(bot: BotClient, stored: StoredGame) -> list[Button]:
    offers = await bot.app.reverse.suggestions(stored)
    return [_offer_button(without_asides(offer.label), stored, offer) for offer in offers]


async def _report_button(bot: BotClient, stored: StoredGame) -> list[Button]:
    row, game = stored
    shown = (await bot.app.secrets.referee(row.owner)).shown(game)
    return await report_button(bot, row.owner, shown, "" if stored.is_playing else game.secret.thing.name)


def _afterwards(stored: StoredGame) -> list[Button]:
    row = stored.row
    if row.day is None:
        buttons = [button("Play again", "rv-new", row.theme, style=ButtonStyle.primary)]
    else:
        post = button("Post result", "rv-post", row.id, style=ButtonStyle.primary)
        buttons = [post, button("Ranking", "rv-ranking", row.day)]
    has_answers = any(move.kind != "guess" and move.key for move in stored.game.moves)
    return [*buttons, button("Dispute", "rv-dispute", row.id)] if has_answers else buttons


def _offer_button(label: str, stored: StoredGame, offer: Offer) -> Button:
    return button(label, "rv-pick", stored.row.id, *offer.action)


def _fits(offer: Offer) -> bool:
    return ":" not in offer.action.text and units(offer.action.text) <= _LONGEST_ARGUMENT


def _mark(move: Move) -> str:
    return "💡" if move.kind == "hint" else (_GUESS_MARKS if move.kind == "guess" else _MARKS)[move.verdict]


def _asked(move: Move) -> str:
    text = clip(escape(move.text), _LONGEST_LINE)
    return f"Is it {text}?" if move.kind == "guess" else text


def marks(moves: Sequence[Move]) -> str:
    """A game in emoji. Everyone is suggested the same questions, so a yes or a no would be a spoiler."""
    shown = ["🟦" if move.kind == "question" else _mark(move) for move in moves if not move.is_free]
    return "\n".join("".join(shown[start : start + 10]) for start in range(0, len(shown), 10))
