"""Near matches, for "Did you mean...?" and for autocomplete. They are offered, never merged."""

import heapq
import re
from collections.abc import Collection, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Indel, LCSseq

from bot.text.fold import unaccented
from bot.text.keys import question_key, thing_key

# How many of rapidfuzz's best get a closer look: more finds odd matches, fewer is faster.
_SHORTLIST = 50
# The lengths from which a difference is likelier a slip than another word: one letter (not cat and car),
# the first letter (not plane and lane), one letter besides the spelling of a sound, and two letters.
_ONE_SLIP = 5
_FIRST_LETTER_SLIP = 6
_SOUND_SLIP = 8
_TWO_SLIPS = 10
# The shortest word that says enough to be part of a name: "Zoe", but not "Dr".
_NAME_PART = 3
# How much of what was typed must be found, out of 100: lower forgives more and lists more strangers.
_AUTOCOMPLETE_SCORE = 75

_SPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("ph", "f"),
        ("c(?=[eiy])|z", "s"),
        ("ck|c(?!h)|q", "k"),
        ("ves$|fe$", "f"),
        ("ies$|ie$|ey$|y", "i"),
        ("(?<=[sxho])es$|(?<=..)s$", ""),
        (r"(\D)\1", r"\1"),
    ]
]
# What no slip changes: numbers, signs and a leading negative.
_FIGURES = re.compile(r"[\d<>=+#]+|^not|^non|^un")
_OPENING = re.compile(
    r"(?P<have>(?:does|do)(?:it|they|youranimal)have|hasitgot|(?:it)?has(?:it)?)"
    r"|(?P<be>isit|isthis|isyouranimal|arethey|itis|is)"
    r"|(?P<do>(?:does|do|can|could|will|would)(?:it|they|youranimal)|itcan)"
    r"|(?P<you>(?:do|can|could|would)(?:you|people|we|i(?!t)))"
)


def similar_thing(key: str, keys: Collection[str]) -> str | None:
    """The other thing_key that this one is most likely a slip for, if any is."""
    nearest = process.extract(key, list(keys), scorer=OSA.distance, score_cutoff=4, limit=None)
    shortlist = heapq.nsmallest(_SHORTLIST, nearest, key=lambda near: (near[1], Indel.distance(key, near[0])))
    alike = [other for other, _, _ in shortlist if other != key and _same_name(key, other)]
    return _closest(key, alike)


def is_same_proper_name(typed: str, name: str) -> bool:
    """Whether the text may be a shorter, longer or reordered form of a proper name.

    "Kendrick" may be "Kendrick Lamar", and "Satoru Gojo" may be "Gojo". "A polar bear" is not "a bear".
    """
    if not name[:1].isupper():
        return False
    shorter, longer = sorted((set(name_words(typed)), set(name_words(name))), key=len)
    return shorter <= longer and max(map(len, shorter), default=0) >= _NAME_PART


def name_words(name: str) -> list[str]:
    """The key of each word of a name, without its article."""
    keys = [key for key in map(question_key, name.split()) if key]
    return keys if "".join(keys) == thing_key(name) else keys[1:]


def similar_question(key: str, keys: Collection[str]) -> str | None:
    """The other question_key that most likely asks the same as this one, if any does."""
    kind, gist = _split(key)
    nearest = process.extract(key, list(keys), scorer=fuzz.ratio, limit=_SHORTLIST)
    shortlist = [other for other, _, _ in nearest]
    shortlist += heapq.nsmallest(_SHORTLIST, (other for other in keys if gist in other), key=len)
    alike = []
    for other in shortlist:
        other_kind, other_gist = _split(other)
        same_kind = kind == other_kind or None in (kind, other_kind)
        if other != key and ((same_kind and _same_gist(gist, other_gist)) or _swapped(key, other)):
            alike.append(other)
    return _closest(key, alike)


def _closest(key: str, alike: list[str]) -> str | None:
    def distance(other: str) -> tuple[bool, int, int, str]:
        return _sound(other) != _sound(key), OSA.distance(key, other), Indel.distance(key, other), other

    return min(alike, key=distance, default=None)


