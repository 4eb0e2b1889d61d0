"""How an entry of the log reads."""

from collections.abc import Mapping

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.routes import Button, button
from storage.log.lines import Line

_VERBS = {
    "win": "played",
    "loss": "stumped me with",
    "lesson": "taught",
    "dispute": "disputed",
    "repair": "·",
}
_STATES = {"live": "", "held": " *(held)*", "undone": " *(undone)*", "rejected": " *(rejected)*"}


def author(line: Line, names: Mapping[int, str]) -> str:
    return member(line.user_id, names) if line.player else "the terminal"


def member(user_id: int | None, names: Mapping[int, str]) -> str:
    if not user_id:
        return "a forgotten user"
    return f"<@{user_id}>" + (f" ({names[user_id]})" if user_id in names else "")


def when(at: float) -> str:
    return f"<t:{int(at)}:R>"


def described(line: Line, names: Mapping[int, str]) -> str:
    did = _VERBS.get(line.kind, "imported")
    return f"`{line.id}` {author(line, names)} {did} {clip(escape(line.summary), 220)} · {when(line.at)}"


def with_state(line: Line, names: Mapping[int, str]) -> str:
    return described(line, names) + _STATES[line.state]


def undo_button(entry: int) -> Button:
    return button("Undo", "mod-undo", entry)
