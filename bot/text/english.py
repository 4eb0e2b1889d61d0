"""Just enough English to put the right article before a name, and to tell an acronym from shouting.

These are rules of thumb. A name that they cannot judge stays as it was typed.
"""

import re

import regex

from bot.text import english_words as words

_WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:['’]\p{L}+)?")
_ENGLISH_LOOKING = regex.compile(r"[\p{Latin}\d][\p{Latin}\d '’.,&/()-]*")
_CAPITALISED = regex.compile(r"\p{Lu}\p{Ll}[\p{Ll}-]*")
_FEW_CAPITALS = re.compile(r"[A-Z]{2,4}")
# Words that can only be spelt out: TV, PS5, R2D2.
_UNSPEAKABLE = re.compile(r"[^aeiouy]+|\D*\d.*")
_AFTER_THE_NOUN = re.compile(r" (?:of|in|on|with|for|from|that|who|which) | ?\(|, ", re.IGNORECASE)
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![dmn])|u[bfkrstv][aeiou]|ukr|eu|ewe|one\b|once|oui)[aeioué]"
    r"|h(?:our|onest|onou?r|eir)|x[^aeiouy]|8|1[18](?!\d)"
)


def calmed(text: str) -> str:
    """Text in capitals brought down to lower case, except for its acronyms. Other text is unchanged."""
    if not text.isupper():
        return text
    return _WORD.sub(lambda word: word[0] if _is_acronym(word[0]) else word[0].lower(), text)


def _is_acronym(word: str) -> bool:
    lower = word.lower()
    if not word.isascii() or lower in words.NOT_ACRONYMS:
        return False
    return lower in words.ACRONYMS or lower == "i" or bool(_UNSPEAKABLE.fullmatch(lower))


def with_article(name: str) -> str:
    """The name with "a", "an" or "the" if English wants one, and without a capital that a phone added."""
    if not _ENGLISH_LOOKING.fullmatch(name):
        first, _, rest = name.partition(" ")
        return f"{first.lower()} {rest}" if rest and first.lower() in words.ARTICLES else name
    if _is_initials(name):
        # Longer ones may be said as a word, like ABBA, and then take no article.
        return f"{_indefinite(name)} {name}" if len(name) == 2 else name
    if name.count(".") < 2:
        name = calmed(name)
    first, _, rest = name.partition(" ")
    if rest and first.lower() in words.ARTICLES:
        is_ordinary = first.lower() != "the" and rest.istitle() and rest.lower() in words.COUNTED
        return f"{first.lower()} {rest.lower() if is_ordinary else rest}"
    if first.lower() in words.DETERMINERS:
        return name.lower() if rest.islower() else name
    if first.lower().rstrip(".") in words.TITLES or (first.endswith(("'s", "’s")) and not rest):
        return name
    noun = _AFTER_THE_NOUN.split(name, maxsplit=1)[0].rpartition(" ")[2]
    if name.lower() in words.ONE_OF_A_KIND:
        return name if name == "Earth" else f"the {name}"
    if _is_proper(noun, name):
        return f"the {name}" if rest and noun.lower() in words.LANDMARKS else name
    begins_plainly = _is_ordinary(first.lower()) or first.lower() in words.MODIFIERS
    if name[1:].islower() and _CAPITALISED.fullmatch(first) and begins_plainly:
        name = name.lower()
    return f"{_indefinite(name)} {name}" if _is_counted(noun.lower(), name) else name


def as_proper_name(name: str) -> str:
    """With capitals, as in "Gojo Satoru", unless it has a capital, an article or an everyday noun."""
    first, *_ = parts = name.split()
    has_its_own = first in words.ARTICLES | words.DETERMINERS or not name.islower()
    if has_its_own or _is_ordinary(parts[-1]) or not _ENGLISH_LOOKING.fullmatch(name):
        return name
    return " ".join(part if part in words.SMALL_WORDS else part.capitalize() for part in parts)


def _is_proper(noun: str, name: str) -> bool:
    lower = noun.lower()
    if noun.isupper():
        return not noun.isalpha() or lower in words.NAMED_ACRONYMS
    if not noun[:1].isupper():
        return False
    if noun[1:2] == "-":
        return not noun[2:].islower()
    # A lone capital may be a phone's doing, so a word that is known to be ordinary outweighs it.
    return not (_is_ordinary(lower) and name[1:].islower())


def _is_ordinary(word: str) -> bool:
    """Whether the word, in lower case, is known to be no name."""
    lists = words.COUNTED, words.UNCOUNTED, words.PLURALS
    return any(word in listed for listed in lists) or bool(words.COUNTED_ENDING.search(word))


def _is_initials(name: str) -> bool:
    """A few capitals that spell no known word, such as TA, are not taken for shouting."""
    lower = name.lower()
    is_known = _is_acronym(name) or _is_ordinary(lower) or lower in words.ONE_OF_A_KIND | words.DETERMINERS
    return bool(_FEW_CAPITALS.fullmatch(name)) and not is_known


def _is_counted(noun: str, name: str) -> bool:
    if noun in words.COUNTED:
        return True
    # Accents suggest another language, where an English article would be out of place.
    if not name.isascii() or len(noun) < 2 or not noun[0].isalpha():
        return False
    if noun in words.UNCOUNTED or noun in words.PLURALS:
        return False
    return not (words.UNCOUNTED_ENDING.search(noun) or words.PLURAL_ENDING.search(noun))


def _indefinite(name: str) -> str:
    first = re.split(r"[ .-]", name, maxsplit=1)[0]
    spelt_out = first[:1].isalpha() and (len(first) == 1 or first.isupper() or _UNSPEAKABLE.fullmatch(first))
    vowel = first[0].lower() in "aefhilmnorsx" if spelt_out else _VOWEL_SOUND.match(name.lower())
    return "an" if vowel else "a"
