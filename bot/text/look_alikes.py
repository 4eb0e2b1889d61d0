"""Reading text as the Latin letters that it looks like: for screening and matching, never for display."""

import functools
import unicodedata
from collections.abc import Callable

import regex
from anyascii import anyascii

from bot.text.clean import plain

# Small capitals, and letters in boxes, circles and flags.
_STYLED = r"\p{Latin}\u249c-\u24e9\U0001f110-\U0001f189\p{Regional_Indicator}"
_IS_STYLED = regex.compile(f"[{_STYLED}]")
_RUSSIAN_OR_GREEK = regex.compile(r"[\p{Cyrillic}\p{P}]+|[\p{Greek}\p{P}]+")
_LOOKS_LATIN = regex.compile(r"[a-zA-Z\p{P}]+")
# A flag emoji is two look-alike letters, and 🇮🇹 is not "It".
_SHORTEST_LOOK_ALIKE = 3
_MARKS = regex.compile(r"\p{M}")
# What "fancy text" generators and leetspeak put for a letter, where Unicode's table has another or none.
_BY_CUSTOM = dict(zip("ǫғєειиηπпςяц∂¡§£ßþ", "qfeeinnnnsrudislbp", strict=True)) | dict(
    zip("ᗩᗷᑕᗪᖴᕼᒍᒪᗰᑎᑭᑫᖇᔕᑌᐯᗯ᙭ᘔ", "abcdfhjlmnpqrsuvwxz", strict=True)
)


def as_latin(text: str) -> str:
    """In lower case: "a dоg" with a Cyrillic о, "ᴀ ᴅᴏɢ" and "🅰 🅳🅾🅶" are all "a dog".

    A Russian or Greek word is changed only if every letter of it passes for a Latin one.
    """
    text = plain(text)
    return (text if text.isascii() else " ".join(map(_word, text.split()))).lower()


def is_partly_latin(text: str) -> bool:
    """False for a name that is wholly in another script, such as the Russian "сор", which is no "cop"."""
    return _IS_STYLED.search(unicodedata.normalize("NFKC", text)) is not None


def latin_key(key: Callable[[str], str], text: str) -> str:
    """The key that a name shares with its look-alikes."""
    latin = key(as_latin(text)) if not text.isascii() and is_partly_latin(text) else ""
    return latin if len(latin) >= _SHORTEST_LOOK_ALIKE else key(text)


def _word(word: str) -> str:
    if _RUSSIAN_OR_GREEK.fullmatch(word) and not _LOOKS_LATIN.fullmatch(_confusable(word)):
        return word
    return "".join(map(_letter, word))


@functools.lru_cache(4096)
def _letter(character: str) -> str:
    if character in _BY_CUSTOM:
        return _BY_CUSTOM[character]
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", character))
    if bare.isascii():
        # "⒜" comes apart as "(a)".
        return bare.strip("()") or bare
    return anyascii(bare).strip("()") if _IS_STYLED.match(bare) else _confusable(bare)


def _confusable(text: str) -> str:
    """By Unicode's table of confusables. It is imported late, since most servers never need it."""
    from disarm import normalize_confusables

    return normalize_confusables(text)
