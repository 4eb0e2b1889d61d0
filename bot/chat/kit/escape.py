"""Users' text in Discord messages: shown as typed, and within Discord's limits."""

import re

import regex

from bot.text.clean import plain
from bot.text.wording import counted

# A zero-width space. Discord finds mentions and links without regard to backslashes, but not across this.
_BREAK = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|^[-+#>]|:(?=[\w+-]+:)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_PING_OR_LINK = re.compile(r"@|<(?=\S)|:(?=/)|(?<=[\w-])\.(?=[^\W\d_]{2})")
_UNPRINTABLE = regex.compile(r"(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_CHARACTER = regex.compile(r"\X")
_FENCE = "```\n{}\n```"


def escape(text: str) -> str:
    """Text that pings nobody, formats nothing and links nowhere. It grows, so measure it afterwards."""
    return "\n".join(_escaped_line(plain(line)) for line in text.splitlines())


def _escaped_line(line: str) -> str:
    line = _PING_OR_LINK.sub(rf"\g<0>{_BREAK}", line)
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.replace(_BREAK, ""))


def clip(text: str, limit: int) -> str:
    """The text within `limit` UTF-16 units, ending in an ellipsis if it was cut. No character is split."""
    if units(text) <= limit:
        return text
    if limit < 1:
        return ""
    room, end = limit - 1, 0
    for character in _CHARACTER.finditer(text):
        room -= units(character[0])
        if room < 0:
            break
        end = character.end()
    return text[:end].rstrip() + "…"


def fenced(text: str, limit: int) -> str:
    """A code block of at most `limit` UTF-16 units, which says how many lines it had to leave out."""
    body = re.sub("`(?=`)", f"`{_BREAK}", _UNPRINTABLE.sub("", text)).strip("\n")
    room = limit - len(_FENCE.format(""))
    if units(body) <= room:
        return _FENCE.format(body)
    lines = body.split("\n")
    room_for_lines = room - len(_cut_note(len(lines)))
    kept: list[str] = []
    for line in lines:
        if units(line) >= room_for_lines:
            break
        kept.append(line)
        room_for_lines -= units(line) + 1
    if not kept:
        kept.append(clip(lines[0], room_for_lines - 1))
    if len(kept) < len(lines):
        kept.append(_cut_note(len(lines) - len(kept)))
    return _FENCE.format(clip("\n".join(kept), room)) if room >= 0 else ""


def _cut_note(lines: int) -> str:
    return f"… {counted(lines, 'more line')} not shown"


def units(text: str) -> int:
    """The length in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
