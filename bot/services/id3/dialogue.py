"""Classifying one case in a dialogue. The answers so far travel with the buttons, as a short trail."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bot.formats.files.decode import quoted
from bot.formats.id3.cases import has_numbers_as_values, matching, read_value, unseen
from bot.formats.id3.model_file import read_model
from bot.formats.id3.reports import flip_report, grounds_report, path_report
from bot.formats.id3.training_table import find
from bot.formats.id3.values import code_of, spellings, value_key
from bot.formats.id3.wording import branch_of, stated
from bot.id3.conditions import Condition, merged
from bot.id3.examples import Attribute
from bot.id3.learning.model import Model
from bot.id3.using.consult import Question, consult
from bot.id3.using.flip import smallest_flip
from bot.refusal import Refusal
from bot.resources.examples import RESTAURANT
from bot.services.id3.trail import TrailCodec, other_value, replies_to
from bot.text.wording import listed
from bot.text.yes_no import yes_or_no

# What a button's 100 characters have left after its route, the tree's digest and one more answer.
LONGEST_TRAIL = 70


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
    notes: list[str]
    trail: str
    # The attribute's index, if it is a measurement and so can be typed.
    measurement: int | None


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
    # The index of a measurement that was asked about, and what was typed for it.
    typed: tuple[int, str] | None = None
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


def facts_from(
    model: Model, given: Sequence[tuple[str, str]], waiting: bool
) -> tuple[list[Condition], list[str]]:
    """What was typed, and notes on it."""
    names = [attribute.name for attribute in model.attributes]
    facts: dict[int, Condition] = {}
    notes, unused = [], []
    for name, text in given:
        try:
            at = matching(name, names)
            at = find(name, names, "attribute") if at is None else at
            large = at in model.cuts and model.cuts[at][0] >= 100
            value = read_value(text, model.attributes[at], large)
        except Refusal:
            # A server's own restaurant tree need not have the book's attributes and values.
            if not (waiting and _is_the_books(name, text)):
                raise
            unused.append(f"{name} = {text}")
            continue
        fact = Condition(at, "?") if value is None else Condition(at, "=", float(value))
        if facts.setdefault(at, fact) != fact:
            raise Refusal(f"{names[at]} is given twice, with different values.")
        if at in model.asked and (fact,) == other_value(model, at):
            notes.append(f"No {unseen(model.attributes[at], [text])}")
    if unused:
        notes.append(f"This tree was learned from another table, and cannot use {listed(unused, 'or')}.")
    return list(facts.values()), notes


def _is_the_books(name: str, text: str) -> bool:
    at = matching(name, list(RESTAURANT))
    return at is not None and (
        text == "?" or code_of(text, spellings([*RESTAURANT.values()][at])) is not None
    )


def advance(model: Model, facts: Sequence[Condition], move: Move) -> Question | Answered:
    """The next question, or the verdict in words. Discord and the terminal both go through this."""
    if isinstance(verdict := consult(model, facts, ask=not move.finish), Question):
        return verdict
    outcomes = _outcomes(model.target, move.waiting)
    path = _told(model, facts) if model.method.forest else path_report(model, verdict, facts)
    grounds = grounds_report(model, verdict)
    if move.flip:
        unasked = [Condition(attribute, "?") for attribute in model.asked] if move.finish else []
        grounds.append(flip_report(model, smallest_flip(model, [*facts, *unasked], verdict.label), outcomes))
    return Answered(outcomes[verdict.label], path, grounds)


def _outcomes(target: Attribute, waiting: bool) -> list[str]:
    """By class. Yes is advice to wait only under the book's name for the class: not under "Leave"."""
    keys = list(map(value_key, target.values))
    if waiting and matching("WillWait", [target.name]) is not None and (truth := yes_or_no(keys)):
        return ["Wait" if truth[key] else "Don't wait" for key in keys]
    return [f"{target.name}: {value}" for value in target.values]


def _told(model: Model, facts: Sequence[Condition]) -> list[str]:
    return [stated(fact, model.attributes) for fact in merged(facts)]


def step(stored: bytes, move: Move) -> Asking | Answered:
    codec = _opened(stored)
    model, replies = codec.model, codec.unpacked(move.trail)
    if move.back:
        del replies[-1:]
    if move.answer is not None:
        replies.append(codec.replies[move.answer])
    typed, notes = facts_from(model, move.given, move.waiting)
    if move.typed:
        at, text = move.typed
        typed, notes = facts_from(model, [(model.attributes[at].name, text)], waiting=False)
        # The number replaces what was said before about its thresholds.
        replies = [reply for reply in replies if reply[0].attribute != at]
    replies += [(fact,) for fact in typed if fact.attribute in model.asked]
    facts, trail = [fact for reply in replies for fact in reply], codec.packed(replies)
    fits, result = len(trail) <= LONGEST_TRAIL, advance(model, facts, move)
    if isinstance(result, Question) and fits:
        return _asking(codec, result, _told(model, facts), notes, trail)
    if isinstance(result, Question):
        notes.append("That is all that I can ask here, so the rest counts as not known.")
        result = advance(model, facts, replace(move, finish=True))
    assert isinstance(result, Answered)
    return replace(result, grounds=result.grounds + notes, trail=trail if fits else None)


def _asking(codec: TrailCodec, question: Question, told: list[str], notes: list[str], trail: str) -> Asking:
    model, at = codec.model, question.attribute
    attribute = model.attributes[at]
    choices = [
        Choice(" and ".join(branch_of(each, model.attributes) for each in reply), codec.number[reply])
        for reply in replies_to(model, at, question.cut)
    ]
    if has_numbers_as_values(attribute) and attribute.choices != ("0", "1"):
        choices.append(Choice("Another number", codec.number[other_value(model, at)]))
    unknown = codec.number[Condition(at, "?"),]
    return Asking(attribute.name, choices, unknown, told, notes, trail, at if attribute.numeric else None)


# A worker keeps the last forests that it unpacked, since one dialogue is many clicks.
@lru_cache(maxsize=2)
def _opened(stored: bytes) -> TrailCodec:
    return TrailCodec(read_model(stored))
