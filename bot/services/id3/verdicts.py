"""A verdict in words, and what /wait adds: unused values, the true tree's dissent, and your own word."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from bot.formats.id3.cases import matching
from bot.formats.id3.reports import flip_report, grounds_report, path_report
from bot.formats.id3.restaurant import ADVICE, learned_from, scenario_told
from bot.formats.id3.values import value_key
from bot.formats.id3.wording import stated
from bot.id3.conditions import Condition, merged
from bot.id3.examples import Attribute
from bot.id3.learning.model import Model
from bot.id3.taste.scenarios import TARGET, Opinion, Scenario, last_word, values_in
from bot.id3.using.consult import Classification, Question, consult
from bot.id3.using.flip import smallest_flip
from bot.resources.examples import true_leaves
from bot.text.wording import listed
from bot.text.yes_no import yes_or_no


@dataclass(frozen=True)
class WaitBasis:
    """The question is whether to wait for a table. By default the tree is one that a moderator trained."""

    books_tree: bool = False
    # For a person's own tree: what it was learned from.
    opinions: tuple[Opinion, ...] = ()


@dataclass(frozen=True)
class Answered:
    outcome: str
    # A tree's path, or what a forest was told.
    path: list[str]
    # The examples or the votes behind it, and whatever else there is to say.
    grounds: list[str]
    remarks: list[str]
    # What /wait was told, if that is something to have an opinion on.
    scenario: Scenario | None = None
    # None if the answers are too many for a button to carry.
    trail: str | None = None


def advance(
    model: Model,
    facts: Sequence[Condition],
    waiting: WaitBasis | None,
    finish: bool = False,
    flip: bool = False,
) -> Question | Answered:
    """The next question, or the verdict in words. Discord and the terminal both go through this."""
    result = consult(model, facts, ask=not finish)
    scenario = scenario_told(facts, model.attributes) if waiting else None
    opinions = waiting.opinions if waiting else ()
    said, has_exceptions = last_word(opinions, scenario or ())
    read: Collection[int]
    # The tree may want a value that the person's own word does not depend on.
    if said and (not has_exceptions if isinstance(result, Question) else result.blended):
        label, grounds = said.label, []
        read = [at for at, code in enumerate(said.scenario) if code is not None]
        path = told(model, [fact for fact in facts if fact.attribute in read])
    elif isinstance(result, Classification):
        label, read = result.label, result.read
        path = told(model, facts) if model.method.forest else path_report(model, result, facts)
        grounds = grounds_report(model, result, "A tie goes to waiting." if opinions else None)
    else:
        return result
    if said and said.label == label:
        grounds = ["You said so yourself."]
    outcomes, remarks = _outcomes(model.target, waiting is not None), []
    if flip:
        unasked = [Condition(attribute, "?") for attribute in model.asked] if finish else []
        remarks.append(flip_report(model, smallest_flip(model, [*facts, *unasked], label), outcomes))
    if waiting:
        unread = told(model, [fact for fact in facts if fact.attribute not in read and fact.sign != "?"])
        remarks += [f"Played no part: {listed(unread)}."] * bool(unread)
        remarks += _dissent(scenario, label) if waiting.books_tree and scenario else ()
        remarks += [f"This is your own tree, {learned_from(len(opinions))}."] * bool(opinions)
    return Answered(
        outcomes[label], path, grounds, remarks, scenario if scenario and values_in(scenario) else None
    )


def told(model: Model, facts: Sequence[Condition]) -> list[str]:
    return [stated(fact, model.attributes) for fact in merged(facts)]


def _outcomes(target: Attribute, waiting: bool) -> list[str]:
    """By class. Yes is advice to wait only under the book's name for the class: not under "Leave"."""
    keys = list(map(value_key, target.values))
    if waiting and matching(TARGET.name, [target.name]) is not None and (truth := yes_or_no(keys)):
        return [ADVICE[not truth[key]] for key in keys]
    return [f"{target.name}: {value}" for value in target.values]


def _dissent(scenario: Scenario, label: int) -> Iterator[str]:
    """A line, if the true tree decides otherwise whatever the values that were not given."""
    values = values_in(scenario)
    classes, paths = zip(*true_leaves(values), strict=True)
    if TARGET.values[label] not in classes:
        names = dict.fromkeys(name for path in paths for name in path if name in values)
        reason = listed([f"{name} = {values[name]}" for name in names], "and")
        yield f"The book's true tree says {ADVICE[1 - label]}, because {reason}."
