"""/20q stats."""

import discord
from discord import app_commands

from bot.chat.kit.replies import COLOUR, Screen, sends
from bot.chat.kit.routes import Interaction, owner_of


@app_commands.command(description="The score, what I know, and the leaderboards")
@sends(private=False)
async def stats(interaction: Interaction) -> Screen:
    found = await interaction.client.app.players.stats(owner_of(interaction))
    embed = discord.Embed(colour=COLOUR, title="Twenty Questions")
    rate = f", and I won **{found.wins / found.games:.0%}**" if found.games else ""
    embed.description = (
        f"Games played: **{found.games:,}**{rate}.\n"
        f"Things I know: **{found.things:,}** ({found.taught:,} learned here).\n"
        f"Questions: **{found.questions:,}**."
    )
    names = await interaction.client.user_names.names(user for user, _ in (*found.stumpers, *found.teachers))
    for title, leaders in (
        ("Stumped me most", found.stumpers),
        ("Lessons that others confirmed", found.teachers),
    ):
        lines = [
            f"{rank}. {names.get(user, f'<@{user}>')} · {count:,}"
            for rank, (user, count) in enumerate(leaders, 1)
        ]
        embed.add_field(name=title, value="\n".join(lines) or "Nobody yet", inline=False)
    return Screen(embed=embed)
