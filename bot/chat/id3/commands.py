"""/id3, and /20q-mod train and delete-tree."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat.id3.dialogue import begin
from bot.chat.kit.escape import clip, escape, fenced
from bot.chat.kit.files import MOST_BYTES, format_choices, read_attachment, room_for_file
from bot.chat.kit.replies import COLOUR, LONGEST_CONTENT, Screen, send, update
from bot.chat.kit.routes import MOST_CHOICES, Commands, Interaction, Routes, Typed, button, owner_of
from bot.formats.id3.training_table import Reading
from bot.id3.learning.model import MAX_TREES, Method
from bot.refusal import Refusal
from bot.services.id3.dialogue import pairs_in
from bot.services.id3.jobs import TOO_LARGE, TrainingOptions, names_in
from bot.services.id3.trees import Stored

# Text that is longer goes in a file.
LONGEST_BLOCK = 1900
Names = app_commands.Range[str, 0, 1000]


async def _trees(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    trees = await interaction.client.app.models.listing(owner_of(interaction))
    names = [tree.name for tree in trees if typed.strip().casefold() in tree.name]
    return [app_commands.Choice(name=name, value=name) for name in names[:MOST_CHOICES]]


async def _named(interaction: Interaction, name: str) -> Stored:
    return await interaction.client.app.models.named(owner_of(interaction), name)


@app_commands.command(name="list", description="This server's decision trees")
async def list_(interaction: Interaction) -> None:
    async def listed() -> Screen:
        embed = discord.Embed(colour=COLOUR, title="Decision trees")
        trees = await interaction.client.app.models.listing(owner_of(interaction))
        entries = (f"**{escape(tree.name)}**\n{escape(tree.description)}" for tree in trees)
        embed.description = "\n".join(clip(entry, 4000 // len(trees) - 1) for entry in entries)
        embed.set_footer(text="A moderator adds one from a CSV file with /20q-mod train.")
        return Screen(embed=embed)

    await send(interaction, listed())


@app_commands.command(description="Show a tree")
@app_commands.describe(
    name="Which tree",
    format="A picture unless you choose another",
    depth="How many questions deep a picture or an outline goes",
    tree="Which tree of a forest",
)
@app_commands.choices(format=format_choices("png", "outline", "rules", "svg", "json", "dot"))
@app_commands.autocomplete(name=_trees)
async def show(
    interaction: Interaction,
    name: Typed,
    format: str = "png",
    depth: app_commands.Range[int, 1, 1000] | None = None,
    tree: app_commands.Range[int, 1, MAX_TREES] = 1,
) -> None:
    async def shown() -> Screen:
        stored = await _named(interaction, name)
        data = await interaction.client.app.models.show(owner_of(interaction), stored, format, depth, tree)
        readable = format in ("outline", "rules")
        if readable and len(data) <= LONGEST_BLOCK:
            return Screen(fenced(data.decode(), LONGEST_CONTENT))
        if len(data) > room_for_file(interaction):
            raise Refusal(TOO_LARGE)
        return Screen(files=[(f"{format}.txt" if readable else f"tree.{format}", data)])

    await send(interaction, shown(), private=False)


@app_commands.command(description="Ask a tree. I ask for whatever it needs")
@app_commands.describe(name="Which tree", values="What you know already, as in Players=4, Mood=Tired")
@app_commands.autocomplete(name=_trees)
async def classify(
    interaction: Interaction, name: Typed, values: app_commands.Range[str, 0, 2000] = ""
) -> None:
    await begin(interaction, name, pairs_in(values))


@app_commands.command(description="The entropy of a tree's examples, and each attribute's gain")
@app_commands.describe(name="Which tree")
@app_commands.autocomplete(name=_trees)
async def gains(interaction: Interaction, name: Typed) -> None:
    async def measured() -> Screen:
        stored = await _named(interaction, name)
        lines = await interaction.client.app.models.gains(owner_of(interaction), stored)
        return Screen(f"Gains for **{escape(stored.name)}**\n" + fenced("\n".join(lines), LONGEST_BLOCK))

    await send(interaction, measured(), private=False)


@app_commands.command(description="How a tree gets better as it sees more of its examples")
@app_commands.describe(name="Which tree")
@app_commands.autocomplete(name=_trees)
async def curve(interaction: Interaction, name: Typed) -> None:
    async def drawn() -> Screen:
        stored = await _named(interaction, name)
        room_for_file(interaction)
        lines, picture = await interaction.client.app.models.curve(owner_of(interaction), stored)
        text = f"Learning curve for **{escape(stored.name)}**\n" + fenced("\n".join(lines), LONGEST_BLOCK)
        return Screen(text, files=[("curve.png", picture)])

    await send(interaction, drawn(), private=False)


@app_commands.command(description="Learn a decision tree from a CSV table, for /id3")
@app_commands.describe(
    name="What to call it. With the name restaurant, /wait uses it",
    file="A CSV: a row of column names, then a row for each example",
    target="The column to predict. The last unless you name another",
    prune="Cope with noise, as C4.5 does",
    forest="Grow a random forest of this many trees",
    order="Columns to ask about first, as in Type, Price",
    ignore="Columns to leave out",
    numeric="Columns to split by thresholds, if I took them for something else",
    categories="Columns to take as categories, if I took them for something else",
    seed="The same seed gives the same forest",
)
async def train(
    interaction: Interaction,
    name: Typed,
    file: discord.Attachment,
    target: Typed | None = None,
    prune: bool = False,
    forest: app_commands.Range[int, 1, MAX_TREES] | None = None,
    order: Names = "",
    ignore: Names = "",
    numeric: Names = "",
    categories: Names = "",
    seed: app_commands.Range[int, 0] = 0,
) -> None:
    async def learned() -> Screen:
        reading = Reading(target, names_in(ignore), names_in(numeric), names_in(categories))
        options = TrainingOptions(reading, names_in(order), Method((), prune, forest or 0, seed))
        data = await read_attachment(file, MOST_BYTES)
        trained, stored = await interaction.client.app.models.train(
            owner_of(interaction), name, data, options
        )
        lines = [clip(escape(line), 480) for line in (*trained.report, f"{trained.summary}.")]
        embed = discord.Embed(colour=COLOUR, title=escape(stored), description="\n".join(lines))
        embed.set_footer(text="Anyone here can now use it with /id3 show and /id3 classify.")
        return Screen(embed=embed)

    await send(interaction, learned())


@app_commands.command(name="delete-tree", description="Delete one of the trees that /id3 uses")
@app_commands.describe(name="Which tree")
@app_commands.autocomplete(name=_trees)
async def delete_tree(interaction: Interaction, name: Typed) -> None:
    async def warned() -> Screen:
        stored = await _named(interaction, name)
        stored.check_deletable()
        text = f"Delete **{escape(stored.name)}** and its examples? It cannot be undone."
        delete = button("Delete", "mod-delete-tree", stored.digest, style=ButtonStyle.danger)
        return Screen(text, rows=[[delete, button("Cancel", "mod-cancel", 0)]])

    await send(interaction, warned())


async def _delete(interaction: Interaction, digest: str) -> None:
    async def deleted() -> Screen:
        models = interaction.client.app.models
        return Screen(escape(await models.delete(await models.with_digest(owner_of(interaction), digest))))

    await update(interaction, deleted())


def group() -> app_commands.Group:
    commands = app_commands.Group(name="id3", description="Decision trees, learned from tables")
    for command in COMMANDS:
        commands.add_command(command)
    return commands


COMMANDS: Commands = [list_, show, classify, gains, curve]
MODERATOR_COMMANDS: Commands = [train, delete_tree]
ROUTES: Routes = {"mod-delete-tree": _delete}
