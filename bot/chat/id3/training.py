"""/20q-mod train and delete-tree."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat.id3.options import NAMES, Names, in_discord, named_tree, refusals_in_discord, tree_names
from bot.chat.kit.escape import escape
from bot.chat.kit.files import MOST_BYTES, read_attachment
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import Commands, Interaction, Routes, Typed, button, owner_of
from bot.formats.id3.header import Header
from bot.formats.id3.training_table import Reading
from bot.formats.id3.values import key_of
from bot.id3.learning.model import MAX_TREES, Method
from bot.refusal import Refusal
from bot.resources.examples import TABLES
from bot.services.id3.jobs import TrainingOptions, names_in, shipped
from bot.text.wording import listed

_USE_IT = "-# Anyone here can now use it with /id3 show and /id3 classify."


@app_commands.command(description="Learn a decision tree from a table, for /id3")
@app_commands.describe(
    name="What to call it. With the name restaurant, /wait uses it",
    file="CSV, Excel, ODS or ARFF, with a header. A table that ships, such as play-tennis, needs none",
    target="The column to predict. The last unless you name another",
    prune="Cope with noise, as C4.5 does",
    forest="Grow a random forest of this many trees",
    order="Columns to ask about first, as in Type, Price",
    ignore="Columns to leave out",
    numeric="Columns to split by thresholds, if I took them for something else",
    categories="Columns to take as categories, if I took them for something else",
    seed="The same seed gives the same forest",
    names=NAMES,
)
@sends()
async def train(
    interaction: Interaction,
    name: Typed,
    file: discord.Attachment | None = None,
    target: Typed | None = None,
    prune: bool = False,
    forest: app_commands.Range[int, 1, MAX_TREES] | None = None,
    order: Names = "",
    ignore: Names = "",
    numeric: Names = "",
    categories: Names = "",
    seed: app_commands.Range[int, 0] = 0,
    names: Names = "",
) -> Screen:
    if file is None and key_of(name) not in TABLES:
        raise Refusal(
            f"Attach a table as the file, or give the name of one that ships: {listed(list(TABLES))}."
        )
    app, data = (
        interaction.client.app,
        await read_attachment(file, MOST_BYTES) if file else shipped(key_of(name)),
    )
    owner, header = owner_of(interaction), Header(names_in(names))
    reading = Reading(target, names_in(ignore), names_in(numeric), names_in(categories), header)
    options = TrainingOptions(reading, names_in(order), Method((), prune, forest or 0, seed))
    with refusals_in_discord():
        trained, outcome, upload = await app.models.train(owner, name, data, options, app.clock())
    report = [escape(in_discord(line)) for line in (*trained.report, f"{trained.summary}.")]
    if upload is None:
        return Screen("\n".join([f"### {escape(outcome)}", *report, _USE_IT]))
    replace = button("Replace it", "mod-replace-tree", upload, style=ButtonStyle.danger)
    text = "\n".join([f"### {escape(outcome)}", "", "**The new tree**", *report])
    return Screen(text, rows=[[replace, button("Cancel", "mod-cancel", upload)]])


@updates
async def _replace(interaction: Interaction, upload: int) -> Screen:
    outcome = await interaction.client.app.models.confirm(owner_of(interaction), upload)
    return Screen(f"{escape(outcome)}\n{_USE_IT}")


@app_commands.command(name="delete-tree", description="Delete one of the trees that /id3 uses")
@app_commands.describe(name="Which tree")
@app_commands.autocomplete(name=tree_names)
@sends()
async def delete_tree(interaction: Interaction, name: Typed) -> Screen:
    stored = await named_tree(interaction, name)
    stored.check_deletable()
    text = f"Delete **{escape(stored.name)}** and its examples? It cannot be undone."
    delete = button("Delete", "mod-delete-tree", stored.digest, style=ButtonStyle.danger)
    return Screen(text, rows=[[delete, button("Cancel", "mod-cancel", 0)]])


@updates
async def _delete(interaction: Interaction, digest: str) -> Screen:
    models = interaction.client.app.models
    return Screen(escape(await models.delete(await models.with_digest(owner_of(interaction), digest))))


COMMANDS: Commands = [train, delete_tree]
ROUTES: Routes = {"mod-replace-tree": _replace, "mod-delete-tree": _delete}
