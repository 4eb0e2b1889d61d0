"""/20q-mod review, block and unblock."""

from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands

from bot.chat.kit.escape import escape
from bot.chat.kit.permissions import owns_tree
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import Commands, Interaction, Routes, button, owner_of
from bot.chat.moderation.entries import author, described, member, undo_button, when
from bot.chat.moderation.progress import showing_progress
from bot.services.moderation.repairs import Moderator
from bot.services.moderation.reports import Waiting
from storage.log.lines import Line

_BLOCKED_SHOWN = 50


@app_commands.command(description="Decide on what players have reported, and on the lessons that are held")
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
    if not owns_tree(interaction):
        return screen
    app, owner = interaction.client.app, owner_of(interaction)
    if not (waiting := len(await app.reports.waiting(owner)) + await app.history.waiting(owner)):
        return screen
    return replace(screen, text=f"{screen.text}\n-# {waiting:,} waiting in `/20q-mod review`".strip())


async def _queue(interaction: Interaction, skip: int) -> Screen:
    """Reports come first, then what is held."""
    app, owner = interaction.client.app, owner_of(interaction)
    policy = "every lesson" if await app.history.reviews_all(owner) else "text that looks rude"
    reported = await app.reports.waiting(owner)
    waiting = len(reported) + await app.history.waiting(owner)
    skip = skip if skip < waiting else 0
    if skip < len(reported):
        screen = await _reported(interaction, reported[skip], skip)
    elif line := await app.history.held(owner, skip - len(reported)):
        screen = await _held(interaction, line, skip, waiting - skip - 1)
    else:
        return Screen(f"Nothing is waiting. I hold {policy}.")
    choices, *more = screen.rows
    later = button("Later", "mod-queue", skip + 1, disabled=waiting == 1)
    text = f"**Waiting: {skip + 1:,} of {waiting:,}**\n{screen.text}\n-# I hold {policy}."
    return Screen(text, rows=[[*choices, later], *more])


async def _reported(interaction: Interaction, waiting: Waiting, skip: int) -> Screen:
    report, item = waiting
    names = await interaction.client.user_names.names([report.user_id])
    lines = [
        f"A {item.subject} reported by {member(report.user_id, names)}, {when(report.at)}",
        f"### {escape(item.name)}",
        "It is hidden until you decide. If you keep it, it cannot be reported again.",
    ]
    choices = [
        button("Keep", "mod-report", report.id, True, skip, style=ButtonStyle.success),
        button("Remove", "mod-report", report.id, False, skip, style=ButtonStyle.danger),
    ]
    return Screen("\n".join(lines), rows=[choices])


async def _held(interaction: Interaction, line: Line, skip: int, after: int) -> Screen:
    names = await interaction.client.user_names.names([line.user_id])
    text = f"{line.kind.capitalize()} from {author(line, names)}, {when(line.at)}\n### {escape(line.summary)}"
    choices = [
        button("Approve", "mod-approve", line.id, skip, style=ButtonStyle.success),
        button("Reject", "mod-reject", line.id, skip, style=ButtonStyle.danger),
    ]
    sweep = [button(f"Reject this and the {after:,} after it", "mod-reject-rest", line.id)] if after else []
    return Screen(text, rows=[choices, sweep])


def _decided_already(line: Line, skip: int) -> Screen:
    ways_back = {
        "live": [undo_button(line.id)],
        "rejected": [button("Approve it after all", "mod-approve", line.id, skip, True)],
    }
    done = "approved" if line.state == "live" else line.state
    return Screen(
        f"This was already {done}, so I changed nothing:\n{described(line, {})}",
        rows=[[*ways_back.get(line.state, ()), button("Next", "mod-queue", skip)]],
    )


@updates
async def _approve(interaction: Interaction, entry: int, skip: int, rejected: bool = False) -> Screen:
    async with showing_progress(interaction):
        decided = await interaction.client.app.history.approve(
            owner_of(interaction), entry, rejected=rejected
        )
    return _decided_already(decided, skip) if decided else await _queue(interaction, skip)


@updates
async def _reject(interaction: Interaction, entry: int, skip: int) -> Screen:
    decided = await interaction.client.app.history.reject(owner_of(interaction), entry)
    return _decided_already(decided, skip) if decided else await _queue(interaction, skip)


@updates
async def _reject_rest(interaction: Interaction, entry: int) -> Screen:
    app, owner = interaction.client.app, owner_of(interaction)
    decided = await app.history.reject(owner, entry)
    if decided and decided.state == "live":
        return _decided_already(decided, 0)
    await app.history.reject_through(owner, entry)
    return await _queue(interaction, 0)


@updates
async def _decide_report(interaction: Interaction, report: int, keep: bool, skip: int) -> Screen:
    by = Moderator(owner_of(interaction), interaction.user.id)
    removal = await interaction.client.app.reports.decide(by, report, keep=keep)
    if not removal:
        return await _queue(interaction, skip)
    rows = [[undo_button(removal.entry), button("Next", "mod-queue", skip)]]
    return Screen(f"{escape(removal.summary)}.", rows=rows)


COMMANDS: Commands = [review, block, unblock]
ROUTES: Routes = {
    "mod-queue": updates(_queue),
    "mod-approve": _approve,
    "mod-reject": _reject,
    "mod-reject-rest": _reject_rest,
    "mod-report": _decide_report,
}
