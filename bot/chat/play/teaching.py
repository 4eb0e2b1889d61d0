"""Teach me: two forms, and a private message between them. Nobody else sees the text until it is accepted."""

from typing import Any

import discord
from discord import ButtonStyle

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.replies import Screen, defer_if_slow, send, show_form, update
from bot.chat.kit.routes import Interaction, Routes, button, custom_id, filled_in
from bot.chat.play.board import LABELS, board, disagreements, redraw
from bot.chat.play.game import press_of
from bot.game.play.answers import Answer
from bot.game.play.lesson_dialogue import Reply, TypedQuestion, TypedThing
from bot.services.play.state import LessonSoFar
from bot.text.validate import MAX_NAME, MAX_QUESTION


async def _teach(interaction: Interaction, game: int) -> None:
    _, draft, version = lesson = await interaction.client.app.games.lesson(press_of(interaction, game))
    if draft.stage == "done" or draft.was_known:
        await send(interaction, _panel(lesson))
        return
    name = _text_field("thing", draft.thing, MAX_NAME, "a dog, water, the Moon, Mario")
    field: discord.ui.Label[Any] = discord.ui.Label(
        text="What were you thinking of?", description="Write it as it would end “Is it …?”", component=name
    )
    await show_form(interaction, "Teach me", custom_id("teach-thing", game, version), field)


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
    await _advance(interaction, game, version, TypedThing(filled_in(interaction)["thing"]))


async def _question(interaction: Interaction, game: int, version: int = 0) -> None:
    fields = filled_in(interaction)
    await _advance(interaction, game, version, TypedQuestion(fields["question"], Answer[fields["answer"]]))


async def _skip(interaction: Interaction, game: int, version: int = 0) -> None:
    await _advance(interaction, game, version, TypedQuestion(""))


async def _meant(interaction: Interaction, game: int, agreed: str, version: int = 0) -> None:
    await _advance(interaction, game, version, agreed == "yes")


async def _advance(interaction: Interaction, game_id: int, version: int, reply: Reply) -> None:
    bot = interaction.client
    teaching = bot.app.games.teach(press_of(interaction, game_id), version, reply)
    lesson = await defer_if_slow(interaction, teaching, in_place=True)
    game, panel = lesson.game, _panel(lesson)
    if interaction.message and interaction.message.flags.ephemeral:
        await update(interaction, panel)
        if game.board.revealed:
            await redraw(bot, game)
    else:
        if game.board.revealed:
            await update(interaction, await board(bot, game))
        await send(interaction, panel)


def _panel(lesson: LessonSoFar) -> Screen:
    game, draft, version = lesson.game.row.id, lesson.draft, lesson.version
    thing = f"**{escape(draft.thing)}**"
    problem = [f"⚠️ {escape(draft.problem)}"] if draft.problem else []
    match draft.stage:
        case "thing":
            return Screen(
                "\n".join(problem), rows=[[button("Try again", "teach", game, style=ButtonStyle.primary)]]
            )
        case "similar thing" | "similar question":
            typed = draft.thing if draft.stage == "similar thing" else draft.question
            choices = [
                button("Yes, that", "teach-meant", game, "yes", version, style=ButtonStyle.success),
                button("No, keep mine", "teach-meant", game, "no", version),
            ]
            text = f"You wrote: {escape(typed)}\nDid you mean **{escape(draft.suggestion.rstrip('?'))}**?"
            return Screen(text, rows=[choices])
        case "done" if draft.held:
            return Screen(
                "Thanks! A moderator will look at this lesson first. Until then nobody else sees it."
            )
        case "done":
            return Screen(f"Thanks! I'll remember {thing}.")
    lines = [*problem]
    if draft.saved and not problem:
        lines = [f"Thanks! I'll remember {thing}. If you like, help me with my other guess too."]
    elif draft.was_known and not problem:
        lines = [f"I know {thing}, and I've noted your answers.", *disagreements(draft.differences)]
    lines.append(f"What question tells {thing} from **{escape(draft.rival)}**?")
    choices = [
        button(
            "Change my question" if problem else "Write a question",
            "teach-ask",
            game,
            style=ButtonStyle.primary,
        ),
        button("Skip" if draft.was_known else "Save without one", "teach-skip", game, version),
        *([] if draft.was_known else [button("Change the name", "teach", game)]),
    ]
    return Screen("\n".join(lines), rows=[choices])


def _text_field(name: str, typed: str, longest: int, example: str) -> discord.ui.TextInput[Any]:
    return discord.ui.TextInput(
        custom_id=name, default=typed[:longest] or None, max_length=longest, placeholder=example
    )


ROUTES: Routes = {
    "teach": _teach,
    "teach-thing": _thing,
    "teach-ask": _ask_question,
    "teach-question": _question,
    "teach-skip": _skip,
    "teach-meant": _meant,
}
