"""/20q forget-me."""

from discord import ButtonStyle, app_commands

from bot.chat.kit.replies import Screen, send, updates
from bot.chat.kit.routes import Interaction, Routes, button
from bot.chat.play.board import gone, redraw
from bot.chat.reverse.board import clear
from bot.config import Config

FORGETTING = """\
This removes your user id from everything that I keep, in every server.
- What you taught stays, with no name on it, and you leave the leaderboards.
- Your games, your `/wait` tree, and all that you taught me in direct messages, are deleted.
It cannot be undone."""


@app_commands.command(name="forget-me", description="Remove your user id from everything that I keep")
async def forget_me(interaction: Interaction) -> None:
    text = "\n".join([FORGETTING, *host_details(interaction.client.app.config)])
    await send(interaction, Screen(text, rows=[[button("Forget me", "forget", style=ButtonStyle.danger)]]))


def host_details(config: Config) -> list[str]:
    """Lines that give the host's privacy policy and contact, where they are set."""
    policy = [f"-# Privacy policy: <{config.privacy_url}>"] if config.privacy_url else []
    return policy + (
        [f"-# Problems, and requests about your data: {config.contact}"] if config.contact else []
    )


@updates
async def _forget(interaction: Interaction) -> Screen:
    bot = interaction.client
    reverse_games = await bot.app.reverse.started_by(interaction.user.id)
    for game in (await bot.app.privacy.forget(interaction.user.id)).stopped:
        await redraw(bot, game, gone())
    for stored in reverse_games:
        await clear(bot, stored)
    return Screen("Done. I no longer have your user id.")


ROUTES: Routes = {"forget": _forget}
