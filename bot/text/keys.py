"""Keys for looking up names and questions: all spellings of one text have the same key."""

import re
import unicodedata

import regex

from bot.text.fold import unaccented

_FOREIGN_PUNCTUATION = regex.compile(r"(?![\x00-\x7f])\p{P}")
_PUNCTUATION = "!\"'(),-./:;?[\\]_`{|}~*"
# The group holds punctuation that changes a number or a comparison: 1.5, 1/2, -5, !=.
_IGNORED = re.compile(rf"((?<=\d)[-./:*](?=\d)|(?<![\w.-])[-.](?=\d)|!(?==))|[ {re.escape(_PUNCTUATION)}]")
_IGNORED_BYTES = f" {_PUNCTUATION}".encode()
_DIGIT_OR_EQUALS = re.compile(r"[\d=]")
_ARTICLES = ("a ", "an ", "the ", "some ")


def thing_key(text: str) -> str:
    """What all spellings of one name share. It is empty if the name is only punctuation."""
    folded = _folded(text).lstrip(" \"'(*_")
    if folded.startswith(_ARTICLES) and (key := _squeezed(folded.partition(" ")[2])):
        return key
    return _squeezed(folded)


def question_key(text: str) -> str:
    """What all spellings of one question share. It is empty if the question is only punctuation."""
    return _squeezed(_folded(text))


def _folded(text: str) -> str:
    text = unaccented(text)
    return text if text.isascii() else unicodedata.normalize("NFC", _FOREIGN_PUNCTUATION.sub('"', text))


def _squeezed(folded: str) -> str:
    folded = folded.replace("&", "and")
    if _DIGIT_OR_EQUALS.search(folded):
        return _IGNORED.sub(r"\1", folded)
    return folded.encode().translate(None, _IGNORED_BYTES).decode()
