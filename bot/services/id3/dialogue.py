"""Classifying one case in a dialogue. The answers so far travel with the buttons, as a short trail."""

import re
from base64 import b85decode, b85encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bot.formats.files.decode import quoted
from bot.formats.id3.column_types import key_of
from bot.formats.id3.model_file import read_model
from bot.formats.id3.reports import flip_report, grounds_report, path_report
from bot.formats.id3.training_table import find, read_value
from bot.formats.id3.wording import branch_of, stated
from bot.id3.conditions import Condition, merged
from bot.id3.learning.model import Model
from bot.id3.using.consult import Question, consult
from bot.id3.using.flip import smallest_flip
from bot.refusal import Refusal
from bot.resources.examples import RESTAURANT
from bot.text.yes_no import NO, YES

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
    if len(parts) == 1 and line.count("=") > 1:
        parts = re.split(r"\s+(?=[^\s=]+=)", parts[0])
    return pairs([part for part in parts if part.strip()])


def facts_from(model: Model, given: Sequence[tuple[str, str]], waiting: bool) -> list[Condition]:
    names = [attribute.name for attribute in model.attributes]
    facts: dict[int, Condition] = {}
    for name, text in given:
        # A server's own restaurant tree need not have all ten of the book's attributes.
        if waiting and key_of(name) in map(key_of, RESTAURANT) and key_of(name) not in map(key_of, names):
            continue
        attribute = find(name, names, "attribute")
        value = read_value(text, model.attributes[attribute])
        fact = Condition(attribute, "?") if value is None else Condition(attribute, "=", value)
        if facts.setdefault(attribute, fact) != fact:
            raise Refusal(f"{names[attribute]} is given twice, with different values.")
    return list(facts.values())


def advance(model: Model, facts: Sequence[Condition], move: Move) -> Question | Answered:
    """The next question, or the verdict in words. Discord and the terminal both go through this."""
    if isinstance(verdict := consult(model, facts, ask=not move.finish), Question):
        return verdict
    outcomes = [_outcome(model, value, move.waiting) for value in model.target.values]
    path = _told(model, facts) if model.method.forest else path_report(model, verdict, facts)
    grounds = grounds_report(model, verdict)
    if move.flip:
        unasked = [Condition(attribute, "?") for attribute in model.asked] if move.finish else []
        grounds.append(flip_report(model, smallest_flip(model, [*facts, *unasked], verdict.label), outcomes))
    return Answered(outcomes[verdict.label], path, grounds)


def _outcome(model: Model, value: str, waiting: bool) -> str:
    if waiting and key_of(value) in (*YES, *NO):
        return "Wait" if key_of(value) in YES else "Don't wait"
    return f"{model.target.name}: {value}"


def _told(model: Model, facts: Sequence[Condition]) -> list[str]:
    return [stated(fact, model.attributes) for fact in merged(facts)]


def step(stored: bytes, move: Move) -> Asking | Answered:
    model, codec = _opened(stored)
    facts = codec.unpacked(move.trail)
    facts = facts[:-1] if move.back else facts + ([] if move.answer is None else [codec.facts[move.answer]])
    for fact in facts_from(model, move.given, move.waiting):
        facts += _as_answers(model, fact)
    trail = codec.packed(facts)
    fits, result = len(trail) <= LONGEST_TRAIL, advance(model, facts, move)
    if isinstance(result, Answered):
        return replace(result, trail=trail if fits else None)
    if fits:
        return _asking(model, codec, result, _told(model, facts), trail)
    result = advance(model, facts, replace(move, finish=True))
    assert isinstance(result, Answered)
    result.grounds.append("That is all that I can ask here, so the rest counts as not known.")
    return result


def _asking(model: Model, codec: "_TrailCodec", question: Question, told: list[str], trail: str) -> Asking:
    index, attribute = question.attribute, model.attributes[question.attribute]
    if question.cut is None:
        replies = [Condition(index, "=", code) for code in range(len(attribute.choices))]
    else:
        replies = [Condition(index, sign, question.cut) for sign in "≤>"]
    choices = [Choice(branch_of(reply, model.attributes), codec.number[reply]) for reply in replies]
    return Asking(attribute.name, choices, codec.number[Condition(index, "?")], told, trail)


# A worker keeps the last forests that it unpacked, since one dialogue is many clicks.
@lru_cache(maxsize=2)
def _opened(stored: bytes) -> tuple[Model, "_TrailCodec"]:
    return (model := read_model(stored)), _TrailCodec(model)


class _TrailCodec:
    """Every answer that a model can use, numbered from 1. A trail is a number with a digit for each one."""

    def __init__(self, model: Model) -> None:
        self.facts = [Condition(-1, "?")]
        for at in model.asked:
            self.facts.append(Condition(at, "?"))
            self.facts += (Condition(at, "=", code) for code in range(len(model.attributes[at].choices)))
            self.facts += (Condition(at, sign, float(cut)) for cut in model.cuts.get(at, ()) for sign in "≤>")
        self.number = {fact: number for number, fact in enumerate(self.facts)}

    def packed(self, facts: Sequence[Condition]) -> str:
        whole = sum(self.number[fact] * len(self.facts) ** power for power, fact in enumerate(facts))
        return b85encode(whole.to_bytes((whole.bit_length() + 7) // 8)).decode()

    def unpacked(self, trail: str) -> list[Condition]:
        whole, facts = int.from_bytes(b85decode(trail)), []
        while whole:
            whole, number = divmod(whole, len(self.facts))
            facts.append(self.facts[number])
        return facts


def _as_answers(model: Model, fact: Condition) -> list[Condition]:
    """An exact measurement becomes the thresholds around it. An attribute that is never asked is dropped."""
    if fact.sign == "?" or (cuts := model.cuts.get(fact.attribute)) is None:
        return [fact] * (fact.attribute in model.asked)
    return merged(Condition(fact.attribute, "≤" if fact.value <= cut else ">", cut) for cut in cuts.tolist())
