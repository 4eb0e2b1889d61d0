"""/id3."""

import discord
from discord import app_commands

from bot.chat.id3 import lecture
from bot.chat.id3.dialogue import dialogue_screen
from bot.chat.id3.options import LONGEST_BLOCK, NAMES, Names, named_tree, refusals_in_discord, tree_names
from bot.chat.kit.escape import escape, fenced
from bot.chat.kit.files import MOST_BYTES, format_choices, read_attachment
from bot.chat.kit.replies import LONGEST_CONTENT, Screen, sends
from bot.chat.kit.routes import Commands, Interaction, Typed, owner_of
from bot.formats.id3.header import Header
from bot.id3.learning.model import MAX_TREES
from bot.refusal import Refusal
from bot.services.id3.dialogue import DialogueMove, pairs_in
from bot.services.id3.jobs import View, names_in


@app_commands.command(name="list", description="This server's decision trees")
@sends()
async def list_(interaction: Interaction) -> Screen:
    trees = await interaction.client.app.models.listing(owner_of(interaction))
    entries = (f"**{escape(tree.name)}**\n{escape(tree.description)}" for tree in trees)
    footer = "-# A moderator adds one from a table with /20q-mod train."
    return Screen("\n".join(["### Decision trees", *entries, footer]))


@app_commands.command(description="Show a tree")
@app_commands.describe(
    name="Which tree",
    format="A picture unless you choose another",
    depth="How many questions deep a picture or an outline goes",
    tree="Which tree of a forest",
    true_tree="Show the book's true tree beside a restaurant tree",
)
@app_commands.rename(true_tree="true-tree")
@app_commands.choices(format=format_choices("png", "outline", "rules", "svg", "json", "dot"))
@app_commands.autocomplete(name=tree_names)
@sends(private=False)
async def show(
    interaction: Interaction,
    name: Typed,
    format: str = "png",
    depth: app_commands.Range[int, 1, 1000] | None = None,
    tree: app_commands.Range[int, 1, MAX_TREES] = 1,
    true_tree: bool = False,
) -> Screen:
    stored, view = await named_tree(interaction, name), View(format, depth, tree, true_tree)
    data = await interaction.client.app.models.show(owner_of(interaction), stored, view)
    readable = format in ("outline", "rules")
    if readable and len(data.decode()) <= LONGEST_BLOCK:
        return Screen(fenced(data.decode(), LONGEST_CONTENT))
    return Screen(files=[(f"{format}.txt" if readable else f"tree.{format}", data)])


@app_commands.command(description="Ask a tree about one case, or about each row of a file")
@app_commands.describe(
    name="Which tree",
    values="What you know already, as in Players=4, Mood=Tired. I ask for the rest",
    file="A table of cases (CSV, Excel, ODS or ARFF). It comes back with a prediction for each",
    names=NAMES,
)
@app_commands.autocomplete(name=tree_names)
@sends()
async def classify(
    interaction: Interaction,
    name: Typed,
    values: app_commands.Range[str, 0, 2000] = "",
    file: discord.Attachment | None = None,
    names: Names = "",
) -> Screen:
    if file is None and not names:
        return await dialogue_screen(
            interaction, await named_tree(interaction, name), DialogueMove(given=pairs_in(values))
        )
    if values or file is None:
        raise Refusal("Give values for one case, or a file for many. Names are for a file's columns.")
    stored, data = await named_tree(interaction, name), await read_attachment(file, MOST_BYTES)
    models, header = interaction.client.app.models, Header(names_in(names))
    with refusals_in_discord():
        rows, notes = await models.classify(owner_of(interaction), stored, data, header)
    lines = [f"What **{escape(stored.name)}** predicts is in the last column.", *map(escape, notes)]
    return Screen("\n".join(lines), files=[("predictions.csv", rows)])


GROUP = app_commands.Group(name="id3", description="Decision trees, learned from tables")
COMMANDS: Commands = [list_, show, classify, *lecture.COMMANDS]
for command in COMMANDS:
    GROUP.add_command(command)
