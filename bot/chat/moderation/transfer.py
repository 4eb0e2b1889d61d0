"""/20q-mod export, import and reset."""

import shlex
from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands

from bot.chat.kit.escape import escape, fenced
from bot.chat.kit.files import MOST_BYTES, format_choices, read_attachment, room_for_file, zip_above
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import Commands, Interaction, Routes, Typed, button, owner_of
from bot.chat.moderation import autocomplete
from bot.chat.moderation.entries import undo_button
from bot.chat.moderation.review import with_reminder
from bot.services.moderation.exports import Wanted
from bot.services.moderation.import_report import Report, Way

_INSTEAD = {
    "corrections": "Take them as corrections instead",
    "answers": "Add them as more answers instead",
    "swapped": "Import with yes and no swapped",
}


@app_commands.command(description="Get what I know as a file or a picture")
@app_commands.describe(
    format="JSON unless you choose another",
    taught="Only what this server taught, without the rest of the starter pack",
    depth="How many questions deep an outline or a picture goes",
    thing="Only the branch that leads to this thing",
    with_starter="Put the starter pack's answers in the JSON too, for a bot that has the pack off",
)
@app_commands.rename(with_starter="with-starter")
@app_commands.choices(format=format_choices("json", "outline", "csv", "qa", "png", "svg", "dot"))
@app_commands.autocomplete(thing=autocomplete.things)
@sends()
async def export(
    interaction: Interaction,
    format: str | None = None,
    taught: bool = False,
    depth: app_commands.Range[int, 1, 10_000] | None = None,
    thing: Typed | None = None,
    with_starter: bool = False,
) -> Screen:
    wanted = Wanted(format or ("png" if depth or thing else "json"), taught, depth, thing, with_starter)
    return await with_reminder(interaction, await _exported(interaction, wanted))


@app_commands.command(
    name="import", description="Merge a file into what I know, after showing what would change"
)
@app_commands.describe(file="A JSON export, a table (CSV or a workbook) or a Q:/A: tree")
@sends()
async def import_(interaction: Interaction, file: discord.Attachment) -> Screen:
    data = await read_attachment(file, MOST_BYTES)
    upload, report = await interaction.client.app.imports.propose(owner_of(interaction), file.filename, data)
    buttons = [button("Import", "mod-import", upload, style=ButtonStyle.success)] if report.changes else []
    if report.other_way:
        buttons.append(button(_INSTEAD[report.other_way], "mod-import", upload, report.other_way))
    buttons.append(button("Cancel", "mod-cancel", upload))
    return Screen(_reported("This would bring", report), rows=[buttons] if upload else [])


@app_commands.command(description="Erase all that this server has taught me, after giving you an export")
@sends()
async def reset(interaction: Interaction) -> Screen:
    through = await interaction.client.app.history.newest(owner_of(interaction))
    screen = await _exported(interaction, Wanted())
    text = (
        "This erases every game, lesson, import and repair so far, held ones too, and the score. "
        "It cannot be undone, so **save the export first**: "
        f"importing it brings back what I know.\n{screen.text}"
    )
    buttons = [
        button("Erase it all", "mod-reset", through, style=ButtonStyle.danger),
        button("Cancel", "mod-cancel", 0),
    ]
    return replace(screen, text=text, rows=[buttons])


async def _exported(interaction: Interaction, wanted: Wanted) -> Screen:
    file = await interaction.client.app.exports.write(owner_of(interaction), wanted, zip_above(interaction))
    if len(file.data) <= room_for_file(interaction):
        return Screen(files=[file])
    command = ["breadbox", "export", "--server", str(interaction.guild_id), "--format", wanted.format]
    command += ["--taught"] if wanted.taught_only else []
    command += ["--with-starter"] if wanted.with_starter else []
    command += ["--depth", str(wanted.depth)] if wanted.depth else []
    command += ["--thing", wanted.thing] if wanted.thing else []
    command += ["-o", file.name.removesuffix(".zip")]
    return Screen(
        "The export is too large for Discord, even zipped. Whoever hosts me can make it with:\n"
        + fenced(shlex.join(command), 1000)
    )


def _reported(title: str, report: Report) -> str:
    changes = [f"- {escape(change)}" for change in report.changes]
    # Without an empty line, Discord draws what follows a list inside its last item.
    lines = [*changes, *[""] * bool(changes and report.notes), *map(escape, report.notes)]
    title = title if report.changes else "There is nothing new in that file"
    return "\n".join([f"### {title}", *lines])


@updates
async def _confirm(interaction: Interaction, upload: int, way: Way | None = None) -> Screen:
    imports, owner = interaction.client.app.imports, owner_of(interaction)
    report = await imports.confirm(owner, interaction.user.id, upload, way)
    rows = [[undo_button(report.entry)]] if report.entry else []
    return await with_reminder(interaction, Screen(_reported("Imported", report), rows=rows))


@updates
async def _cancel(interaction: Interaction, upload: int) -> Screen:
    await interaction.client.app.imports.cancel(owner_of(interaction), upload)
    return Screen("Cancelled. Nothing has changed.")


@updates
async def _reset(interaction: Interaction, through: int) -> Screen:
    kept = await interaction.client.app.history.reset(owner_of(interaction), through)
    return Screen(f"Erased. {kept or 'I am starting afresh here.'}", files=None)


COMMANDS: Commands = [export, import_, reset]
ROUTES: Routes = {"mod-import": _confirm, "mod-cancel": _cancel, "mod-reset": _reset}
