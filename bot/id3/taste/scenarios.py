"""The restaurant's scenarios, and a person's opinions of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bot.id3.examples import Attribute, Ints
from bot.resources.examples import RESTAURANT, TWELVE, YES_NO

OTHER_CUISINE = "Other"
# The book's, with one more type of restaurant.
ATTRIBUTES = tuple(
    Attribute(name, (*values, OTHER_CUISINE) if name == "Type" else values)
    for name, values in RESTAURANT.items()
)
TARGET = Attribute("WillWait", YES_NO)
WAIT, LEAVE = 0, 1
WIDTHS = tuple(len(attribute.values) for attribute in ATTRIBUTES)
# (attributes, scenarios): the codes of every scenario that is described in full.
EVERY: Ints = np.indices(WIDTHS, np.int8).reshape(len(WIDTHS), -1)

# Each attribute's code, or None where it was not said.
Scenario = tuple[int | None, ...]


class Opinion(NamedTuple):
    """It holds for any value of an attribute that was not said."""

    scenario: Scenario
    label: int


def scenario_of(values: Mapping[str, str]) -> Scenario:
    return tuple(each.values.index(values[each.name]) if each.name in values else None for each in ATTRIBUTES)


def values_in(scenario: Scenario) -> dict[str, str]:
    pairs = zip(ATTRIBUTES, scenario, strict=True)
    return {attribute.name: attribute.values[code] for attribute, code in pairs if code is not None}


BOOKS_OPINIONS = (
    # The one leaf of the book's tree that has no example. Without it, an opinion on a long wait at a French
    # restaurant would become one on French restaurants.
    Opinion(scenario_of({"Patrons": "Full", "Hungry": "Yes", "Type": "French"}), WAIT),
    *(
        Opinion(scenario_of(dict(zip(RESTAURANT, values, strict=True))), YES_NO.index(label))
        for *values, label in map(str.split, TWELVE.splitlines())
    ),
)


def latest_opinions(opinions: Sequence[Opinion]) -> Ints:
    """(scenarios,): the index of the latest opinion that covers each, or -1."""
    latest = np.full(WIDTHS, -1)
    for index, (scenario, _) in enumerate(opinions):
        latest[tuple(slice(None) if code is None else code for code in scenario)] = index
    return latest.ravel()


def labels_of(opinions: Sequence[Opinion]) -> Ints:
    """With a -1 at the end, so that indexing by `latest_opinions` gives -1 where there is none."""
    return np.array([*(opinion.label for opinion in opinions), -1])


def last_word(opinions: Sequence[Opinion], told: Scenario) -> tuple[Opinion | None, bool]:
    """The latest opinion that covers all of a scenario, and whether a later one differs on a part of it."""
    labels_since: set[int] = set()
    for opinion in reversed(opinions):
        pairs = [
            (code, given) for code, given in zip(opinion.scenario, told, strict=True) if code is not None
        ]
        if all(given == code for code, given in pairs):
            return opinion, bool(labels_since - {opinion.label})
        if all(given in (code, None) for code, given in pairs):
            labels_since.add(opinion.label)
    return None, False
