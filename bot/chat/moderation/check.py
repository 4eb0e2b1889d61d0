"""/20q-mod check: what the bot can and cannot do in this channel, and the cure."""

import io
from collections.abc import Awaitable
from typing import TypeVar

import discord
from discord import app_commands

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.permissions import BOT_NEEDS
from bot.chat.kit.replies import Screen, sends
from bot.chat.kit.routes import Interaction

T = TypeVar("T")

_THREAD_PERMISSIONS = {"create_public_threads", "send_messages_in_threads"}
_AUTOMOD = (200000, 200001)


@app_commands.command(
    description="Try what I need in this channel, and say how to mend what fails",
    extras={"about_the_channel": True},
)
@sends()
async def check(interaction: Interaction) -> Screen:
    lines = ["### In this channel", "✅ Commands and buttons reach me, so games can be played."]
    if not interaction.guild or interaction.guild.unavailable:
        lines.append(
            "❌ I cannot see this server, so nobody can moderate and idle boards are not updated. "
            "If I am not in the member list, add me again with the host's invite link."
        )
    else:
        lines += [*_permissions(interaction), *await _trial(interaction)]
    if not interaction.client.app.config.privacy_url:
        lines.append("⚠️ No privacy policy is set, and Discord requires one. The host sets `privacy_url`.")
    return Screen("\n".join(lines))


def _permissions(interaction: Interaction) -> list[str]:
    """Threads are judged by these alone: the bot could not delete one that it made as a trial."""
    needs, channel = dict(BOT_NEEDS), interaction.channel
    if isinstance(channel, discord.Thread):
        del needs["send_messages"], needs["create_public_threads"]
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs = {name: why for name, why in needs.items() if name not in _THREAD_PERMISSIONS}
        needs["connect"] = "to use a voice channel's chat"
    missing = [name for name in needs if not getattr(interaction.app_permissions, name)]
    lines = []
    for name, why in needs.items():
        label = name.replace("_", " ").title().replace(" In ", " in ")
        lines.append(f"❌ I lack **{label}**, {why}." if name in missing else f"✅ {label}")
    if missing:
        place = (
            "the settings of this thread's channel" if isinstance(channel, discord.Thread) else "Edit Channel"
        )
        lines.append(f"To mend that, open {place}, then Permissions, add my role, and allow what I lack.")
    return lines


async def _trial(interaction: Interaction) -> list[str]:
    """Post a silent message, edit it, add a file, and delete it."""
    lines: list[str] = []

    async def tried(action: str, call: Awaitable[T]) -> T | None:
        try:
            result = await call
        except discord.HTTPException as error:
            lines.append(f"❌ I could not {action}. {_cure(error)}")
            return None
        lines.append(f"✅ I could {action}.")
        return result

    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    if message := await tried("post a message", channel.send("Checking…", silent=True)):
        await tried("edit it", message.edit(content="Still checking…"))
        await tried(
            "attach a file", message.edit(attachments=[discord.File(io.BytesIO(b"Test"), "test.txt")])
        )
        await tried("delete it", message.delete())
    return lines


def _cure(error: discord.HTTPException) -> str:
    if error.code in _AUTOMOD:
        return "AutoMod blocked it: exempt my role under Server Settings, AutoMod."
    if isinstance(error, discord.Forbidden):
        return "Allow any permission that I lack above, and check that I am not timed out."
    return f"Discord said: {clip(escape(error.text), 100)}. Try again in a minute."
