"""/20q stats."""

from typing import Literal

from discord import app_commands

from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import Interaction, Routes, button, owner_of


@app_commands.command(description="The score, what I know, and the leaderboards")
@app_commands.describe(period="This week began on Monday, by UTC. By default, all time")
@sends(private=False)
async def stats(interaction: Interaction, period: Literal["this week", "all time"] = "all time") -> Screen:
    return await _stats(interaction, period == "this week")


async def _stats(interaction: Interaction, this_week: bool) -> Screen:
    found = await interaction.client.app.players.stats(owner_of(interaction), this_week=this_week)
    rate = f", and I won **{found.wins / found.games:.0%}**" if found.games else ""
    lines = [
        f"### Twenty Questions: {'this week' if this_week else 'all time'}",
        f"Games played: **{found.games:,}**{rate}.",
    ]
    if not this_week:
        lines.append(f"Things I know: **{found.things:,}** ({found.taught:,} learned here).")
        lines.append(f"Questions: **{found.questions:,}**.")
    names = await interaction.client.user_names.names(user for user, _ in (*found.stumpers, *found.teachers))
    for title, leaders in (
        ("Stumped me most", found.stumpers),
        ("Lessons that others confirmed", found.teachers),
    ):
        ranks = [
            f"{rank}. {names.get(user, f'<@{user}>')} · {count:,}"
            for rank, (user, count) in enumerate(leaders, 1)
        ]
        lines += ["", f"**{title}**", *(ranks or ["Nobody yet"])]
    other = button("All time" if this_week else "This week", "stats", not this_week)
    return Screen("\n".join(lines), rows=[[other]])


ROUTES: Routes = {"stats": updates(_stats)}
