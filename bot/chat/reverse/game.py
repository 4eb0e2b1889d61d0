"""/20q reverse, /20q ask and /20q guess, and the buttons of a reverse game, public or daily."""

from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands

from bot.chat.kit import channels
from bot.chat.kit.channels import GameKind, Opening, PublicGame
from bot.chat.kit.escape import clip, escape
from bot.chat.kit.messages import delete_message
from bot.chat.kit.permissions import is_moderator
from bot.chat.kit.replies import Screen, defer_if_slow, send, show_form, update, updates
from bot.chat.kit.routes import (
    BotClient,
    Interaction,
    Routes,
    Typed,
    button,
    custom_id,
    filled_in,
    owner_of,
    subject_of,
)
from bot.chat.reverse.board import answer, board, ending, offered, redraw, repeated
from bot.chat.reverse.daily import daily_board
from bot.game.play.game import ANYTHING, THEMES
from bot.game.play.rules import TURNS
from bot.game.reverse.turns import Action, Outcome
from bot.refusal import Refusal
from bot.services.reverse.games import StoredGame
from bot.text.validate import MAX_NAME, MAX_QUESTION
from bot.text.wording import counted

Typing = Literal["ask", "guess"]
# More than a phone shows above its keyboard.
_MOST_COMPLETIONS = 10
_LONGEST_CHOICE = 100


async def _questions(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    app, owner = interaction.client.app, owner_of(interaction)
    public = await app.reverse.current(interaction.channel_id or 0)
    stored = public or await app.daily.current(owner, interaction.user.id)
    game = stored.game if stored else None
    meanings = app.secrets.complete(owner, typed[:MAX_QUESTION], _MOST_COMPLETIONS, game)
    texts = (clip(meaning.text, _LONGEST_CHOICE) for meaning in meanings)
    return [app_commands.Choice(name=text, value=text) for text in texts]


@app_commands.command(description="I think of something, and the channel asks the questions")
@app_commands.describe(theme="What kind of thing it will be")
@app_commands.choices(theme=[app_commands.Choice(name=theme, value=theme) for theme in THEMES])
async def reverse(interaction: Interaction, theme: str = ANYTHING) -> None:
    await _start(interaction, theme)


@app_commands.command(description="Ask a yes-or-no question about what I'm thinking of")
@app_commands.describe(question="In your own words")
@app_commands.autocomplete(question=_questions)
async def ask(interaction: Interaction, question: Typed) -> None:
    await _typed(interaction, Action("ask", question))


@app_commands.command(description="Guess what I'm thinking of")
@app_commands.describe(name="Any of its names")
async def guess(interaction: Interaction, name: Typed) -> None:
    await _typed(interaction, Action("guess", name))


async def _start(interaction: Interaction, theme: str = ANYTHING) -> None:
    await channels.start(interaction, KIND.name, theme)


async def _begin(interaction: Interaction, channel_id: int, theme: str) -> Opening:
    bot, games = interaction.client, interaction.client.app.reverse
    stored = await games.begin(owner_of(interaction), channel_id, interaction.user.id, theme)
    return Opening(await board(bot, stored), partial(games.posted, stored.row.id))


async def _current(bot: BotClient, channel_id: int) -> PublicGame | None:
    if not (stored := await bot.app.reverse.current(channel_id)):
        return None
    row = stored.row

    async def end(state: Literal["stopped", "expired"]) -> Screen:
        return await board(bot, await bot.app.reverse.end(row.id, state))

    return PublicGame(row.user_id, row.message_id, row.touched_at, True, partial(board, bot, stored), end)


async def _typed(interaction: Interaction, action: Action) -> None:
    """A command names no game. If it could be for their daily try or the channel's game, the user picks."""
    app = interaction.client.app
    public = await app.reverse.current(interaction.channel_id or 0)
    own = await app.daily.current(owner_of(interaction), interaction.user.id)
    if public and own and app.reverse.is_in_use(own):
        games = {"My daily puzzle": own, "The channel's game": public}
        choices = [button(label, "rv-for", each.row.id, action.kind) for label, each in games.items()]
        await send(interaction, Screen(f"### {escape(action.text)}\nWhich game is that for?", rows=[choices]))
    elif stored := public or own:
        await _act(interaction, stored.row.id, action)
    else:
        raise Refusal("I'm not thinking of anything here. Start with /20q reverse, or /20q daily.")


async def _act(interaction: Interaction, game: int, action: Action, seen_hints: int | None = None) -> None:
    """Take the turn, and show it: in place of the pressed message if there is one, and on a public board."""
    bot, pressed = interaction.client, interaction.message
    work = _taken(interaction, game, action, seen_hints)
    stored, outcome, screen = await defer_if_slow(interaction, work, in_place=bool(pressed))
    has_moved = bool(outcome and outcome.move and not outcome.is_repeat)
    if pressed and (
        pressed.flags.ephemeral or (_is_on_board(interaction, stored) and (has_moved or not outcome))
    ):
        await update(interaction, screen)
    else:
        await send(interaction, screen, private=stored.is_daily or not has_moved)
    if has_moved and not stored.is_daily:
        await redraw(bot, game, stored if _is_on_board(interaction, stored) else None)


async def _taken(
    interaction: Interaction, game: int, action: Action, seen_hints: int | None
) -> tuple[StoredGame, Outcome | None, Screen]:
    bot = interaction.client
    stored, outcome = await bot.app.reverse.take(game, interaction.user.id, action, seen_hints)
    if _is_on_board(interaction, stored) and interaction.message and not stored.row.message_id:
        # Discord posted the board, but we never heard so.
        await bot.app.reverse.posted(game, interaction.message.id)
    return stored, outcome, await _shown(interaction, stored, outcome)


async def _shown(interaction: Interaction, stored: StoredGame, outcome: Outcome | None) -> Screen:
    bot, move = interaction.client, outcome.move if outcome else None
    if outcome and not move:
        return offered(stored, outcome)
    repeat = repeated(move) if outcome and move and outcome.is_repeat else ""
    if stored.is_daily:
        return await daily_board(bot, stored, repeat)
    if repeat:
        return Screen(repeat)
    if not move or _is_on_board(interaction, stored):
        return await board(bot, stored)
    left = f"-# {interaction.user.mention} asked · {counted(TURNS - stored.game.turns, 'turn')} left"
    lines = [answer(move), left if stored.is_playing else await ending(bot, stored)]
    return Screen("\n".join(lines), rows=[[button("Show the board", "rv-board", stored.row.id)]])


def _is_on_board(interaction: Interaction, stored: StoredGame) -> bool:
    """A board may have moved down the channel while its form was open."""
    pressed = interaction.message
    return pressed is not None and not pressed.flags.ephemeral and stored.row.message_id in (None, pressed.id)


async def _open_form(interaction: Interaction, game: int, kind: Typing) -> None:
    title, label, example, longest = {
        "ask": ("Ask me", "A yes-or-no question, in your own words", "can you eat it", MAX_QUESTION),
        "guess": ("Guess", "What am I thinking of?", "a penguin", MAX_NAME),
    }[kind]
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", placeholder=example, max_length=longest
    )
    await show_form(
        interaction, title, custom_id("rv-typed", game, kind), discord.ui.Label(text=label, component=text)
    )


