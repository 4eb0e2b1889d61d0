"""Who may moderate. The client asks before every /20q-mod command, autocomplete, button and form."""

import discord

from bot.chat.kit.routes import Interaction
from bot.refusal import Refusal

COMMAND = "20q-mod"
ROUTE_PREFIX = "mod-"
# What the invite link asks for, and why. Replies to commands and buttons need no permission.
BOT_NEEDS = {
    "view_channel": "to update a board that nobody is pressing",
    "send_messages": "to post the result of a long job; Discord ignores the permissions below without it",
    "attach_files": "to post a long job's file",
    "create_public_threads": "to give a second player a thread of their own",
    "send_messages_in_threads": "to post a game in a thread",
}
_NOT_A_MODERATOR = "That is for moderators: it takes the Manage Messages permission for the whole server."


def is_moderator(interaction: Interaction) -> bool:
    """Whether the user moderates this channel. To change the server's tree, see `owns_tree`."""
    permissions = interaction.permissions
    return interaction.guild_id is not None and (permissions.manage_messages or permissions.administrator)


def check_command(interaction: Interaction) -> None:
    """A server can grant /20q-mod to anyone, so Discord's own check is not enough."""
    if not (interaction.command and interaction.command.extras.get("about_the_channel")):
        check_owns_tree(interaction)
    elif not is_moderator(interaction):
        raise Refusal(_NOT_A_MODERATOR)


def owns_tree(interaction: Interaction) -> bool:
    return _objection(interaction) is None


def check_owns_tree(interaction: Interaction) -> None:
    if objection := _objection(interaction):
        raise Refusal(objection)


def _objection(interaction: Interaction) -> str | None:
    """Only roles count: a member who manages just one channel must not be able to erase the tree."""
    member = interaction.user
    if not is_moderator(interaction) or not isinstance(member, discord.Member):
        return _NOT_A_MODERATOR
    if member.guild.unavailable:
        return (
            "I cannot see this server's roles, so I cannot tell who moderates it. If I am not in the member "
            "list, add me again with the host's invite link. Otherwise, try again in a minute."
        )
    if not member.guild_permissions.manage_messages:
        return _NOT_A_MODERATOR
    if interaction.client.app.config.shared_by not in (None, interaction.guild_id):
        return "This server plays a shared tree, which is moderated from another server."
    return None
