"""Buttons, menus and forms that hold no state in memory, and so outlast a restart.

A custom id is a route's name and its arguments, joined by colons. Each feature lists its handlers in a
ROUTES table, and they are called with the arguments as text. Routes named "mod-..." are for moderators only.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.chat.kit.shutdown import RunningInteractions
from bot.chat.kit.user_names import UserNames
from bot.services import owners
from bot.services.app import App
from bot.services.locks import Locks


class BotClient(discord.AutoShardedClient):
    """What a handler may use of the bot."""

    app: App
    busy: RunningInteractions
    user_names: UserNames
    # Held from starting a channel's game until its board is up, so that a second player can be sent to it.
    posting: Locks


Interaction = discord.Interaction[BotClient]
Commands = list[app_commands.Command[Any, ..., None] | app_commands.Group]
Routes = dict[str, Callable[..., Awaitable[None]]]
# Discord shows no more choices than this in a menu or an autocomplete.
MOST_CHOICES = 25
# Room for any name or question, and no more.
Typed = app_commands.Range[str, 1, 200]


class Button(NamedTuple):
    """The library's own, in a view, takes a sixth of a click's time to build."""

    label: str
    custom_id: str
    style: discord.ButtonStyle
    disabled: bool

    def to_component_dict(self) -> dict[str, object]:
        return self._asdict() | {"type": discord.ComponentType.button.value, "style": self.style.value}


Component = Button | discord.ui.Select[Any]


def custom_id(route: str, *arguments: object) -> str:
    return ":".join(map(str, (route, *arguments)))


def button(
    label: str,
    route: str,
    *arguments: object,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
) -> Button:
    return Button(label, custom_id(route, *arguments), style, disabled)


def route_of(interaction: Interaction) -> list[str]:
    return str(_data(interaction)["custom_id"]).split(":")


def chosen(interaction: Interaction) -> str:
    """What was picked in a menu."""
    return str(_data(interaction)["values"][0])


def filled_in(interaction: Interaction) -> dict[str, str]:
    """A form's fields by custom id. Each must be wrapped in a Label."""
    fields = (label["component"] for label in _data(interaction)["components"] if "component" in label)
    return {field["custom_id"]: field.get("value") or "".join(field.get("values") or ()) for field in fields}


def subject_of(interaction: Interaction) -> str | None:
    """The name on an embed's author line, which is plain text. A custom id has too little room for one."""
    embeds = interaction.message.embeds if interaction.message else []
    return embeds[0].author.name if embeds else None


def owner_of(interaction: Interaction) -> str:
    if interaction.guild_id is None:
        return owners.direct_messages(interaction.user.id)
    return owners.server(interaction.client.app.config.shared_by or interaction.guild_id)


def _data(interaction: Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})
