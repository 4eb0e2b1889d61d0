"""Buttons, menus and forms that hold no state in memory, and so outlast a restart.

A custom id is a route's name and its arguments, joined by colons, as in "answer:12:3:YES". Each argument is
converted to the type that the handler annotates: str, int, bool or an enum.
Routes named "mod-..." are for moderators only.
"""

import inspect
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from enum import Enum, EnumType
from functools import cache
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

import discord
from discord import app_commands

from bot.chat.kit.escape import unescape
from bot.chat.kit.shutdown import RunningInteractions
from bot.chat.kit.user_names import UserNames
from bot.refusal import Refusal
from bot.services import owners
from bot.services.app import App
from bot.services.locks import Locks

if TYPE_CHECKING:
    from bot.chat.kit.channels import GameKind
    from bot.chat.kit.live import LiveMessages


class BotClient(discord.AutoShardedClient):
    """What a handler may use of the bot."""

    app: App
    running: RunningInteractions
    user_names: UserNames
    live: "LiveMessages"
    long_jobs: Collection[str]
    # By user id: held while one of that member's long jobs runs.
    members_jobs: Locks
    game_kinds: Mapping[str, "GameKind"]
    # By channel id: held from the check that the channel is free until its new board is posted.
    starting: Locks


Interaction = discord.Interaction[BotClient]
Command = app_commands.Command[Any, ..., None] | app_commands.Group
Commands = list[Command]
Handler = Callable[..., Awaitable[None]]
Routes = dict[str, Handler]
# Discord shows no more choices than this in a menu or an autocomplete.
MOST_CHOICES = 25
# Room for any name or question, and no more.
Typed = app_commands.Range[str, 1, 200]
_BUTTON = discord.ComponentType.button.value


class Button(NamedTuple):
    """Made by `button`. The library's own class takes ten times as long to build, at every click."""

    label: str
    custom_id: str
    style: discord.ButtonStyle
    disabled: bool
    emoji: str | None

    def to_component_dict(self) -> dict[str, Any]:
        """As Discord takes it. The library's menus have a method of this name too."""
        label, its_id, style, disabled, emoji = self
        sent: dict[str, Any] = {"type": _BUTTON, "style": style.value, "label": label, "custom_id": its_id}
        if disabled:
            sent["disabled"] = True
        if emoji:
            sent["emoji"] = {"name": emoji}
        return sent


Component = Button | discord.ui.Select[Any]


class Feature(NamedTuple):
    """What one folder of bot/chat adds to the bot. Its feature.py declares it."""

    routes: Routes
    # Under /20q, under /20q-mod, and at the top level.
    player_commands: Sequence[Command] = ()
    moderator_commands: Sequence[Command] = ()
    top_commands: Sequence[Command] = ()
    # The names of the commands and routes that keep a worker busy. A member's run one at a time.
    long_jobs: Collection[str] = ()
    # Commands of /20q that take the place of their namesakes where the starter pack is off.
    without_starter: Sequence[Command] = ()
    # Its games that take up a channel.
    game_kinds: Sequence["GameKind"] = ()


def custom_id(route: str, *arguments: object) -> str:
    return ":".join([route, *map(_written, arguments)])


def _written(argument: object) -> str:
    if isinstance(argument, int):
        return str(int(argument))
    return argument.name if isinstance(argument, Enum) else str(argument)


def _parsed(kind: Any, text: str) -> object:
    if isinstance(kind, type) and issubclass(kind, int):
        return kind(int(text))
    return kind[text] if isinstance(kind, EnumType) else text


@cache
def _argument_types(handler: Handler) -> list[Any]:
    """For `Answer | None`, it is `Answer`: None is what a handler gets when the argument is left out."""
    _, *parameters = inspect.signature(handler).parameters.values()
    return [(get_args(each.annotation) or [each.annotation])[0] for each in parameters]


@cache
def _takes_any_number(handler: Handler) -> bool:
    return any(each.kind is each.VAR_POSITIONAL for each in inspect.signature(handler).parameters.values())


async def dispatch(routes: Routes, interaction: Interaction) -> None:
    name, *texts = route_of(interaction)
    try:
        kinds = _argument_types(routes[name])
        more = repeat(kinds[-1]) if _takes_any_number(routes[name]) else ()
        arguments = list(map(_parsed, chain(kinds, more), texts))
    except (KeyError, ValueError):
        raise Refusal("That button is out of date. Please use the command again.") from None
    await routes[name](interaction, *arguments)


def button(
    label: str,
    route: str,
    *arguments: object,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
    emoji: str | None = None,
) -> Button:
    return Button(label, custom_id(route, *arguments), style, disabled, emoji)


def route_of(interaction: Interaction) -> list[str]:
    return str(_data(interaction)["custom_id"]).split(":")


def chosen(interaction: Interaction) -> str:
    """What was picked in a menu."""
    return str(_data(interaction)["values"][0])


def filled_in(interaction: Interaction) -> dict[str, str]:
    """A form's fields by custom id. Each must be wrapped in a Label."""
    fields = (label["component"] for label in _data(interaction)["components"] if "component" in label)
    return {field["custom_id"]: field.get("value") or "".join(field.get("values") or ()) for field in fields}


def subject_of(interaction: Interaction) -> str:
    """The name in the heading that the pressed message begins with. A custom id has no room for one."""
    content = interaction.message.content if interaction.message else ""
    return unescape(content.partition("\n")[0].removeprefix("### "))


def name_of(interaction: Interaction) -> str:
    """The command, as in "id3 show", or the route."""
    return interaction.command.qualified_name if interaction.command else route_of(interaction)[0]


def owner_of(interaction: Interaction) -> str:
    if interaction.guild_id is None:
        return owners.direct_messages(interaction.user.id)
    return owners.server(interaction.client.app.config.shared_by or interaction.guild_id)


def _data(interaction: Interaction) -> Mapping[str, Any]:
    return interaction.data or {}
