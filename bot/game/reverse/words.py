"""From what someone typed to the words that carry its meaning."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import dropwhile

import snowballstemmer

from bot.text.fold import unaccented

_WORD = re.compile(r"[^\W_]+")
_APOSTROPHE = re.compile(r"'s\b|'")
_ASIDE = re.compile(r" *\(.*?\)")
# Words that say nothing of which question is meant.
_FILLER = """a an the is it its are am was were be been being do does did this that these those
    they them their he she him his her i me my we us our you your yours some any or and of to as
    so just really very quite kind type sort thing something someone somebody one
    usually often mostly mainly normally typically commonly
    generally ever most known considered would could will should might please like much by itself
    currently actually even also maybe if what who which whether then ok okay well example"""
# Words that only decide between questions that are otherwise alike.
_MINOR = """have can in on at from for with about by make made use used find found see people person character
    need get go come part up out than more best famous associated related involve stuff item object look
    lot there"""
_OPENING = frozenset(["is", "are", "was", "were", "do", "does", "did", "it", "he", "she", "they", "this"])
# Words that would share a stem with one that means something else: "anime" and "animal".
_UNSTEMMED = """anime animated animation animate cloth news organ university activity glasses rings evolved
    legendary useful vegetation sweets greens shorts arms general generation communist community deadly
    engineer apartment officer celebration personality seasoning physics periodic transformers relative
    friendly fitness instrumental container fries"""
# Words that show that a person or a character is meant.
_PERSONAL = frozenset(["he", "she", "they", "him", "his", "her", "their", "them"])


@lru_cache(20_000)
def stem(word: str) -> str:
    for form in (word, word.removesuffix("s")):
        if form in _UNSTEMMED.split():
            return form
    # A stemmer holds state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


_IGNORED = frozenset(_FILLER.split())
MINOR_STEMS = frozenset(map(stem, _MINOR.split()))
# Minor words that can be added to a wording without changing what it asks, as "have" or "in" cannot.
HARMLESS_STEMS = frozenset(map(stem, ["can", "found", "character", "get", "famous"]))


class Wording:
    """Reads text with the phrasebook's spellings and synonyms."""

    def __init__(self, spellings: Mapping[str, str], synonyms: Sequence[Sequence[str]]) -> None:
        self._spellings = spellings
        longest_first = sorted(spellings, key=len, reverse=True)
        self._spelt = re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})\b")
        self.synonyms: dict[str, set[str]] = {}
        for stems in ({*map(stem, words)} for words in synonyms):
            for each in stems:
                self.synonyms.setdefault(each, set()).update(stems - {each})

    def all_words(self, text: str) -> list[str]:
        text = " ".join(_WORD.findall(_APOSTROPHE.sub("", unaccented(text))))
        return self._spelt.sub(lambda found: self._spellings[found[0]], text).split()

    def words(self, text: str) -> list[str]:
        return [word for word in self.all_words(text) if word not in _IGNORED]

    def without_opening(self, text: str) -> list[str]:
        """All the words after "is it" or "does he"."""
        return [*dropwhile(_OPENING.__contains__, self.all_words(text))]

    def is_personal(self, text: str) -> bool:
        return not _PERSONAL.isdisjoint(self.all_words(text))


def main_stems(text: str) -> set[str]:
    return {stem(word) for word in _WORD.findall(unaccented(text)) if word not in _IGNORED} - MINOR_STEMS


def without_asides(text: str) -> str:
    """ "Steve (Minecraft)" becomes "Steve"."""
    return _ASIDE.sub("", text).strip()