def _split(key: str) -> tuple[str | None, str]:
    """The kind of opening ("does it" and "can it" are one kind), and what is asked after it."""
    opening = _OPENING.match(key)
    return (opening.lastgroup, key[opening.end() :]) if opening else (None, key)


def _sound(key: str) -> str:
    for spelling, sound in _SPELLINGS:
        key = spelling.sub(sound, key)
    return key


def _swapped(one: str, other: str) -> bool:
    return OSA.distance(one, other) == 1 and sorted(one) == sorted(other) and _same_figures(one, other)


def _same_figures(one: str, other: str) -> bool:
    return _FIGURES.findall(one) == _FIGURES.findall(other)


def _same_name(one: str, other: str) -> bool:
    if not _same_figures(one, other):
        return False
    sounds = _sound(one), _sound(other)
    if sounds[0] == sounds[1] or _swapped(one, other) or f"{one}s" == other or one == f"{other}s":
        return True
    length = max(len(one), len(other))
    if OSA.distance(one, other) == 1:
        if one[1:] == other[1:]:
            return length >= _SOUND_SLIP
        return length >= (_ONE_SLIP if one[:1] == other[:1] else _FIRST_LETTER_SLIP)
    if OSA.distance(*sounds) == 1 and length >= _SOUND_SLIP:
        return True
    return OSA.distance(one, other) == 2 and length >= _TWO_SLIPS


def _same_gist(one: str, other: str) -> bool:
    # A changed letter is not forgiven here: "bigger than a cat" and "bigger than a car" differ by no more.
    if not _same_figures(one, other):
        return False
    slips = min(Indel.distance(one, other), Indel.distance(_sound(one), _sound(other)))
    return slips <= (max(len(one), len(other)) >= _ONE_SLIP)


def matching(typed: str, names: Sequence[str], limit: int) -> list[int]:
    """Where in `names` the best matches for half-typed text are, best first."""
    key = thing_key(typed)
    if not key:
        return list(range(min(limit, len(names))))
    words = [word for word in map(question_key, typed.split()) if word]
    ranked = sorted(
        (-_fit(key, words, names[at]), len(names[at]), at)
        for at in _shortlist(typed, names, max(limit, _SHORTLIST))
    )
    return [at for misfit, _, at in ranked if -misfit >= _AUTOCOMPLETE_SCORE][:limit]


def _shortlist(typed: str, names: Sequence[str], size: int) -> set[int]:
    """The indexes worth ranking, found without the cost of making every name's key."""
    text = unaccented(typed)
    lowered = [name.lower() if name.isascii() else unaccented(name) for name in names]
    lengths = list(map(len, lowered))
    at_a_word = f" {text}"
    starting = [at for at, name in enumerate(lowered) if at_a_word in f" {name}"]
    indexes = set(heapq.nsmallest(size, starting, key=lengths.__getitem__))
    if len(indexes) < size:
        # The first scorer favours short names with a slip, the second long ones of which a part was typed.
        for scorer in (fuzz.ratio, LCSseq.similarity):
            indexes.update(at for _, _, at in process.extract(text, lowered, scorer=scorer, limit=size))
        holding = (at for at, name in enumerate(lowered) if text in name)
        indexes.update(heapq.nsmallest(size, holding, key=lengths.__getitem__))
    return indexes


def _fit(key: str, words: list[str], name: str) -> float:
    """Up to 100 for a loose match; above it, the starts of words, the start of the name, the whole name."""
    whole = thing_key(name)
    if whole.startswith(key):
        return 103 if whole == key else 102
    parts = [question_key(part) for part in name.split()]
    if all(any(part.startswith(word) for part in parts) for word in words):
        return 101
    loose = fuzz.partial_ratio(key, whole) if len(whole) > len(key) else fuzz.ratio(key, whole)
    return max(loose, 99 if _same_name(key, whole) else 0)
