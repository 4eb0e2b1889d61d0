"""Files that members attach, and files that the bot sends back."""

import discord
from discord import app_commands

from bot.chat.kit.routes import Interaction
from bot.refusal import Refusal

# An import waits in the database to be confirmed, and clicks wait while it is written there.
MOST_BYTES = 25 << 20
# Discord's cap on a whole request, whatever the server's limit on a file.
_LARGEST_UPLOAD = 24 << 20
_FORMATS = {
    "json": "JSON: everything, to keep or for a program",
    "outline": "Outline: the tree, to read",
    "rules": "Rules: if this, then that",
    "csv": "CSV: the answers, for a spreadsheet",
    "qa": "Q:/A: the classic text tree",
    "png": "PNG: a picture",
    "svg": "SVG: a picture that zooms",
    "dot": "DOT: for Graphviz",
}


def format_choices(*formats: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=_FORMATS[format], value=format) for format in formats]


def room_for_file(interaction: Interaction) -> int:
    """The bytes that a reply can carry. Refuses if it can carry no file at all."""
    if interaction.guild_id and not interaction.app_permissions.attach_files:
        raise Refusal("I need the Attach Files permission in this channel for that.")
    return min(interaction.filesize_limit, _LARGEST_UPLOAD)


async def read_attachment(attachment: discord.Attachment, limit: int) -> bytes:
    if attachment.size > limit:
        raise Refusal(f"That file is over {limit >> 20} MiB, the most that I take here.")
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Please attach it again.") from None
