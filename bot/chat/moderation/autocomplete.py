"""Autocomplete for things and questions."""

from discord import app_commands

from bot.chat.kit.routes import MOST_CHOICES, Interaction, owner_of
from bot.game.knowledge.changes import Subject
from bot.services.moderation.lookup import LONGEST_CHOICE


async def things(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _choices(interaction, "thing", typed)


async def questions(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _choices(interaction, "question", typed)


async def _choices(interaction: Interaction, subject: Subject, typed: str) -> list[app_commands.Choice[str]]:
    names = await interaction.client.app.repairs.complete(owner_of(interaction), subject, typed, MOST_CHOICES)
    return [app_commands.Choice(name=name[:LONGEST_CHOICE], value=name[:LONGEST_CHOICE]) for name in names]
