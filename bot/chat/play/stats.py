"""/20q stats."""

from discord import app_commands

from bot.chat.kit.replies import Screen, sends
from bot.chat.kit.routes import Interaction, owner_of


@app_commands.command(description="The score, what I know, and the leaderboards")
@sends(private=False)
async def stats(interaction: Interaction) -> Screen:
    found = await interaction.client.app.players.stats(owner_of(interaction))
    rate = f", and I won **{found.wins / found.games:.0%}**" if found.games else ""
    lines = [
        "### Twenty Questions",
        f"Games played: **{found.games:,}**{rate}.",
        f"Things I know: **{found.things:,}** ({found.taught:,} learned here).",
        f"Questions: **{found.questions:,}**.",
    ]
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
    return Screen("\n".join(lines))
