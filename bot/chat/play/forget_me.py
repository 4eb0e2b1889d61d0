"""/20q forget-me."""

from discord import ButtonStyle, app_commands

from bot.chat.kit.replies import Screen, send, updates
from bot.chat.kit.routes import Interaction, Routes, button

FORGETTING = """\
This removes your user id from everything that I keep, in every server.
- What you taught stays, with no name on it, and you leave the leaderboards.
- Your games, and all that you taught me in direct messages, are deleted.
It cannot be undone."""


@app_commands.command(name="forget-me", description="Remove your user id from everything that I keep")
async def forget_me(interaction: Interaction) -> None:
    await send(
        interaction, Screen(FORGETTING, rows=[[button("Forget me", "forget", style=ButtonStyle.danger)]])
    )


@updates
async def _forget(interaction: Interaction) -> Screen:
    await interaction.client.app.players.forget(interaction.user.id)
    return Screen("Done. I no longer have your user id.")


ROUTES: Routes = {"forget": _forget}
