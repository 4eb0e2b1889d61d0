"""What players should not be able to put before one another: links and rude words."""

import functools
import re
import unicodedata
from typing import TYPE_CHECKING

import regex

if TYPE_CHECKING:
    from profanex import Filter

# Endings that are also everyday words (it, is, in, me, to) count only with a path: "big.is it" is a slip.
_ENDINGS = (
    "com|net|org|edu|gov|info|biz|io|gg|co|tv|ly|xyz|app|dev|ai|cc|ru|cn|uk|de|fr|nl|eu|br|jp|au|ca|pl|tk|ml"
    "|site|online|shop|store|club|link|gift|xxx|onion"
)
_LINK = re.compile(
    rf"""[a-z]://\S | \bwww\.\w | \b(?:mailto|magnet):\S | \]\(\s*<?\w+[:.]\S
    | \w\.(?:{_ENDINGS})(?![\w-]) (?<!\basp\.net) (?<!\bvb\.net)
    | \w\.[a-z]{{2,24}}(?::\d+)?/\w
    | \b\d{{1,3}}(?:\.\d{{1,3}}){{3}}\b
    | \bdiscord\s?(?:\.|dot)\s?gg\b | \.gg/\w""",
    re.VERBOSE,
)
_HIDDEN = regex.compile(r"[\p{M}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]")


def has_link(text: str) -> bool:
    """Whether the text holds a web address or an invite, clickable or not."""
    return _LINK.search(_unmasked(text)) is not None


def is_rude(text: str) -> bool:
    """Whether the text holds a slur or an obscenity."""
    return _filter().contains(_unmasked(text))


def _unmasked(text: str) -> str:
    if not text.isascii():
        text = _HIDDEN.sub("", unicodedata.normalize("NFKD", _HIDDEN.sub("", text)))
    return text.lower()


@functools.cache
def _filter() -> "Filter":
    from profanex import Filter, FilterConfig

    return Filter(
        FilterConfig(
            extra_allowlist=["maine coon", "wild ass", "pussy willow"],
            normalize_separated_runs=True,
            normalize_repeated_chars=True,
        )
    )
