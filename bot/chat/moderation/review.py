"""/20q-mod review, block and unblock."""

from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands

from bot.chat.kit.escape import escape
from bot.chat.kit.permissions import owns_tree
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import Commands, Interaction, Routes, button, owner_of
from bot.chat.moderation.entries import author, when

_BLOCKED_SHOWN = 50


@app_commands.command(description="Approve or reject the lessons that are held")
@app_commands.describe(every_lesson="Hold every lesson from now on, not only those that look rude")
@app_commands.rename(every_lesson="every-lesson")
@sends()
async def review(interaction: Interaction, every_lesson: bool | None = None) -> Screen:
    if every_lesson is not None:
        await interaction.client.app.history.review_all(owner_of(interaction), every_lesson)
    return await _queue(interaction, 0)


@app_commands.command(description="Stop a user from teaching, or list those who are stopped")
@app_commands.describe(user="They can still play, but their games add nothing")
@sends()
async def block(interaction: Interaction, user: discord.User | None = None) -> Screen:
    players, owner = interaction.client.app.players, owner_of(interaction)
    if user:
        await players.block(owner, user.id)
        return Screen(
            f"{user.mention} can no longer teach, and their games add nothing. "
            "`/20q-mod undo` can take back what they have taught so far."
        )
    users = await players.blocked(owner)
    named = [f"<@{each}>" if each else "a forgotten user" for each in users[-_BLOCKED_SHOWN:]]
    return Screen(f"Blocked ({len(users):,}): {', '.join(named)}" if users else "Nobody is blocked.")


@app_commands.command(description="Let a blocked user teach again")
@app_commands.describe(user="Who may teach again")
@sends()
async def unblock(interaction: Interaction, user: discord.User) -> Screen:
    await interaction.client.app.players.unblock(owner_of(interaction), user.id)
    return Screen(f"{user.mention} can teach again.")


async def with_reminder(interaction: Interaction, screen: Screen) -> Screen:
    """Tell a moderator that something waits for them."""
    waiting = owns_tree(interaction) and await interaction.client.app.history.waiting(owner_of(interaction))
    if not waiting:
        return screen
    return replace(screen, text=f"{screen.text}\n-# {waiting:,} waiting in `/20q-mod review`".strip())


async def _queue(interaction: Interaction, skip: int) -> Screen:
    history, owner = interaction.client.app.history, owner_of(interaction)
    policy = "every lesson" if await history.reviews_all(owner) else "text that looks rude"
    waiting = await history.waiting(owner)
    skip = skip if skip < waiting else 0
    if not (line := await history.held(owner, skip)):
        return Screen(f"Nothing is waiting. I hold {policy}.")
    names = await interaction.client.user_names.names([line.user_id])
    lines = [
        f"**Waiting: {skip + 1:,} of {waiting:,}**",
        f"{line.kind.capitalize()} from {author(line, names)}, {when(line)}",
        f"### {escape(line.summary)}",
        f"-# I hold {policy}.",
    ]
    choices = [
        button("Approve", "mod-approve", line.id, skip, style=ButtonStyle.success),
        button("Reject", "mod-reject", line.id, skip, style=ButtonStyle.danger),
        button("Later", "mod-queue", skip + 1, disabled=waiting == 1),
    ]
    rest = waiting - skip
    sweep = (
        [button(f"Reject this and the {rest - 1:,} after it", "mod-reject-rest", line.id)] if rest > 1 else []
    )
    return Screen("\n".join(lines), rows=[choices, sweep])


@updates
async def _approve(interaction: Interaction, entry: int, skip: int) -> Screen:
    await interaction.client.app.history.approve(owner_of(interaction), entry)
    return await _queue(interaction, skip)


@updates
async def _reject(interaction: Interaction, entry: int, skip: int) -> Screen:
    await interaction.client.app.history.reject(owner_of(interaction), entry)
    return await _queue(interaction, skip)


@updates
async def _reject_rest(interaction: Interaction, entry: int) -> Screen:
    await interaction.client.app.history.reject_through(owner_of(interaction), entry)
    return await _queue(interaction, 0)


COMMANDS: Commands = [review, block, unblock]
ROUTES: Routes = {
    "mod-queue": updates(_queue),
    "mod-approve": _approve,
    "mod-reject": _reject,
    "mod-reject-rest": _reject_rest,
}
