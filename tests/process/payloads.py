"""Discord's objects, with the fields that discord.py insists on."""

import itertools
import time

import discord

APPLICATION = "1"
# What is added to a server's id to give the ids of its moderators' role and of its hidden channel.
MODERATORS, HIDDEN = 1, 30
_JOINED = "2020-01-01T00:00:00+00:00"
BOT_MAY = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
_serial = itertools.count()


def new_id(age=0):
    milliseconds = int((time.time() - age) * 1000) - discord.utils.DISCORD_EPOCH
    return str((milliseconds << 22) + next(_serial) % (1 << 22))


def server_id(number):
    """Consecutive numbers fall on consecutive shards."""
    return (1_000_000 + number) << 22


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    return {
        **dict.fromkeys(["name", "description", "verify_key"], "stand-in"),
        **dict.fromkeys(["bot_public", "bot_require_code_grant"], False),
        "id": APPLICATION,
        "icon": None,
        "owner": user(2),
    }


def channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "games", "position": 0, "permission_overwrites": []}


def thread(server_id, parent_id, asked_for):
    metadata = {"archived": False, "locked": False, "archive_timestamp": _JOINED}
    return {
        "id": new_id(),
        "guild_id": str(server_id),
        "parent_id": str(parent_id),
        "owner_id": APPLICATION,
        "name": asked_for["name"],
        "type": asked_for["type"],
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": metadata | {"auto_archive_duration": asked_for["auto_archive_duration"]},
    }


def server(server_id):
    """With the channels and roles of a middling server, as the library keeps them all in memory."""
    return {
        "id": str(server_id),
        "name": "A server",
        "unavailable": False,
        "member_count": 100,
        "channels": [*(channel(server_id + n) for n in range(1, HIDDEN)), hidden_channel(server_id)],
        "roles": [role(server_id, n) for n in range(20)],
    }


def role(server_id, number):
    permissions = discord.Permissions(manage_messages=number == MODERATORS).value
    return {
        "id": str(server_id + number),
        "name": f"role {number}",
        "colors": {},
        "permissions": str(permissions),
    }


def hidden_channel(server_id):
    """A channel that the bot cannot view arrives with one overwrite, whatever it really has."""
    denied = str(discord.Permissions(view_channel=True).value)
    overwrite = {"id": str(server_id), "type": 0, "allow": "0", "deny": denied}
    return channel(server_id + HIDDEN) | {"permission_overwrites": [overwrite]}


def blank_message(channel_id):
    return {
        **{key: [] for key in ("attachments", "embeds", "components", "mentions", "mention_roles")},
        **dict.fromkeys(["tts", "pinned", "mention_everyone"], False),
        "id": new_id(),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "type": 0,
        "flags": 0,
        "content": "",
        "edited_timestamp": None,
    }


def interaction(kind, data, server_id, channel_id, user_id, moderator, age=0):
    """`moderator` is True for one who has the role, and "here" for one who manages only this channel.

    With `age`, the bot finds that the interaction began so many seconds ago.
    """
    interaction_id = new_id(age)
    permissions = str(discord.Permissions(manage_messages=bool(moderator)).value)
    roles = [str(server_id + MODERATORS)] if moderator is True else []
    member = {"user": user(user_id), "roles": roles, "joined_at": _JOINED, "flags": 0}
    return {
        "id": interaction_id,
        "token": interaction_id,
        "application_id": APPLICATION,
        "version": 1,
        "type": kind.value,
        "data": data,
        "guild_id": str(server_id),
        "channel": channel(channel_id),
        "member": {**member, "permissions": permissions},
        "authorizing_integration_owners": {"0": str(server_id)},
    }
