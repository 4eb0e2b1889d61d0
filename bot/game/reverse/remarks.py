"""What players type in place of a yes-or-no question."""

import re

from bot.text import yes_no

_BEFORE_HINT = "can|could|may|i|we|you|u|get|have|give|gimme|me|us|need|want|a|another|one|more|please|pls"
_HINT = re.compile(rf"(?:(?:{_BEFORE_HINT}) )*(?:hint|clue)s?(?: (?:me|please|pls|plz))?")
_GIVING_UP = re.compile(r"(?:(?:ok|i|we) )*(?:give ?up|quit|surrender|forfeit)|just tell me")
_SMALL_TALK = frozenset([*yes_no.YES, *yes_no.NO, *yes_no.DONT_KNOW]) | frozenset(
    ["ok", "okay", "hi", "hello", "thanks", "no way", "no idea", "i have no idea", "gg", "good game"]
)


def wants_a_hint(text: str) -> bool:
    return bool(_HINT.fullmatch(_bare(text)))


def gives_up(text: str) -> bool:
    return bool(_GIVING_UP.fullmatch(_bare(text)))


def asks_nothing(text: str) -> bool:
    return _bare(text) in _SMALL_TALK or gives_up(text)


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[\w'’]+", text.casefold()))
