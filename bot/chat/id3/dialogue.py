"""The dialogue behind /wait and /id3 classify: a question at a time, then the verdict."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle

from bot.chat.id3.options import pressed_tree
from bot.chat.kit.escape import clip, escape, unescape
from bot.chat.kit.replies import Screen, post_here, show_form, updates
from bot.chat.kit.routes import (
    Button,
    Component,
    Interaction,
    Routes,
    button,
    chosen,
    custom_id,
    filled_in,
)
from bot.formats.id3.restaurant import question_for, write_scenario
from bot.id3.taste.scenarios import LEAVE, WAIT
from bot.services.id3.dialogue import Asking, DialogueMove, OfferedAnswer
from bot.services.id3.trees import Stored
from bot.services.id3.verdicts import Answered
from bot.text.clean import plain

# Up to this many values are buttons. More go in menus, a few menus to a page.
MOST_BUTTONS, MENU_SIZE, MENUS = 12, 25, 3
# The characters of labels that fit across a phone.
ROW_LENGTH = 32
# These keep a path short enough to read.
MOST_STEPS, LONGEST_STEP = 20, 110


async def dialogue_screen(
    interaction: Interaction, stored: Stored, move: DialogueMove, page: int = 0
) -> Screen:
    """To be sent in private, so that the channel's game stays in view and nobody else can press a button."""
    result = await interaction.client.app.models.consult(stored, move)
    title = f"### {'Should I wait for a table?' if stored.waiting else escape(stored.name)}"
    if isinstance(result, Answered):
        lines = [f"## {_short(result.outcome)}", *_steps(result.path), ""]
        lines += [*(f"-# {escape(line)}" for line in result.grounds), *map(escape, result.remarks)]
        return Screen("\n".join([title, *lines]), rows=_afterwards(stored, result, move))
    question = (
        stored.waiting and question_for(result.attribute)
    ) or f"{_short(result.attribute.rstrip('?'))}?"
    lines = [title, *_steps(result.so_far), *map(escape, result.notes), f"## {question}"]
    return Screen("\n".join(lines), rows=_answers(stored, result, page))


def _short(text: str) -> str:
    return clip(escape(text), LONGEST_STEP)


def _steps(steps: Sequence[str]) -> list[str]:
    hidden = [f"- …{len(steps) - MOST_STEPS} earlier"] if len(steps) > MOST_STEPS else []
    return hidden + [f"- {_short(step)}" for step in steps[-MOST_STEPS:]]


def _label(choice: OfferedAnswer, limit: int) -> str:
    return clip(plain(choice.text), limit) or "(blank)"


def _answers(stored: Stored, asking: Asking, page: int) -> list[list[Component]]:
    def press(label: str, action: object, **style: Any) -> Button:
        return button(label, "id3-ask", stored.digest, asking.trail, action, **style)

    rows: list[list[Component]] = []
    choices = asking.choices
    if len(choices) <= MOST_BUTTONS:
        longest = max(len(_label(choice, 80)) for choice in choices)
        across = max(min(ROW_LENGTH // longest, 4), -(-len(choices) // 4))
        buttons: list[Component] = [
            press(_label(c, 80), c.answer, style=ButtonStyle.primary) for c in choices
        ]
        rows = [buttons[start : start + across] for start in range(0, len(buttons), across)]
    else:
        choices = sorted(choices, key=lambda choice: choice.text.casefold())
        menus = [choices[start : start + MENU_SIZE] for start in range(0, len(choices), MENU_SIZE)]
        for number, menu in enumerate(menus[page * MENUS : (page + 1) * MENUS]):
            select = discord.ui.Select[Any](
                custom_id=custom_id("id3-ask", stored.digest, asking.trail, f"menu{number}"),
                placeholder=f"{_label(menu[0], 20)} to {_label(menu[-1], 20)}",
                options=[discord.SelectOption(label=_label(c, 100), value=str(c.answer)) for c in menu],
            )
            rows.append([select])
        if len(menus) > MENUS:
            earlier = press("Earlier values", f"page{page - 1}", disabled=page == 0)
            rows.append(
                [earlier, press("Later values", f"page{page + 1}", disabled=len(menus) <= (page + 1) * MENUS)]
            )
    leaving: list[Component] = [press("Don't know", asking.unknown)]
    if asking.measurement is not None:
        leaving.insert(0, button("Type it", "id3-form", stored.digest, asking.trail, asking.measurement))
    if asking.trail:
        leaving += [press("Back", "back"), press("Decide now", "end")]
    elif stored.waiting:
        leaving.append(button("My taste", "wait-taste"))
    return [*rows, leaving]


def _afterwards(stored: Stored, answered: Answered, move: DialogueMove) -> list[list[Component]]:
    def press(label: str, action: str) -> Button:
        return button(label, "id3-ask", stored.digest, answered.trail, action)

    taste: list[Component] = [button("My taste", "wait-taste")] if stored.waiting else []
    if answered.scenario:
        taste[:0] = opinion_buttons("wait-opinion", write_scenario(answered.scenario))
    again: list[Component] = []
    if answered.trail:
        # After "Decide now", it goes back to the question that was skipped.
        again.append(press("Back", "ask" if move.finish else "back"))
    if answered.trail is not None and not move.flip:
        # The flip must start from the same verdict, so its button remembers that the asking was cut short.
        again.append(press("What would flip it?", "flip-end" if move.finish else "flip"))
    restart = button("Start again", "id3-ask", stored.digest, "", "ask")
    return [taste, again, [button("Post here", "id3-post"), restart]]


def opinion_buttons(route: str, *arguments: object) -> list[Component]:
    """The route gets the class as its last argument."""
    labels = {"I'd wait": WAIT, "I'd leave": LEAVE}
    return [
        button(text, route, *arguments, label, style=ButtonStyle.primary) for text, label in labels.items()
    ]


@updates
async def _press(interaction: Interaction, digest: str, trail: str, action: str) -> Screen:
    stored = await pressed_tree(interaction, digest)
    answer = chosen(interaction) if action.startswith("menu") else action
    move = DialogueMove(
        trail,
        answer=int(answer) if answer.isdigit() else None,
        back=action == "back",
        finish=action.endswith("end"),
        flip=action.startswith("flip"),
    )
    return await dialogue_screen(
        interaction, stored, move, int(action[4:]) if action.startswith("page") else 0
    )


async def _show_form(interaction: Interaction, digest: str, trail: str, measurement: int) -> None:
    content = interaction.message.content if interaction.message else ""
    question = unescape(content.rpartition("\n## ")[2])
    number = discord.ui.TextInput[Any](custom_id="number", max_length=40)
    field: discord.ui.Label[Any] = discord.ui.Label(text=clip(question, 45), component=number)
    await show_form(interaction, "Type the number", custom_id("id3-typed", digest, trail, measurement), field)


@updates
async def _typed(interaction: Interaction, digest: str, trail: str, measurement: int) -> Screen:
    stored = await pressed_tree(interaction, digest)
    move = DialogueMove(trail, typed=(measurement, filled_in(interaction)["number"]))
    return await dialogue_screen(interaction, stored, move)


ROUTES: Routes = {"id3-ask": _press, "id3-form": _show_form, "id3-typed": _typed, "id3-post": post_here}
