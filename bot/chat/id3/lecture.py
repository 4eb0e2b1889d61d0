"""/id3 gains, trace, curve and overfit."""

from collections.abc import Callable, Coroutine
from typing import Any

from discord import ButtonStyle, app_commands

from bot.chat.id3.options import LONGEST_BLOCK, named_tree, pressed_tree, tree_names
from bot.chat.kit.escape import escape, fenced, units
from bot.chat.kit.replies import LONGEST_CONTENT, Screen, sends, updates
from bot.chat.kit.routes import Command, Commands, Interaction, Routes, Typed, button, owner_of
from bot.formats.id3.reports import HOW_GAIN_IS_WORKED
from bot.services.id3 import lecture
from bot.services.id3.trees import Stored
from bot.text.wording import listed

Handler = Callable[..., Coroutine[Any, Any, None]]


def _about_a_tree(description: str) -> Callable[[Handler], Command]:
    """Makes a command whose one option is a tree's name."""

    def decorate(handler: Handler) -> Command:
        handler = app_commands.autocomplete(name=tree_names)(
            app_commands.describe(name="Which tree")(handler)
        )
        return app_commands.command(description=description)(handler)

    return decorate


@_about_a_tree("The entropy of a tree's examples, and each attribute's gain with its arithmetic")
@sends(private=False)
async def gains(interaction: Interaction, name: Typed) -> Screen:
    stored = await named_tree(interaction, name)
    table, worked = await interaction.client.app.models.examine(owner_of(interaction), stored, lecture.gains)
    lines = [f"Gains for **{escape(stored.name)}**", fenced("\n".join(table), LONGEST_BLOCK)]
    lines.append(f"-# {HOW_GAIN_IS_WORKED}")
    lines += [f"**{escape(what)}**\n{escape(arithmetic)}" for what, arithmetic in worked]
    while units("\n".join(lines)) > LONGEST_CONTENT:
        lines.pop()
    return Screen("\n".join(lines))


@_about_a_tree("Watch ID3 grow a tree, a step at a time")
@sends(private=False)
async def trace(interaction: Interaction, name: Typed) -> Screen:
    return await _step_screen(interaction, await named_tree(interaction, name), 1)


async def _step_screen(interaction: Interaction, stored: Stored, number: int) -> Screen:
    models = interaction.client.app.models
    step, count = await models.examine(owner_of(interaction), stored, lecture.trace_step, number)
    lines = [
        f"### {escape(stored.name)}: step {number} of {count:,}",
        *([f"-# Under {escape(listed(step.way))}"] if step.way else []),
        f"**{escape(step.heading)}**",
        *(f"- {escape(line.strip())}" if line[0] == " " else escape(line) for line in step.lines),
    ]
    back = button("Back", "id3-step", stored.digest, number - 1, disabled=number == 1)
    next_ = button(
        "Next", "id3-step", stored.digest, number + 1, style=ButtonStyle.primary, disabled=number == count
    )
    return Screen("\n".join(lines), rows=[[back, next_, button("All as a file", "id3-trace", stored.digest)]])


@updates
async def _step(interaction: Interaction, digest: str, number: int) -> Screen:
    return await _step_screen(interaction, await pressed_tree(interaction, digest), number)


@sends()
async def _whole_trace(interaction: Interaction, digest: str) -> Screen:
    stored = await pressed_tree(interaction, digest)
    text = await interaction.client.app.models.examine(owner_of(interaction), stored, lecture.whole_trace)
    return Screen(files=[("trace.txt", text)])


@_about_a_tree("How a tree gets better as it sees more of its examples")
@sends(private=False)
async def curve(interaction: Interaction, name: Typed) -> Screen:
    return await _chart(interaction, name, "Learning curve", lecture.curve)


@_about_a_tree("Accuracy on training and test examples as a tree grows, and what pruning does")
@sends(private=False)
async def overfit(interaction: Interaction, name: Typed) -> Screen:
    return await _chart(interaction, name, "Training against test", lecture.overfit)


async def _chart(
    interaction: Interaction, name: str, title: str, job: Callable[[bytes, bool], lecture.Chart]
) -> Screen:
    stored = await named_tree(interaction, name)
    lines, picture = await interaction.client.app.models.chart(owner_of(interaction), stored, job)
    text = f"{title} for **{escape(stored.name)}**\n" + fenced("\n".join(lines), LONGEST_BLOCK)
    return Screen(text, files=[(f"{job.__name__}.png", picture)])


COMMANDS: Commands = [gains, trace, curve, overfit]
ROUTES: Routes = {"id3-step": _step, "id3-trace": _whole_trace}
