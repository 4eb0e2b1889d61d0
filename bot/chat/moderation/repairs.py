"""/20q-mod thing and /20q-mod question."""

import math
from collections.abc import Awaitable
from itertools import groupby

from discord import app_commands

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import Commands, Interaction, Routes, Typed, button, owner_of, subject_of
from bot.chat.moderation import autocomplete
from bot.chat.moderation.entries import undo_button
from bot.chat.moderation.review import with_reminder
from bot.chat.play.board import MARKS
from bot.game.play.answers import Answer
from bot.services.moderation.repairs import Done, Moderator

_PAGE = 25
_ANSWERS = [app_commands.Choice(name=answer.word.capitalize(), value=answer.name) for answer in Answer]

things = app_commands.Group(name="thing", description="See or repair a thing, for this server only")
questions = app_commands.Group(name="question", description="Repair a question, for this server only")


@things.command(description="See what I believe about a thing")
@app_commands.describe(thing="The thing")
@app_commands.autocomplete(thing=autocomplete.things)
@sends()
async def show(interaction: Interaction, thing: Typed) -> Screen:
    return await _beliefs(interaction, thing, 0)


@things.command(description="Correct what I believe about a thing")
@app_commands.describe(thing="The thing", question="The question", answer="The right answer")
@app_commands.autocomplete(thing=autocomplete.things, question=autocomplete.questions)
@app_commands.choices(answer=_ANSWERS)
async def correct(interaction: Interaction, thing: Typed, question: Typed, answer: str) -> None:
    await _report(
        interaction, interaction.client.app.repairs.correct(_by(interaction), thing, question, Answer[answer])
    )


@things.command(description="Give a thing another name")
@app_commands.describe(thing="The thing", name="As it would end “Is it …?”")
@app_commands.autocomplete(thing=autocomplete.things)
async def rename(interaction: Interaction, thing: Typed, name: Typed) -> None:
    await _report(interaction, interaction.client.app.repairs.rename(_by(interaction), "thing", thing, name))


@things.command(name="merge", description="Make two things one, with the answers of both")
@app_commands.describe(thing="The one that goes", into="The one that stays")
@app_commands.autocomplete(thing=autocomplete.things, into=autocomplete.things)
async def merge_things(interaction: Interaction, thing: Typed, into: Typed) -> None:
    await _report(interaction, interaction.client.app.repairs.merge(_by(interaction), "thing", thing, into))


@things.command(name="remove", description="Remove a thing")
@app_commands.describe(thing="The thing")
@app_commands.autocomplete(thing=autocomplete.things)
async def remove_thing(interaction: Interaction, thing: Typed) -> None:
    await _report(interaction, interaction.client.app.repairs.remove(_by(interaction), "thing", thing))


@questions.command(description="Put a question in other words, keeping its answers")
@app_commands.describe(question="The question", wording="Its new words")
@app_commands.autocomplete(question=autocomplete.questions)
async def reword(interaction: Interaction, question: Typed, wording: Typed) -> None:
    await _report(
        interaction, interaction.client.app.repairs.rename(_by(interaction), "question", question, wording)
    )


@questions.command(name="merge", description="Make two questions that ask the same one")
@app_commands.describe(question="The one that goes", into="The one that stays")
@app_commands.autocomplete(question=autocomplete.questions, into=autocomplete.questions)
async def merge_questions(interaction: Interaction, question: Typed, into: Typed) -> None:
    await _report(
        interaction, interaction.client.app.repairs.merge(_by(interaction), "question", question, into)
    )


@questions.command(name="remove", description="Remove a question")
@app_commands.describe(question="The question")
@app_commands.autocomplete(question=autocomplete.questions)
async def remove_question(interaction: Interaction, question: Typed) -> None:
    await _report(interaction, interaction.client.app.repairs.remove(_by(interaction), "question", question))


def _by(interaction: Interaction) -> Moderator:
    return Moderator(owner_of(interaction), interaction.user.id)


@sends()
async def _report(interaction: Interaction, repair: Awaitable[Done]) -> Screen:
    entry, summary = await repair
    return await with_reminder(interaction, Screen(f"{escape(summary)}.", rows=[[undo_button(entry)]]))


async def _beliefs(interaction: Interaction, typed: str, page: int) -> Screen:
    thing, answers = await interaction.client.app.repairs.beliefs(owner_of(interaction), typed)
    lines = [f"Also called {clip(escape(', '.join(thing.other_names)), 300)}"] if thing.other_names else []
    for answer, group in groupby(answers[page * _PAGE :][:_PAGE], key=lambda pair: pair[1]):
        lines.append(f"### {MARKS[answer]} {answer.word.capitalize()}")
        lines += (clip(escape(question), 130) for question, _ in group)
    pages = max(math.ceil(len(answers) / _PAGE), 1)
    text = "\n".join(
        [
            f"### {escape(thing.name)}",
            *(lines or ["I have no answers about it yet."]),
            f"-# Page {page + 1} of {pages} · `/20q-mod thing correct` changes an answer",
        ]
    )
    turning = [
        button("Previous", "mod-beliefs", page - 1, disabled=page == 0),
        button("Next", "mod-beliefs", page + 1, disabled=page + 1 >= pages),
    ]
    return Screen(text, rows=[turning] if page or pages > 1 else [])


@updates
async def _turn(interaction: Interaction, page: int) -> Screen:
    return await _beliefs(interaction, subject_of(interaction), page)


COMMANDS: Commands = [things, questions]
ROUTES: Routes = {"mod-beliefs": _turn}
