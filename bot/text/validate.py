"""Tidying the names and questions that players type, and refusing those that cannot be used."""

import re

from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.english import as_proper_name, calmed, with_article
from bot.text.keys import question_key, thing_key
from bot.text.screening import has_link
from bot.text.yes_no import DONT_KNOW, SHARE_OF_YES

MAX_NAME = 80
MAX_QUESTION = 200

_ITS = re.compile(r"(?:it['’]s|it is|its(?= (?:an?|the|some) )) (?=.*[^\s!?.,])", re.IGNORECASE)
_QUOTED = re.compile(r"""["“'‘]([^"“”'‘’]+)["”'’]""")
_INITIALS = re.compile(r"\.[^\W\d]$")
_QUESTION_MARKS = "?？؟"
_ENDINGS = f" .,;:!…。！{_QUESTION_MARKS}"


def phrase(text: str, *, is_proper: bool = False) -> str:
    """The name as it reads in "Is it ...?". `is_proper` says that it is likely someone's own name."""
    name = _bare(plain(text))
    if len(name) > MAX_NAME:
        return name
    worded = with_article(as_proper_name(name) if is_proper and name else name)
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
    "|".join(filter(None, map(question_key, [*SHARE_OF_YES, *DONT_KNOW])))
    + "|ye+s+|no+|yea|yup|nah|ok|okay|dunno|sometimes|notsure|i?donotknow|noidea|skip|quit"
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


def as_typed(text: str) -> str:
    """A name whose wording its teacher has mended, and which therefore gets no article or capital from us."""
    return _bare(plain(text))


def checked_thing(text: str, *, is_proper: bool = False) -> str:
    """The phrase for a name that a player typed, or a Refusal that says what to type instead."""
    text = _checked(text, "name", MAX_NAME)
    if _ANSWER_WORDS.fullmatch(question_key(text)):
        raise Refusal("That looks like an answer. I need the name of your thing, such as “a dog”.")
    if _ASKS.match(text):
        raise Refusal("That looks like a question. I need just the name of your thing, such as “a dog”.")
    return phrase(text, is_proper=is_proper)


def is_open_question(text: str) -> bool:
    """Whether it asks for more than a yes or a no, as "what color is it" does."""
    return _OPEN_QUESTION.match(text.strip()) is not None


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
    if is_open_question(question):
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
