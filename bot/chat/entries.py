"""How an entry of the log reads."""

from typing import Any

import discord

from bot.chat.routes import button
from bot.chat.text import clip, escape
from storage.entries import Line

_VERBS = {"win": "played", "loss": "stumped me with", "lesson": "taught", "repair": "·"}
_STATES = {"live": "", "held": " *(held)*", "undone": " *(undone)*", "rejected": " *(rejected)*"}


def author(line: Line) -> str:
    if line.user_id:
        return f"<@{line.user_id}>"
    return "the terminal" if line.from_terminal else "a forgotten user"


def when(line: Line) -> str:
    return f"<t:{int(line.at)}:R>"


def described(line: Line) -> str:
    did = _VERBS.get(line.kind, "imported")
    return f"`{line.id}` {author(line)} {did} {clip(escape(line.summary), 280)} · {when(line)}"


def listed(line: Line) -> str:
    return described(line) + _STATES[line.state]


def undo_button(entry: int) -> discord.ui.Button[Any]:
    return button("Undo", "mod-undo", entry)
