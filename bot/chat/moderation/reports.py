"""The Report button, for players. Moderators decide in review.py."""

from collections.abc import Iterable
from typing import Any, Protocol

import discord

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import MOST_CHOICES, BotClient, Button, Interaction, Routes, button, chosen, owner_of
from bot.services.moderation.reports import SHORT_CODE

# As many short codes as fit in a custom id.
_MOST_CODES = 23


class ShownTurn(Protocol):
    @property
    def is_guess(self) -> bool: ...

    @property
    def ref(self) -> str: ...


async def report_button(
    bot: BotClient, owner: str, turns: Iterable[ShownTurn], revealed: str = ""
) -> list[Button]:
    """One button if a member taught any of these turns or the thing that is revealed, and otherwise none."""
    items = await bot.app.reports.reportable(
        owner, [("thing" if turn.is_guess else "question", turn.ref) for turn in turns], revealed
    )
    codes = [item.code[:SHORT_CODE] for item in reversed(items[-_MOST_CODES:])]
    return [button("Report", "report", "".join(codes))] if codes else []


@sends()
async def _offer(interaction: Interaction, joined: str) -> Screen:
    codes = [joined[start : start + SHORT_CODE] for start in range(0, len(joined), SHORT_CODE)]
    items = await interaction.client.app.reports.with_codes(owner_of(interaction), dict.fromkeys(codes))
    options = [discord.SelectOption(label=clip(item.name, 100), value=item.code) for item in items]
    menu = discord.ui.Select[Any](
        custom_id="report-pick", placeholder="What should be hidden?", options=options[:MOST_CHOICES]
    )
    return Screen(
        "Members taught me these. If one is offensive, "
        "pick it. I will hide it until a moderator decides.\n"
        "-# Moderators will see that the report is yours.",
        rows=[[menu]],
    )


@updates
async def _report(interaction: Interaction) -> Screen:
    reports = interaction.client.app.reports
    item = await reports.report(owner_of(interaction), interaction.user.id, chosen(interaction))
    return Screen(f"Thank you. “{escape(item.name)}” is hidden until a moderator decides.")


ROUTES: Routes = {"report": _offer, "report-pick": _report}
