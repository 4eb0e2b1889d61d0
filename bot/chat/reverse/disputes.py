"""Disputing an answer after a reverse game, in private. It counts as the player's vote."""

import discord

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.replies import Screen, sends, updates
from bot.chat.kit.routes import Interaction, Routes, button, chosen, custom_id
from bot.game.reverse.meanings import Verdict
from bot.refusal import Refusal

_LONGEST_OPTION = 100


@sends()
async def _open(interaction: Interaction, game: int) -> Screen:
    return await _menu(interaction, game, "")


async def _menu(interaction: Interaction, game: int, note: str) -> Screen:
    (_, play), positions = await interaction.client.app.reverse.disputable(game, interaction.user.id)
    if not positions:
        raise Refusal("I gave no answer in that game that a vote could change.")
    options = [
        discord.SelectOption(
            label=clip(play.moves[position].text, _LONGEST_OPTION),
            description=f"I said: {play.moves[position].reply}",
            value=str(position),
        )
        for position in positions
    ]
    menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
        custom_id=custom_id("rv-disputed", game), placeholder="Pick a question", options=options
    )
    return Screen(note or f"Which answer was wrong for **{escape(play.secret.thing.name)}**?", rows=[[menu]])


@updates
async def _choose(interaction: Interaction, game: int) -> Screen:
    (_, play), _ = await interaction.client.app.reverse.disputable(game, interaction.user.id)
    move = play.moves[position := int(chosen(interaction))]
    choices = [
        button(verdict.words, "rv-vote", game, position, verdict)
        for verdict in (Verdict.YES, Verdict.SOMETIMES, Verdict.NO)
        if verdict is not move.verdict
    ]
    thing = escape(play.secret.thing.name)
    text = f"### {escape(move.text)}\nFor {thing} I said **{move.reply}**. What is right?"
    return Screen(text, rows=[choices])


@updates
async def _vote(interaction: Interaction, game: int, position: int, verdict: Verdict) -> Screen:
    await interaction.client.app.reverse.dispute(game, interaction.user.id, position, verdict)
    return await _menu(interaction, game, "Thanks. That counts as your vote. Was another answer wrong?")


ROUTES: Routes = {"rv-dispute": _open, "rv-disputed": _choose, "rv-vote": _vote}
