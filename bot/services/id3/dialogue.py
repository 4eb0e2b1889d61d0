"""Classifying one case in a dialogue. The answers so far travel with the buttons, as a short trail."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bot.formats.files.decode import quoted
from bot.formats.id3.cases import has_numbers_as_values, matching, read_value, unseen
from bot.formats.id3.model_file import read_model
from bot.formats.id3.restaurant import books_name, books_value
from bot.formats.id3.training_table import find
from bot.formats.id3.values import code_of, spellings
from bot.formats.id3.wording import branch_of
from bot.id3.conditions import Condition
from bot.id3.learning.model import Model
from bot.id3.taste.scenarios import OTHER_CUISINE
from bot.id3.using.consult import Question, consult
from bot.refusal import Refusal
from bot.resources.examples import RESTAURANT
from bot.services.id3.trail import Reply, TrailCodec, other_value, replies_to
from bot.services.id3.verdicts import Answered, WaitBasis, advance, told
from bot.text.wording import listed

# What a button's 100 characters have left after its route, the tree's digest and one more answer.
LONGEST_TRAIL = 70


class OfferedAnswer(NamedTuple):
    text: str
    # What to send back as `DialogueMove.answer`.
    answer: int


@dataclass(frozen=True)
class Asking:
    attribute: str
    choices: list[OfferedAnswer]
    unknown: int
    so_far: list[str]
    notes: list[str]
    trail: str
    # The attribute's index, if it is a measurement and so can be typed.
    measurement: int | None


@dataclass(frozen=True)
class DialogueMove:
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
    waiting: WaitBasis | None = None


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
    """What was typed, and notes on it. When `waiting`, the restaurant's plain words count too."""
    names = [attribute.name for attribute in model.attributes]
    facts: dict[int, Condition] = {}
    notes, unused = [], []
    for name, text in given:
        book = books_name(name) if waiting else None
        plain = book and books_value(book, text)
        try:
            at = matching(name, names)
            at = matching(book or name, names) if at is None else at
            at = find(name, names, "attribute") if at is None else at
            value = _value(model, at, text, plain)
        except Refusal as refusal:
            # A server's own restaurant tree need not have the book's attributes and values.
            if not plain:
                minutes = book == "WaitEstimate" and at is not None and at not in model.cuts
                raise Refusal(f"{refusal}{' Or give the minutes.' * minutes}") from None
            unused.append(f"{name} = {text}")
            continue
        fact = Condition(at, "?") if value is None else Condition(at, "=", float(value))
        if facts.setdefault(at, fact) != fact:
            raise Refusal(f"{names[at]} is given twice, with different values.")
        if plain == OTHER_CUISINE and code_of(text, spellings([*model.attributes[at].values, plain])) is None:
            notes.append(f"Took {quoted(text)} as a cuisine other than {listed(RESTAURANT['Type'], 'or')}.")
        elif not plain and at in model.asked and (fact,) == other_value(model, at):
            notes.append(f"No {unseen(model.attributes[at], [text])}")
    if unused:
        notes.append(f"This tree was learned from another table, and cannot use {listed(unused, 'or')}.")
    return list(facts.values()), notes


def _value(model: Model, at: int, text: str, plain: str | None) -> float | None:
    """`plain` is the book's value that the text means, which is tried if the tree does not know the text."""
    attribute = model.attributes[at]
    try:
        return read_value(text, attribute, large=at in model.cuts and model.cuts[at][0] >= 100)
    except Refusal:
        if not plain:
            raise
    if plain == OTHER_CUISINE and not attribute.numeric and plain not in attribute.values:
        return len(attribute.values)
    return read_value(plain, attribute)


def without_last(model: Model, replies: Sequence[Reply]) -> list[Reply]:
    """For Back: without the reply that the tree needed last. Values may have been given in any order."""
    needed, rest = list[Reply](), list(replies)
    # A forest has no path to follow, and is slow to consult.
    while not model.method.forest and isinstance(question := consult(model, sum(needed, ())), Question):
        if not (reply := next((each for each in rest if each[0].attribute == question.attribute), None)):
            break
        needed.append(reply)
        rest.remove(reply)
    return [*rest, *needed][:-1]


def step(stored: bytes, move: DialogueMove) -> Asking | Answered:
    waiting = move.waiting is not None
    codec = _opened(stored, waiting)
    model, replies = codec.model, codec.unpacked(move.trail)
    if move.back:
        replies = without_last(model, replies)
    if move.answer is not None:
        replies.append(codec.replies[move.answer])
    typed, notes = facts_from(model, move.given, waiting)
    if move.typed:
        at, text = move.typed
        typed, notes = facts_from(model, [(model.attributes[at].name, text)], waiting=False)
        # The number replaces what was said before about its thresholds.
        replies = [reply for reply in replies if reply[0].attribute != at]
    replies += [(fact,) for fact in typed if fact.attribute in codec.carried]
    facts, trail = [fact for reply in replies for fact in reply], codec.packed(replies)
    fits, result = len(trail) <= LONGEST_TRAIL, advance(model, facts, move.waiting, move.finish, move.flip)
    if isinstance(result, Question) and fits:
        choices = _choices(codec, result, waiting)
        at, unknown = result.attribute, codec.number[Condition(result.attribute, "?"),]
        measurement = at if model.attributes[at].numeric else None
        return Asking(
            model.attributes[at].name, choices, unknown, told(model, facts), notes, trail, measurement
        )
    if isinstance(result, Question):
        notes.append("That is all that I can ask here, so the rest counts as not known.")
        result = advance(model, facts, move.waiting, True, move.flip)
    assert isinstance(result, Answered)
    return replace(result, remarks=result.remarks + notes, trail=trail if fits else None)


def _choices(codec: TrailCodec, question: Question, waiting: bool) -> list[OfferedAnswer]:
    model, at = codec.model, question.attribute
    attribute, other = model.attributes[at], codec.number[other_value(model, at)]
    choices = [
        OfferedAnswer(" and ".join(branch_of(each, model.attributes) for each in reply), codec.number[reply])
        for reply in replies_to(model, at, question.cut)
    ]
    if has_numbers_as_values(attribute) and attribute.choices != ("0", "1"):
        choices.append(OfferedAnswer("Another number", other))
    elif waiting and (name := books_name(attribute.name)) and set(attribute.values) == set(RESTAURANT[name]):
        choices.sort(key=lambda choice: RESTAURANT[name].index(choice.text))
        choices += [OfferedAnswer(OTHER_CUISINE, other)] * (name == "Type")
    return choices


# A worker keeps the last forests that it unpacked, since one dialogue is many clicks.
@lru_cache(maxsize=2)
def _opened(stored: bytes, waiting: bool) -> TrailCodec:
    # /wait carries every value, to say which played no part and to learn from the whole scenario.
    return TrailCodec(read_model(stored), every_attribute=waiting)
