"""Near matches, for "Did you mean...?" and for autocomplete. They are offered, never merged."""

import heapq
import re
from collections.abc import Collection, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Indel, LCSseq

from bot.game.names import question_key, thing_key

# How many of rapidfuzz's best get a closer look: more finds odd matches, fewer is faster.
_SHORTLIST = 50
# The shortest names in which one slip, and two, are likelier than another word (cat and car, bear and pear).
_ONE_SLIP = 5
_TWO_SLIPS = 10
# How much of what was typed must be found, out of 100: lower forgives more and lists more strangers.
_AUTOCOMPLETE_SCORE = 70

_SPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("ph", "f"),
        ("c(?=[eiy])|z", "s"),
        ("ck|c(?!h)|q", "k"),
        ("ies$|ie$|ey$|y", "i"),
        ("(?<=[sxho])es$|(?<=..)s$", ""),
        (r"(\D)\1", r"\1"),
    ]
]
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


def similar_question(key: str, keys: Collection[str]) -> str | None:
    """The other question_key that most likely asks the same as this one, if any does."""
    kind, gist = _split(key)
    shortlist = [
        other for other, _, _ in process.extract(key, list(keys), scorer=fuzz.ratio, limit=_SHORTLIST)
    ]
    shortlist += heapq.nsmallest(_SHORTLIST, (other for other in keys if gist in other), key=len)
    alike = []
    for other in shortlist:
        other_kind, other_gist = _split(other)
        same_kind = kind == other_kind or None in (kind, other_kind)
        if other != key and ((same_kind and _same_gist(gist, other_gist)) or _swapped(key, other)):
            alike.append(other)
    return _closest(key, alike)


def _closest(key: str, alike: list[str]) -> str | None:
    sound = _sound(key)
    return min(
        alike,
        key=lambda other: (
            _sound(other) != sound,
            OSA.distance(key, other),
            Indel.distance(key, other),
            other,
        ),
        default=None,
    )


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
    length = max(len(one), len(other))
    slips = min(OSA.distance(one, other), OSA.distance(_sound(one), _sound(other)))
    return slips <= (length >= _ONE_SLIP) + (length >= _TWO_SLIPS) or _swapped(one, other)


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
    text = " ".join(typed.lower().split())
    lowered = [name.lower() for name in names]
    size = max(limit, _SHORTLIST)
    holding = [place for place, name in enumerate(lowered) if text in name]
    starting = [place for place in holding if lowered[place].startswith(text) or f" {text}" in lowered[place]]
    shortlist = set()
    for places in (starting, holding):
        shortlist.update(heapq.nsmallest(size, places, key=lambda place: len(lowered[place])))
    for scorer in (fuzz.ratio, LCSseq.similarity):
        shortlist.update(place for _, _, place in process.extract(text, lowered, scorer=scorer, limit=size))
    ranked = sorted((-_fit(key, names[place]), len(names[place]), place) for place in shortlist)
    return [place for misfit, _, place in ranked if -misfit >= _AUTOCOMPLETE_SCORE][:limit]


def _fit(key: str, name: str) -> float:
    """Up to 100 for a loose match; above it, the start of a word, the start of the name, the whole name."""
    whole = thing_key(name)
    if whole.startswith(key):
        return 103 if whole == key else 102
    if any(question_key(word).startswith(key) for word in name.split()):
        return 101
    loose = fuzz.partial_ratio(key, whole) if len(whole) > len(key) else fuzz.ratio(key, whole)
    return max(loose, 99 if _same_name(key, whole) else 0)
