"""Who may moderate. The client asks before every /20q-mod command, autocomplete, button and form."""

from bot.chat.routes import Interaction
from bot.refusal import Refusal

COMMAND = "20q-mod"
ROUTE_PREFIX = "mod-"


def is_moderator(interaction: Interaction) -> bool:
    """Of the channel. Owning its tree takes more: see `owns_tree`."""
    permissions = interaction.permissions
    return interaction.guild_id is not None and (permissions.manage_messages or permissions.administrator)


def owns_tree(interaction: Interaction) -> bool:
    return is_moderator(interaction) and interaction.client.app.config.shared_by in (
        None,
        interaction.guild_id,
    )


def check_owns_tree(interaction: Interaction) -> None:
    if not is_moderator(interaction):
        raise Refusal("That is for moderators: it takes the Manage Messages permission.")
    if not owns_tree(interaction):
        raise Refusal("This server plays a shared tree, which is moderated from another server.")
