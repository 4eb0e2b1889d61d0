"""What players may not put before one another: links, obscenity, and sexual or hateful topics."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import regex

from bot.text import rude_words
from bot.text.look_alikes import as_latin

# Endings that are also everyday words (it, is, in, me, to) count only with a path: "big.is it" is a slip.
_ENDINGS = (
    "com|net|org|edu|gov|info|biz|io|gg|co|tv|ly|xyz|app|dev|ai|cc|ru|cn|uk|de|fr|nl|eu|br|jp|au|ca|pl|tk|ml"
    "|site|online|shop|store|club|link|gift|xxx|onion"
)
_LINK = re.compile(
    rf"""[a-z]://\S | \bwww\.\w | \b(?:mailto|magnet):\S | \]\(\s*<?\w+[:.]\S
    | \w\.(?:{_ENDINGS})(?![\w-])
    | \w\.[a-z]{{2,24}}(?::\d+)?/\w
    | \b\d{{1,3}}(?:\.\d{{1,3}}){{3}}\b
    | \bdiscord\s?(?:\.|dot)\s?gg\b | \.gg/\w""",
    re.VERBOSE,
)
# Well-known things whose names look like addresses. With anything joined on, they are addresses again.
_DOTTED_NAMES = re.compile(
    r"(?<![\w.@/:-])(?:(?:asp|vb)\.net|(?:agar|diep|krunker|skribbl|slither)\.io|chess\.com|character\.ai)"
    r"(?![\w/:@-]|\.\w)"
)
_STRETCHED = re.compile(r"([a-z])\1{2,}")
# A word, with the signs that stand for letters. An apostrophe keeps "it's hit" from being read as "s hit".
_WORD = regex.compile(r"[\p{L}\d@$]+(?:(?:[!*+]+|'(?=(?:s|t|d|m|re|ve|ll)\b))[\p{L}\d@$]+)*")
# No term that is worth splitting is longer, and the bound keeps the work linear.
_LONGEST_TERM = 18
# A shorter term with two letters swapped is too often another word or a name.
_SHORTEST_JUMBLED = 5
# A phrase in its own spelling has been judged already, together with the words around it.
_PHRASES = frozenset(term for term in rude_words.WORDS if " " in term)
_ARTICLES = ("a", "an", "the")
# Strokes that pass for an "i" inside a word: "shlt", "n|gger".
_FOR_AN_I = re.compile(r"(?<=[a-z])\|(?=[a-z])|(?<=sh)l(?=t)|(?<=[nb])l(?=gg|tch)")


def has_link(text: str) -> bool:
    """Whether the text holds a web address or an invite, clickable or not."""
    return _LINK.search(_DOTTED_NAMES.sub("name", as_latin(text))) is not None


def is_rude(text: str) -> bool:
    """Whether the text is obscene, sexual or hateful in English, even in disguise."""
    filters = _filters()
    text = _FOR_AN_I.sub("i", as_latin(text))
    words = _WORD.findall(text)
    text = " ".join(words)
    # A stretched letter may stand for one or for two.
    for spelling in {text, _STRETCHED.sub(r"\1", text), _STRETCHED.sub(r"\1\1", text)}:
        if filters.word(spelling) or filters.stem(spelling):
            return True
    return (filters.group(text) and filters.hostile(text)) or any(map(filters.joined, _joined(words)))


def _joined(words: list[str]) -> Iterator[str]:
    """Each run of neighbouring words as one word: "sh it" gives "shit", and "push it" only "pushit"."""
    for start, run in enumerate(words):
        for end in range(start + 1, len(words)):
            if len(run := run + words[end]) > _LONGEST_TERM:
                break
            is_all = end == len(words) - 1 and all(word in _ARTICLES for word in words[:start])
            apart = " ".join(words[start : end + 1])
            if apart not in _PHRASES and (is_all or apart not in rude_words.INNOCENT_NEIGHBOURS):
                yield run


class _Filters(NamedTuple):
    word: Callable[[str], bool]
    stem: Callable[[str], bool]
    joined: Callable[[str], bool]
    group: Callable[[str], bool]
    hostile: Callable[[str], bool]


@functools.cache
def _filters() -> _Filters:
    """Built on first use, to keep start-up quick."""
    from profanex import Filter, FilterConfig

    disguised = functools.partial(FilterConfig, normalize_separated_runs=True)
    terms = rude_words.WORDS
    innocent = _with_plurals(rude_words.INNOCENT_WORDS)
    run_together = [term.replace(" ", "") for term in terms]
    stems = [stem + ending for stem in rude_words.STEMS for ending in rude_words.STEM_ENDINGS]
    jumbled = [form for term in (*terms, *rude_words.STEMS) for form in _jumbled(term)]
    configs = (
        disguised(extra_banned=_with_plurals([*terms, *run_together, *jumbled]), extra_allowlist=innocent),
        disguised(banned=rude_words.STEMS, allowlist=rude_words.INNOCENT_STEMS, word_boundaries=False),
        FilterConfig(
            extra_banned=_with_plurals([*run_together, *stems]),
            extra_allowlist=innocent,
        ),
        disguised(banned=_with_plurals(rude_words.GROUPS_OF_PEOPLE), allowlist=[]),
        disguised(banned=_with_plurals(rude_words.HOSTILE), allowlist=[]),
    )
    return _Filters(*(Filter(config).contains for config in configs))


def _jumbled(term: str) -> list[str]:
    """With two neighbouring letters swapped, as in "btich". The ends stay, or "nicest" would be rude."""
    if len(term) < _SHORTEST_JUMBLED or not term.isalpha():
        return []
    return [term[:at] + term[at + 1] + term[at] + term[at + 2 :] for at in range(1, len(term) - 2)]


def _with_plurals(terms: Iterable[str]) -> list[str]:
    return [term + ending for term in terms for ending in ("", "s")]
