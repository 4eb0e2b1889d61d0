"""Names of things and texts of questions: when two are the same, how they read, and which are usable."""

import re
import unicodedata

import regex

from bot.game.phrases import calmed, with_article
from bot.game.screening import has_link
from bot.refusal import Refusal

MAX_NAME = 80
MAX_QUESTION = 200

_JOINING = (
    r"[\p{Arabic}\p{Syriac}\p{Mongolian}\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Gujarati}\p{Oriya}\p{Tamil}"
    r"\p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Myanmar}\p{Khmer}]"
)
# The group holds the invisible characters that do a job where they stand; all the others go.
_INVISIBLE = regex.compile(
    rf"""(
        (?<=\p{{Extended_Pictographic}}[\ufe0f\p{{Emoji_Modifier}}]?) \u200d (?=\p{{Extended_Pictographic}})
      | (?<=\p{{Extended_Pictographic}}) [\ufe0e\ufe0f]
      | (?<=[0-9\#*]) \ufe0f (?=\u20e3)
      | (?<=\U0001f3f4) [\U000e0061-\U000e007a]{{5}} \U000e007f
      | (?<={_JOINING}\p{{M}}{{0,3}}) [\u200c\u200d]
    ) | [\p{{Cc}}\p{{Cf}}\p{{Cs}}\p{{Default_Ignorable_Code_Point}}\p{{Noncharacter_Code_Point}}\u2800]""",
    regex.VERBOSE,
)
# Burmese and Tibetan put up to six marks on a letter, but no spelling stacks three loose accents.
_MARK_PILE = regex.compile(r"(\p{M}{6})\p{M}+")
_ACCENT_PILE = regex.compile(
    r"([\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]{2})\p{M}+"
)

_LATIN_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{M}+")
_JOINERS = re.compile("[\u200c\u200d\ufe0e\ufe0f]")
_FOREIGN_PUNCTUATION = regex.compile(r"(?![\x00-\x7f])\p{P}")
_ASCII_FORMS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "⁄": "/", "♯": "#"}
    | dict.fromkeys("‐–—−", "-")
    | dict.fromkeys("‘’ʼʻ", "'")
)
_PUNCTUATION = "!\"'(),-./:;?[\\]_`{|}~*"
# The group holds punctuation that changes a number or a comparison: 1.5, 1/2, -5, !=.
_IGNORED = re.compile(rf"((?<=\d)[-./:*](?=\d)|(?<![\w.-])[-.](?=\d)|!(?==))|[ {re.escape(_PUNCTUATION)}]")
_IGNORED_BYTES = f" {_PUNCTUATION}".encode()
_DIGIT_OR_EQUALS = re.compile(r"[\d=]")
_ARTICLES = ("a ", "an ", "the ", "some ")

_ITS = re.compile(r"(?:it['’]s|it is|its(?= (?:an?|the|some) )) (?=.*[^\s!?.,])", re.IGNORECASE)
_QUOTED = re.compile(r"""["“'‘]([^"“”'‘’]+)["”'’]""")
_INITIALS = re.compile(r"\.[^\W\d]$")
_QUESTION_MARKS = "?？؟"
_ENDINGS = f" .,;:!…。！{_QUESTION_MARKS}"


