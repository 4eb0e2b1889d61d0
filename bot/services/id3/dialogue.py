"""Classifying one case in a dialogue. The answers so far travel with the buttons, as a short trail."""

import re
from base64 import b85decode, b85encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.formats.files.decode import quoted
from bot.formats.id3.column_types import NO, YES, folded
from bot.formats.id3.model_file import read_model
from bot.formats.id3.reports import flip_report, grounds_report, path_report
from bot.formats.id3.training_table import find, read_value
from bot.formats.id3.wording import branch_of, stated
from bot.id3.conditions import Condition, merged
from bot.id3.learning.model import Model
from bot.id3.using.consult import Question, Verdict, consult
from bot.id3.using.flip import smallest_flip
from bot.refusal import Refusal
from bot.resources.examples import RESTAURANT

# What a button's 100 characters have left after its route, the tree's digest and one more answer.
LONGEST_TRAIL = 72


class Choice(NamedTuple):
    text: str
    # What to send back as `Move.answer`.
    answer: int


@dataclass(frozen=True)
class Asking:
    attribute: str
    choices: list[Choice]
    unknown: int
    so_far: list[str]
    trail: str


@dataclass(frozen=True)
class Answered:
    outcome: str
    # A tree's path, or what a forest was told.
    path: list[str]
    grounds: list[str]
    # None if the answers are too many for a button to carry.
    trail: str | None = None


@dataclass(frozen=True)
class Move:
    trail: str = ""
    # Attributes and values, as typed.
    given: tuple[tuple[str, str], ...] = ()
    answer: int | None = None
    back: bool = False
    # Ask nothing more: take the rest as not known.
    finish: bool = False
    flip: bool = False
    # The question is whether to wait for a table.
    waiting: bool = False


def pairs(texts: Sequence[str]) -> tuple[tuple[str, str], ...]:
    for text in texts:
        if "=" not in text:
            raise Refusal(f"Write {quoted(text)} as Attribute=Value, or as Attribute=? if it is not known.")
    return tuple((name.strip(), value.strip()) for name, _, value in (text.partition("=") for text in texts))


def pairs_in(line: str) -> tuple[tuple[str, str], ...]:
    """From "A=1, B=2", or from "A=1 B=2" if no name has a space."""
    parts = re.split(r"[,;](?=[^,;=]+=)", line.strip(" ,;"))
    if len(parts) == 1:
        parts = re.split(r"\s+(?=[^\s=]+=)", parts[0]) if line.count("=") > 1 else parts
    return pairs([part for part in parts if part.strip()])


def facts_from(model: Model, given: Sequence[tuple[str, str]], waiting: bool) -> list[Condition]:
    names = [attribute.name for attribute in model.attributes]
    facts: dict[int, Condition] = {}
    for name, text in given:
        # A server's own restaurant tree need not have all ten of the book's attributes.
        if waiting and folded(name) in map(folded, RESTAURANT) and folded(name) not in map(folded, names):
            continue
        attribute = find(name, names, "attribute")
        value = read_value(text, model.attributes[attribute])
        fact = Condition(attribute, "?") if value is None else Condition(attribute, "=", value)
        if facts.setdefault(attribute, fact) != fact:
            raise Refusal(f"{names[attribute]} is given twice, with different values.")
    return list(facts.values())


def explain(model: Model, facts: Sequence[Condition], verdict: Verdict, move: Move) -> Answered:
    outcomes = [_outcome(model, value, move.waiting) for value in model.target.values]
    path = _told(model, facts) if model.method.forest else path_report(model, verdict, facts)
    grounds = grounds_report(model, verdict)
    if move.flip:
        unasked = [Condition(attribute, "?") for attribute in model.asked] if move.finish else []
        grounds.append(flip_report(model, smallest_flip(model, [*facts, *unasked], verdict.label), outcomes))
    return Answered(outcomes[verdict.label], path, grounds)


def _outcome(model: Model, value: str, waiting: bool) -> str:
    if waiting and folded(value) in (*YES, *NO):
        return "Wait" if folded(value) in YES else "Don't wait"
    return f"{model.target.name}: {value}"


