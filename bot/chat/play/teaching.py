"""Teach me: two forms, and a private message between them. Nobody else sees the text until it is accepted."""

import asyncio
from contextlib import suppress
from typing import Any

import discord
from discord import ButtonStyle

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.replies import Screen, defer_if_slow, send, show_form, update
from bot.chat.kit.routes import Button, Interaction, Routes, button, chosen, custom_id, filled_in
from bot.chat.play.board import LABELS, board, disagreements, redraw
from bot.chat.play.game import press_of
from bot.chat.play.runners_up import ASKS, runner_up_options
from bot.game.play.answers import Answer
from bot.game.play.lesson_dialogue import PLACING_QUESTIONS, Draft, Reply, TypedQuestion, TypedThing
from bot.services.play.state import LessonSoFar
from bot.text.validate import MAX_NAME, MAX_QUESTION

_STYLES = {Answer.YES: ButtonStyle.success, Answer.NO: ButtonStyle.danger}
# A form cannot be deferred, so it opens without its menu if the server's knowledge takes longer to load.
_MENU_SECONDS = 1


async def _teach(interaction: Interaction, game: int) -> None:
    bot = interaction.client
    lost, draft, version = lesson = await bot.app.games.lesson(press_of(interaction, game))
    if draft.stage == "done" or draft.was_known:
        await send(interaction, _panel(lesson))
        return
    await bot.app.teaching.check_hourly_limit(lost.row.owner, interaction.user.id)
    options = []
    if not draft.thing:
        with suppress(TimeoutError):
            options = await asyncio.wait_for(asyncio.shield(runner_up_options(bot, lost)), _MENU_SECONDS)
    name = _text_field("thing", draft.thing, MAX_NAME, "a dog, water, the Moon, Mario")
    name.required = not options
    fields: list[discord.ui.Label[Any]] = [
        discord.ui.Label(
            text="If not, what was it?" if options else "What were you thinking of?",
            description="Write it as it would end “Is it …?”",
            component=name,
        )
    ]
    if options:
        menu: discord.ui.Select[Any] = discord.ui.Select(
            custom_id="runner-up", options=options, min_values=0, required=False
        )
        fields.insert(0, discord.ui.Label(text=ASKS, component=menu))
    await show_form(interaction, "Teach me", custom_id("teach-thing", game, version), *fields)


async def _pick(interaction: Interaction, game: int) -> None:
    """The menu is on the board, which holds no version. Once the thing is named, a pick changes nothing."""
    _, draft, version = lesson = await interaction.client.app.games.lesson(press_of(interaction, game))
    if draft.was_known:
        await send(interaction, _panel(lesson))
    else:
        await _advance(interaction, game, version, TypedThing(chosen(interaction)))


async def _ask_question(interaction: Interaction, game: int) -> None:
    _, draft, version = lesson = await interaction.client.app.games.lesson(press_of(interaction, game))
    if draft.stage not in ("question", "similar question"):
        await update(interaction, _panel(lesson))
        return
    options = [
        discord.SelectOption(
            label=LABELS[answer], value=answer.name, default=answer is (draft.answer or Answer.YES)
        )
        for answer in (Answer.YES, Answer.NO)
    ]
    await show_form(
        interaction,
        f"Teach me {draft.thing}",
        custom_id("teach-question", game, version),
        discord.ui.Label(
            text="A yes-or-no question",
            description=f"that tells {clip(draft.thing, 40)} from {clip(draft.rival, 40)}",
            component=_text_field("question", draft.question, MAX_QUESTION, "Can it fly?"),
        ),
        discord.ui.Label(
            text=clip(f"The answer for {draft.thing}", 45),
            component=discord.ui.Select(custom_id="answer", options=options),
        ),
    )


# A form or button from before format 2 names no version, and its draft was given version 0.
async def _thing(interaction: Interaction, game: int, version: int = 0) -> None:
    fields = filled_in(interaction)
    name = fields.get("thing", "").strip() or fields.get("runner-up", "")
    await _advance(interaction, game, version, TypedThing(name))


async def _question(interaction: Interaction, game: int, version: int = 0) -> None:
    fields = filled_in(interaction)
    await _advance(interaction, game, version, TypedQuestion(fields["question"], Answer[fields["answer"]]))


async def _skip(interaction: Interaction, game: int, version: int = 0) -> None:
    await _advance(interaction, game, version, TypedQuestion(""))


async def _meant(interaction: Interaction, game: int, agreed: str, version: int = 0) -> None:
    await _advance(interaction, game, version, agreed == "yes")


async def _place(interaction: Interaction, game: int, version: int, answer: Answer | None = None) -> None:
    await _advance(interaction, game, version, answer or False)