def plain(text: str) -> str:
    """The text on one line, in NFC, without anything that hides, reorders or overflows."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    # Long piles go first, because normalising one takes quadratic time.
    text = _MARK_PILE.sub(r"\1", _INVISIBLE.sub(r"\1", text))
    return " ".join(_ACCENT_PILE.sub(r"\1", unicodedata.normalize("NFC", text)).split())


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
    text = plain(text)
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", _JOINERS.sub("", text)).casefold())
    text = _LATIN_ACCENTS.sub("", text).translate(_ASCII_FORMS)
    return unicodedata.normalize("NFC", _FOREIGN_PUNCTUATION.sub('"', text))


def _squeezed(folded: str) -> str:
    folded = folded.replace("&", "and")
    if _DIGIT_OR_EQUALS.search(folded):
        return _IGNORED.sub(r"\1", folded)
    return folded.encode().translate(None, _IGNORED_BYTES).decode()


def phrase(text: str) -> str:
    """The name as it reads in "Is it ...?"."""
    name = _bare(plain(text))
    if len(name) > MAX_NAME:
        return name
    worded = with_article(name)
    # An article never turns a name into another thing, nor pushes it past the limit.
    return worded if len(worded) <= MAX_NAME and thing_key(worded) == thing_key(name) else name


def _bare(name: str) -> str:
    """The name without the sentence round it: "it's", quotation marks and closing punctuation."""
    # Bounded, so that endless wrapping cannot take quadratic time.
    for _ in range(MAX_NAME):
        inner = name.rstrip(_ENDINGS)
        if name.startswith(f"{inner}.") and _INITIALS.search(inner):
            inner += "."
        if quoted := _QUOTED.fullmatch(inner):
            inner = quoted[1].strip()
        elif its := _ITS.match(inner):
            inner = inner[its.end() :]
        if inner in ("", name):
            break
        name = inner
    return name


def tidy_question(text: str) -> str:
    """The same words with a capital first, one question mark, and no shouting."""
    text = plain(text)
    words = text.rstrip(_ENDINGS)
    if not words:
        return ""
    mark = next((mark for mark in text[len(words) :] if mark in _QUESTION_MARKS), "?")
    return plain(_capitalised(calmed(_capitalised(words))) + mark)


def _capitalised(words: str) -> str:
    start = len(words) - len(words.lstrip("¿¡\"“'‘("))
    return words[:start] + words[start : start + 1].title() + words[start + 1 :]


_ANSWER_WORDS = re.compile(
    r"y|n|p|pn|ye+s+|no+|yeah?|yep|yup|nope|nah|ok|okay|idk|dunno|maybe|probably(not)?|sometimes|notsure"
    r"|i?(dont|donot)know|noidea|true|false|skip|quit"
)
_VERB = r"(?:is|are|was|were|do|does|did|can|could|would|will|should|has|have|must|might)(?:n['’]?t|['’]t)?\b"
_ASKS = re.compile(
    rf"(?!do it\b){_VERB} (?:it|its|you|they|he|she|there|this|that|your)\b(?!-)"
    r"|(?:is|are|does) .* .*\?$"
    rf"|(?:what|which|who|where|why|how)(?:['’]s| .*\b{_VERB}| {_VERB}) (?:it|this)\b",
    re.IGNORECASE,
)
_OPEN_QUESTION = re.compile(
    rf"(?!(?:what|how) about\b|.*[,;:] ?{_VERB})"
    rf"(?:(?:(?:in|on|of|for|from|at) )?(?:whats?|which|who|whose|why|how)(?![\w-])"
    rf"|(?:when|where)(?:['’]?s\b| {_VERB}|\?))",
    re.IGNORECASE,
)


def checked_thing(text: str) -> str:
    """The phrase for a name that a player typed, or a Refusal that says what to type instead."""
    text = _checked(text, "name", MAX_NAME)
    if _ANSWER_WORDS.fullmatch(question_key(text)):
        raise Refusal("That looks like an answer. I need the name of your thing, such as “a dog”.")
    if _ASKS.match(text):
        raise Refusal("That looks like a question. I need just the name of your thing, such as “a dog”.")
    return phrase(text)


def checked_question(text: str) -> str:
    """The tidied form of a question that a player typed, or a Refusal that says what to type instead."""
    question = tidy_question(_checked(text, "question", MAX_QUESTION))
    key = question_key(question)
    if len(question) > MAX_QUESTION:
        raise Refusal(f"That question is too long. The most is {MAX_QUESTION} characters, with its “?”.")
    if _ANSWER_WORDS.fullmatch(key):
        raise Refusal("That looks like an answer. I need a question, such as “Can it fly?”")
    if len(key) == 1 and key.isascii():
        raise Refusal("That is too short to be a question. Try one such as “Can it fly?”")
    if _OPEN_QUESTION.match(question):
        raise Refusal("I can only ask questions that take a yes or a no, such as “Is it red?”")
    return question


def _checked(text: str, kind: str, limit: int) -> str:
    text = plain(text)
    if not text:
        raise Refusal(f"The {kind} is empty. Please type one.")
    if len(text) > limit:
        raise Refusal(f"That {kind} is too long: it has {len(text):,} characters, and the most is {limit}.")
    if not question_key(text):
        raise Refusal(f"That {kind} is only punctuation. Please put it in words.")
    if has_link(text):
        raise Refusal(f"A {kind} can't hold a link or an invite. Please put it in words.")
    return text