def _told(model: Model, facts: Sequence[Condition]) -> list[str]:
    return [stated(fact, model.attributes) for fact in merged(facts)]


def step(stored: bytes, move: Move) -> Asking | Answered:
    model, numbering = _opened(stored)
    answers = numbering.unpacked(move.trail)
    answers = answers[:-1] if move.back else answers + ([] if move.answer is None else [move.answer])
    for fact in facts_from(model, move.given, move.waiting):
        answers += numbering.numbers(fact)
    facts, trail = [numbering.fact(answer) for answer in answers], numbering.packed(answers)
    fits = len(trail) <= LONGEST_TRAIL
    result = consult(model, facts, ask=not move.finish)
    if isinstance(result, Question) and fits:
        return _asking(model, numbering, result, _told(model, facts), trail)
    notes = []
    if isinstance(result, Question):
        result = consult(model, facts, ask=False)
        notes = ["That is all that I can ask here, so the rest counts as not known."]
    assert isinstance(result, Verdict)
    answered = explain(model, facts, result, move)
    return Answered(answered.outcome, answered.path, answered.grounds + notes, trail if fits else None)


def _asking(model: Model, numbering: "_Numbering", question: Question, told: list[str], trail: str) -> Asking:
    index, attribute = question.attribute, model.attributes[question.attribute]
    if question.cut is None:
        replies = [Condition(index, "=", code) for code in range(len(attribute.choices))]
    else:
        replies = [Condition(index, sign, question.cut) for sign in "≤>"]
    choices = [Choice(branch_of(reply, model.attributes), *numbering.numbers(reply)) for reply in replies]
    return Asking(attribute.name, choices, numbering.numbers(Condition(index, "?"))[0], told, trail)


# A worker keeps the last forests that it unpacked, since one dialogue is many clicks.
@lru_cache(maxsize=2)
def _opened(stored: bytes) -> tuple[Model, "_Numbering"]:
    model = read_model(stored)
    return model, _Numbering(model)


class _Numbering:
    """Every answer that a model can use, numbered from 1. A trail is a number with a digit for each answer.

    Each attribute has "not known" and then its values, or each side of each of its thresholds.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        widths = [1 + (len(model.attributes[a].choices) or 2 * len(model.cuts[a])) for a in model.asked]
        self.starts = np.cumsum([1, *widths])
        self.base = int(self.starts[-1])

    def numbers(self, fact: Condition) -> list[int]:
        """An exact measurement is the thresholds around it. An attribute that is never asked has none."""
        if fact.attribute not in self.model.asked:
            return []
        start = int(self.starts[self.model.asked.index(fact.attribute)])
        if fact.sign == "?":
            return [start]
        if (cuts := self.model.cuts.get(fact.attribute)) is None:
            return [start + 1 + int(fact.value)]
        at_most = start + 1 + 2 * (place := int(cuts.searchsorted(fact.value)))
        if fact.sign == "=":
            return [at_most - 1] * (place > 0) + [at_most] * (place < len(cuts))
        return [at_most + (fact.sign == ">")]

    def fact(self, number: int) -> Condition:
        place = int(self.starts.searchsorted(number, "right")) - 1
        attribute, offset = self.model.asked[place], number - int(self.starts[place]) - 1
        if offset < 0:
            return Condition(attribute, "?")
        if (cuts := self.model.cuts.get(attribute)) is None:
            return Condition(attribute, "=", offset)
        return Condition(attribute, "≤>"[offset % 2], float(cuts[offset // 2]))

    def packed(self, numbers: Sequence[int]) -> str:
        whole = sum(number * self.base**place for place, number in enumerate(numbers))
        return b85encode(whole.to_bytes((whole.bit_length() + 7) // 8)).decode()

    def unpacked(self, trail: str) -> list[int]:
        whole, numbers = int.from_bytes(b85decode(trail)), []
        while whole:
            whole, number = divmod(whole, self.base)
            numbers.append(number)
        return numbers