async def _ask(interaction: Interaction, game: int) -> None:
    await _open_form(interaction, game, "ask")


async def _guess(interaction: Interaction, game: int) -> None:
    await _open_form(interaction, game, "guess")


async def _submit(interaction: Interaction, game: int, kind: Typing) -> None:
    await _act(interaction, game, Action(kind, filled_in(interaction)["text"]))


async def _choose_game(interaction: Interaction, game: int, kind: Typing) -> None:
    await _act(interaction, game, Action(kind, subject_of(interaction)))


async def _pick(interaction: Interaction, game: int, kind: Literal["pick", "guess"], text: str) -> None:
    await _act(interaction, game, Action(kind, text))


async def _hint(interaction: Interaction, game: int, seen_hints: int) -> None:
    await _act(interaction, game, Action("hint"), seen_hints)


@updates
async def _give_up(interaction: Interaction, game: int) -> Screen:
    games = interaction.client.app.reverse
    stored = await games.find(game)
    if stored.is_playing and stored.row.user_id != interaction.user.id and not is_moderator(interaction):
        raise Refusal("Only whoever started this game, or a moderator, can give up.")
    return await board(interaction.client, await games.end(game, "stopped"))


async def _show_board(interaction: Interaction, game: int) -> None:
    """A public board moves down to whoever has lost sight of it."""
    bot = interaction.client
    async with bot.starting[interaction.channel_id or 0]:
        stored = await bot.app.reverse.find(game)
        if stored.is_daily:
            return await update(interaction, daily_board(bot, stored))
        await bot.app.reverse.posted(game, await send(interaction, board(bot, stored), private=False) or 0)
    return await delete_message(bot, stored.row.channel_id or 0, stored.row.message_id)


KIND = GameKind("reverse", _current, _begin)
ROUTES: Routes = {
    "rv-new": _start,
    "rv-ask": _ask,
    "rv-guess": _guess,
    "rv-typed": _submit,
    "rv-for": _choose_game,
    "rv-pick": _pick,
    "rv-hint": _hint,
    "rv-give-up": _give_up,
    "rv-board": _show_board,
}
