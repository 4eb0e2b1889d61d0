"""/20q-mod history and undo."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat import choices
from bot.chat.entries import described, listed
from bot.chat.replies import COLOUR, Screen, send, update
from bot.chat.review import with_reminder
from bot.chat.routes import Commands, Interaction, Routes, button, owner_of, subject_of
from bot.chat.text import escape
from bot.refusal import Refusal


@app_commands.command(description="Who taught what, and when")
@app_commands.describe(user="Only this user's entries", thing="Only the entries about this thing")
@app_commands.autocomplete(thing=choices.things)
async def history(
    interaction: Interaction, user: discord.User | None = None, thing: choices.Typed | None = None
) -> None:
    await send(interaction, _page(interaction, 0, user.id if user else 0, thing))


@app_commands.command(description="Undo one entry, or all of one user's, keeping all that came later")
@app_commands.describe(entry="Its number in /20q-mod history", user="Undo everything by this user")
async def undo(
    interaction: Interaction,
    entry: app_commands.Range[int, 1] | None = None,
    user: discord.User | None = None,
) -> None:
    if entry and not user:
        await send(interaction, _undone(interaction, entry))
    elif user and not entry:
        confirm = button("Undo it all", "mod-undo-user", user.id, style=ButtonStyle.danger)
        await send(
            interaction, Screen(f"Undo every game, lesson and change by {user.mention}?", rows=[[confirm]])
        )
    else:
        raise Refusal("Give either an entry or a user.")


async def _page(interaction: Interaction, page: int, user_id: int, thing: str | None) -> Screen:
    found = await interaction.client.app.history.page(owner_of(interaction), page, user_id or None, thing)
    embed = discord.Embed(colour=COLOUR, title="History")
    embed.description = "\n".join(map(listed, found.lines)) or "Nothing yet."
    if thing:
        embed.set_author(name=thing)
    embed.set_footer(text=f"Page {page + 1} · /20q-mod undo takes the number at the left")
    turning = [
        button("Newer", "mod-history", page - 1, user_id, disabled=page == 0),
        button("Older", "mod-history", page + 1, user_id, disabled=not found.has_more),
    ]
    return await with_reminder(
        interaction, Screen(embed=embed, rows=[turning] if page or found.has_more else [])
    )


async def _undone(interaction: Interaction, entry: int) -> Screen:
    line, still_known = await interaction.client.app.history.undo(owner_of(interaction), entry)
    text = f"Undone: {described(line)}"
    if still_known:
        text += (
            f"\nI still know {escape(still_known)} from other entries. `/20q-mod thing remove` removes it."
        )
    return Screen(text)


async def _turn(interaction: Interaction, page: str, user_id: str) -> None:
    await update(interaction, _page(interaction, int(page), int(user_id), subject_of(interaction)))


async def _undo(interaction: Interaction, entry: str) -> None:
    await update(interaction, _undone(interaction, int(entry)))


async def _undo_user(interaction: Interaction, user_id: str) -> None:
    async def undone() -> Screen:
        count = await interaction.client.app.history.undo_user(owner_of(interaction), int(user_id))
        return Screen(f"Undid {count:,} {'entry' if count == 1 else 'entries'} by <@{user_id}>.")

    await update(interaction, undone())


COMMANDS: Commands = [history, undo]
ROUTES: Routes = {"mod-history": _turn, "mod-undo": _undo, "mod-undo-user": _undo_user}
