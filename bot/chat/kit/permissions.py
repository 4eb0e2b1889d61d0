"""Who may moderate. The client asks before every /20q-mod command, autocomplete, button and form."""

import discord

from bot.chat.kit.routes import Interaction
from bot.refusal import Refusal

COMMAND = "20q-mod"
ROUTE_PREFIX = "mod-"


def is_moderator(interaction: Interaction) -> bool:
    """Of the channel. Owning its tree takes more: see `owns_tree`."""
    permissions = interaction.permissions
    return interaction.guild_id is not None and (permissions.manage_messages or permissions.administrator)


def owns_tree(interaction: Interaction) -> bool:
    return _objection(interaction) is None


def check_owns_tree(interaction: Interaction) -> None:
    if objection := _objection(interaction):
        raise Refusal(objection)


def _objection(interaction: Interaction) -> str | None:
    if not is_moderator(interaction) or _only_in_this_channel(interaction):
        return "That is for moderators: it takes the Manage Messages permission for the whole server."
    if interaction.client.app.config.shared_by not in (None, interaction.guild_id):
        return "This server plays a shared tree, which is moderated from another server."
    return None


def _only_in_this_channel(interaction: Interaction) -> bool:
    """Whoever runs a ticket or a room of their own must not be able to erase the server's tree."""
    member = interaction.user
    place = getattr(interaction.channel, "parent_id", interaction.channel_id)
    if not isinstance(member, discord.Member) or not (channel := member.guild.get_channel(place or 0)):
        return False
    return channel.permissions_for(member).manage_messages and not member.guild_permissions.manage_messages
