"""/20q-mod history and undo."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat.kit.escape import escape
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import Commands, Interaction, Routes, Typed, button, owner_of, subject_of
from bot.chat.moderation import autocomplete
from bot.chat.moderation.entries import described, with_state
from bot.chat.moderation.progress import showing_progress
from bot.chat.moderation.review import with_reminder
from bot.refusal import Refusal
from bot.services.moderation.history import Undone
from bot.text.wording import counted, listed


@app_commands.command(description="Who taught what, and when")
@app_commands.describe(user="Only this user's entries", thing="Only the entries about this thing")
@app_commands.autocomplete(thing=autocomplete.things)
@sends()
async def history(
    interaction: Interaction, user: discord.User | None = None, thing: Typed | None = None
) -> Screen:
    return await _page(interaction, 0, user.id if user else 0, thing)


@app_commands.command(description="Undo one entry, or all of one user's, keeping all that came later")
@app_commands.describe(entry="Its number in /20q-mod history", user="Undo everything by this user")
@sends()
async def undo(
    interaction: Interaction,
    entry: app_commands.Range[int, 1] | None = None,
    user: discord.User | None = None,
) -> Screen:
    if entry and not user:
        return await _undone(interaction, entry)
    if entry or not user:
        raise Refusal("Give either an entry or a user.")
    player = await interaction.client.app.history.player_of(owner_of(interaction), user.id)
    confirm = button("Undo it all", "mod-undo-player", player, style=ButtonStyle.danger)
    return Screen(f"Undo every game, lesson and change by {user.mention}?", rows=[[confirm]])


async def _page(interaction: Interaction, page: int, user_id: int, thing: str | None) -> Screen:
    found = await interaction.client.app.history.page(owner_of(interaction), page, user_id or None, thing)
    names = await interaction.client.user_names.names(line.user_id for line in found.lines)
    lines = [
        f"### {escape(thing) if thing else 'History'}",
        *([with_state(line, names) for line in found.lines] or ["Nothing yet."]),
        f"-# Page {page + 1} · `/20q-mod undo` takes the number at the left",
    ]
    turning = [
        button("Newer", "mod-history", page - 1, user_id, bool(thing), disabled=page == 0),
        button("Older", "mod-history", page + 1, user_id, bool(thing), disabled=not found.has_more),
    ]
    return await with_reminder(
        interaction, Screen("\n".join(lines), rows=[turning] if page or found.has_more else [])
    )


async def _undone(interaction: Interaction, entry: int) -> Screen:
    async with showing_progress(interaction):
        line, undone = await interaction.client.app.history.undo(owner_of(interaction), entry)
    # A forgotten user cannot be picked by name.
    rest = button("Undo all by the same person", "mod-undo-player", line.player, style=ButtonStyle.danger)
    rows = [[rest]] if line.player and not line.user_id else []
    return Screen(f"Undone: {described(line, {})}{_survivors(undone)}", rows=rows)


def _survivors(undone: Undone) -> str:
    if not undone.still_known:
        return ""
    names = escape(listed(undone.still_known, most=5))
    return f"\nFrom other entries I still know: {names}. `/20q-mod thing remove` removes a thing."


@updates
async def _turn(interaction: Interaction, page: int, user_id: int, of_thing: bool = False) -> Screen:
    return await _page(interaction, page, user_id, subject_of(interaction) if of_thing else None)


@updates
async def _undo_player(interaction: Interaction, player: int) -> Screen:
    async with showing_progress(interaction):
        result = await interaction.client.app.history.undo_player(owner_of(interaction), player)
    return Screen(f"Undid {counted(result.entries, 'entry', 'entries')}.{_survivors(result)}")


COMMANDS: Commands = [history, undo]
ROUTES: Routes = {"mod-history": _turn, "mod-undo": updates(_undone), "mod-undo-player": _undo_player}
