"""How /wait learns a person's taste: "I'd wait" and "I'd leave", the quiz, and their own tree."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.id3.dialogue import dialogue_screen, opinion_buttons
from bot.chat.id3.options import person_of
from bot.chat.id3.wait import wait_screen
from bot.chat.kit.replies import Screen, updates
from bot.chat.kit.routes import Component, Interaction, Routes, button, owner_of
from bot.formats.id3.restaurant import described, learned_from, read_scenario, write_scenario
from bot.id3.taste.scenarios import Opinion, values_in
from bot.services.id3.dialogue import DialogueMove
from bot.services.id3.jobs import View
from bot.services.id3.tastes import QUIZ_LENGTH, Taste, Tastes, next_in_quiz
from bot.services.id3.trees import RESTAURANT, Stored
from bot.text.wording import counted

_INTRODUCTION = (
    f"I can learn when **you** would wait. Take a quiz of {QUIZ_LENGTH} scenarios, "
    "or press **I'd wait** or **I'd leave** under any verdict."
)
_PRIVACY = "-# Your tree is yours alone, in every server. `/20q forget-me` removes it."


def _tastes(interaction: Interaction) -> Tastes:
    return interaction.client.app.models.tastes


async def _overview(interaction: Interaction) -> Screen:
    taste = await _tastes(interaction).of(person_of(interaction))
    quiz = button("Take the quiz", "wait-quiz", 1, style=ButtonStyle.primary)
    ask = button("Should I wait?", "wait-ask")
    if not taste.opinions:
        return Screen(f"### Your taste\n{_INTRODUCTION}\n{_PRIVACY}", rows=[[quiz, ask]])
    usual = await interaction.client.app.models.named(owner_of(interaction), RESTAURANT)
    whose = "the book's" if usual.built_in else "the server's"
    lines = [
        "### Your taste",
        f"Your tree is {learned_from(len(taste.opinions))}. Each round of the quiz makes it surer.",
        f"`/wait` answers from {'**your** tree' if taste.in_use else f'**{whose}** tree'}.",
        _PRIVACY,
    ]
    switch = button(f"Use {whose if taste.in_use else 'my'} tree", "wait-use", not taste.in_use)
    rows = [
        [quiz, button("See my tree", "wait-tree")],
        [ask, switch],
        [button("Erase my answers", "wait-erase", False)],
    ]
    return Screen("\n".join(lines), rows=rows)


@updates
async def _opinion(interaction: Interaction, scenario: str, label: int) -> Screen:
    person, opinion = person_of(interaction), Opinion(read_scenario(scenario), label)
    taste = await _tastes(interaction).add(person, opinion)
    move = DialogueMove(given=tuple(values_in(opinion.scenario).items()))
    verdict = await dialogue_screen(interaction, Stored.own(person, taste), move)
    undo = button("Undo", "wait-undo", len(taste.opinions), scenario)
    return replace(verdict, rows=[[undo, button("My taste", "wait-taste")], *verdict.rows[1:]])


@updates
async def _undo(interaction: Interaction, number: int, scenario: str) -> Screen:
    await _tastes(interaction).undo(person_of(interaction), number)
    return await wait_screen(interaction, tuple(values_in(read_scenario(scenario)).items()))


async def _quiz_screen(interaction: Interaction, taste: Taste, turn: int) -> Screen:
    if turn > QUIZ_LENGTH:
        return await _overview(interaction)
    scenario = await next_in_quiz(taste)
    lines = [f"### Would you wait? {turn} of {QUIZ_LENGTH}", *(f"- {line}" for line in described(scenario))]
    back = button("Back", "wait-quiz", turn - 1, len(taste.opinions), disabled=turn == 1)
    leaving: list[Component] = [back, button("Stop", "wait-taste")]
    return Screen(
        "\n".join(lines), rows=[opinion_buttons("wait-answer", turn, write_scenario(scenario)), leaving]
    )


@updates
async def _quiz(interaction: Interaction, turn: int, taken_back: int | None = None) -> Screen:
    tastes, person = _tastes(interaction), person_of(interaction)
    taste = await (tastes.of(person) if taken_back is None else tastes.undo(person, taken_back))
    return await _quiz_screen(interaction, taste, turn)


@updates
async def _answer(interaction: Interaction, turn: int, scenario: str, label: int) -> Screen:
    taste = await _tastes(interaction).add(person_of(interaction), Opinion(read_scenario(scenario), label))
    return await _quiz_screen(interaction, taste, turn + 1)


@updates
async def _tree(interaction: Interaction) -> Screen:
    person = person_of(interaction)
    stored = Stored.own(person, await _tastes(interaction).of(person))
    picture = await interaction.client.app.models.show(person, stored, View("png"))
    return replace(await _overview(interaction), files=[("my-tree.png", picture)])


@updates
async def _use(interaction: Interaction, own: bool) -> Screen:
    await _tastes(interaction).use(person_of(interaction), own)
    return await _overview(interaction)


@updates
async def _erase(interaction: Interaction, confirmed: bool) -> Screen:
    tastes, person = _tastes(interaction), person_of(interaction)
    if confirmed:
        await tastes.erase(person)
        return await _overview(interaction)
    answers = counted(len((await tastes.of(person)).opinions), "answer")
    erase = button("Erase them", "wait-erase", True, style=ButtonStyle.danger)
    text = f"Erase your {answers} and your tree? It cannot be undone."
    return Screen(text, rows=[[erase, button("Cancel", "wait-taste")]])


@updates
async def _ask(interaction: Interaction) -> Screen:
    return await wait_screen(interaction)


ROUTES: Routes = {
    "wait-taste": updates(_overview),
    "wait-opinion": _opinion,
    "wait-undo": _undo,
    "wait-quiz": _quiz,
    "wait-answer": _answer,
    "wait-tree": _tree,
    "wait-use": _use,
    "wait-erase": _erase,
    "wait-ask": _ask,
}
