"""Files that members attach, and files that the bot sends back."""

import asyncio

import discord
from discord import app_commands

from bot.chat.kit.routes import Interaction
from bot.formats.files.zip import compress
from bot.refusal import Refusal

# An import waits in the database to be confirmed, and clicks wait while it is written there.
MOST_BYTES = 25 << 20
# A larger file is zipped: this much takes about a minute on a slow uplink.
_ZIP_ABOVE = 8 << 20
TOO_LARGE = "That file is too large for Discord. Whoever hosts me can make it in the terminal."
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
    """The bytes that Discord takes in one file of a reply, which needs no Attach Files permission."""
    return interaction.filesize_limit


def zip_above(interaction: Interaction) -> int:
    return min(room_for_file(interaction), _ZIP_ABOVE)


async def packed(interaction: Interaction, name: str, data: bytes) -> tuple[str, bytes]:
    """The file as it is sent: zipped if it is large, and not compressed already."""
    if len(data) > zip_above(interaction) and not name.endswith((".png", ".zip")):
        name, data = await asyncio.to_thread(compress, name, data)
    if len(data) > room_for_file(interaction):
        raise Refusal(TOO_LARGE)
    return name, data


async def read_attachment(attachment: discord.Attachment, limit: int) -> bytes:
    if attachment.size > limit:
        raise Refusal(f"That file is over {limit >> 20} MiB, the most that I take here.")
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Please attach it again.") from None
