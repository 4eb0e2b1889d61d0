"""/20q help, stats and forget-me."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat.kit.replies import COLOUR, Screen, send, update
from bot.chat.kit.routes import Commands, Interaction, Routes, button, owner_of
from bot.chat.moderation.review import with_reminder
from bot.game.play.rules import GUESSES, TURNS

HELP = f"""\
Think of anything, and I'll try to guess it within {TURNS} turns and {GUESSES} guesses.

**Playing**
Answer as best you can: a slip or two won't lose me. **Back** takes an answer back.
If I give up, press **Teach me**, and I'll know it next time.

**Commands**
`/20q play` starts a game, one to a channel. With `anyone`, everybody can answer.
`/20q stop` ends it.
`/20q stats` shows the score and the leaderboards.
`/20q forget-me` removes your user id from all that I keep.
`/wait` says whether to wait for a table.
`/id3` shows and uses this server's decision trees.
`/20q-mod` is for moderators."""

FORGETTING = """\
This removes your user id from everything that I keep, in every server.
- What you taught stays, with no name on it, and you leave the leaderboards.
- Your games, and all that you taught me in direct messages, are deleted.
It cannot be undone."""


@app_commands.command(name="help", description="How to play")
async def help_(interaction: Interaction) -> None:
    embed = discord.Embed(colour=COLOUR, title="Twenty Questions", description=HELP)
    screen = Screen(embed=embed, rows=[[button("Play", "again", 0, style=ButtonStyle.primary)]])
    await send(interaction, with_reminder(interaction, screen))


@app_commands.command(description="The score, what I know, and the leaderboards")
async def stats(interaction: Interaction) -> None:
    async def shown() -> Screen:
        found = await interaction.client.app.players.stats(owner_of(interaction))
        embed = discord.Embed(colour=COLOUR, title="Twenty Questions")
        rate = f", and I won **{found.wins / found.games:.0%}**" if found.games else ""
        embed.description = (
            f"Games played: **{found.games:,}**{rate}.\n"
            f"Things I know: **{found.things:,}** ({found.taught:,} learned here).\n"
            f"Questions: **{found.questions:,}**."
        )
        names = await interaction.client.user_names.names(
            user for user, _ in (*found.stumpers, *found.teachers)
        )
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

    await send(interaction, shown(), private=False)


@app_commands.command(name="forget-me", description="Remove your user id from everything that I keep")
async def forget_me(interaction: Interaction) -> None:
    await send(
        interaction, Screen(FORGETTING, rows=[[button("Forget me", "forget", style=ButtonStyle.danger)]])
    )


async def _forget(interaction: Interaction) -> None:
    async def forgotten() -> Screen:
        await interaction.client.app.players.forget(interaction.user.id)
        return Screen("Done. I no longer have your user id.")

    await update(interaction, forgotten())


COMMANDS: Commands = [help_, stats, forget_me]
ROUTES: Routes = {"forget": _forget}