async def _advance(interaction: Interaction, game_id: int, version: int, reply: Reply) -> None:
    bot = interaction.client
    teaching = bot.app.games.teach(press_of(interaction, game_id), version, reply)
    lesson = await defer_if_slow(interaction, teaching, in_place=True)
    game, panel = lesson.game, _panel(lesson)
    if interaction.message and interaction.message.flags.ephemeral:
        await update(interaction, panel)
        # A placing answer changes nothing on the board.
        if game.board.revealed and not isinstance(reply, Answer):
            await redraw(bot, game)
    else:
        if game.board.revealed:
            await update(interaction, await board(bot, game))
        await send(interaction, panel)


def _panel(lesson: LessonSoFar) -> Screen:
    game, draft, version = lesson.game.row.id, lesson.draft, lesson.version
    match draft.stage:
        case "thing":
            again = button("Try again", "teach", game, style=ButtonStyle.primary)
            return Screen(f"⚠️ {escape(draft.problem)}", rows=[[again]])
        case "similar thing" | "similar question":
            return _suggestion_panel(game, draft, version)
        case "placing":
            return _placing_panel(game, draft, version)
        case "done" if draft.held:
            return Screen(
                "Thanks! A moderator will look at this lesson first. Until then nobody else sees it."
            )
        case "done":
            return Screen(_thanks(draft))
    return _question_panel(game, draft, version)


def _thanks(draft: Draft) -> str:
    return f"Thanks! I'll remember **{escape(draft.thing)}**."


def _suggestion_panel(game: int, draft: Draft, version: int) -> Screen:
    is_thing = draft.stage == "similar thing"
    also = f" (also called {escape(draft.matched)})" if is_thing and draft.matched else ""
    typed = draft.thing if is_thing else draft.question
    choices = [
        button("Yes, that", "teach-meant", game, "yes", version, style=ButtonStyle.success),
        button("No, keep mine", "teach-meant", game, "no", version),
        button("Type it again", "teach" if is_thing else "teach-ask", game),
    ]
    text = f"You wrote: {escape(typed)}\nDid you mean **{escape(draft.suggestion.rstrip('?'))}**{also}?"
    return Screen(text, rows=[choices])


def _question_panel(game: int, draft: Draft, version: int) -> Screen:
    thing = f"**{escape(draft.thing)}**"
    if draft.problem:
        lines = [f"⚠️ {escape(draft.problem)}"]
    elif draft.saved:
        lines = [f"{_thanks(draft)} If you like, help me with my other guess too."]
    elif draft.was_known:
        lines = [f"I know {thing}, and I've noted your answers.", *disagreements(draft.differences)]
    else:
        lines = [f"I'll ask: “Is it {thing}?” If that reads wrong, change the name."]
    rename = [] if draft.was_known else [button("Change the name", "teach", game)]
    lines.append(f"What question tells {thing} from **{escape(draft.rival)}**?")
    write = "Change my question" if draft.problem else "Write a question"
    choices = [
        button(write, "teach-ask", game, style=ButtonStyle.primary),
        button("Skip" if draft.was_known else "Save without one", "teach-skip", game, version),
    ]
    return Screen("\n".join(lines), rows=[[*choices, *rename]])


def _placing_panel(game: int, draft: Draft, version: int) -> Screen:
    """As on the board, the question is last, next to the buttons."""

    def answers(*choices: Answer) -> list[Button]:
        return [
            button(
                LABELS[each],
                "teach-place",
                game,
                version,
                each,
                style=_STYLES.get(each, ButtonStyle.secondary),
            )
            for each in choices
        ]

    lines = [
        f"{_thanks(draft)} A few more answers will help me guess it.",
        f"-# {draft.placed + 1} of {PLACING_QUESTIONS} at most. Each is saved at once.",
        f"### {escape(draft.question)}",
    ]
    rows = [
        answers(Answer.YES, Answer.NO, Answer.MAYBE),
        answers(Answer.PROBABLY, Answer.PROBABLY_NOT),
        [button("That's enough", "teach-place", game, version)],
    ]
    return Screen("\n".join(lines), rows=rows)


def _text_field(name: str, typed: str, longest: int, example: str) -> discord.ui.TextInput[Any]:
    return discord.ui.TextInput(
        custom_id=name, default=typed[:longest] or None, max_length=longest, placeholder=example
    )


ROUTES: Routes = {
    "teach": _teach,
    "teach-pick": _pick,
    "teach-place": _place,
    "teach-thing": _thing,
    "teach-ask": _ask_question,
    "teach-question": _question,
    "teach-skip": _skip,
    "teach-meant": _meant,
}
