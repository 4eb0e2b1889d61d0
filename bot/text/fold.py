"""Case folding: the form of a text that is compared, and never shown."""

import unicodedata

import regex

from bot.text.clean import JOINERS, plain

_LATIN_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{M}+")
_ASCII_FORMS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "⁄": "/", "♯": "#"}
    | dict.fromkeys("‐–—−", "-")
    | dict.fromkeys("‘’ʼʻ", "'")
    | dict.fromkeys(JOINERS, "")
)


def folded(text: str) -> str:
    """Without differences of letter case, spacing and width: "ＴＨＡＩ " becomes "thai"."""
    return unicodedata.normalize("NFKC", plain(text)).casefold()


def unaccented(text: str) -> str:
    """Folded, in NFKD, and without accents on Latin letters. In other scripts a mark makes another letter."""
    if (text := folded(text)).isascii():
        return text
    return _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text).translate(_ASCII_FORMS))
