"""The smallest change to a case that would give it another class."""

import heapq
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from bot.id3.conditions import Condition, case_of, merged
from bot.id3.examples import Cases
from bot.id3.learning.model import Model
from bot.id3.tree import LEAF
from bot.id3.using.classify import batch_size, support, winners

# A search tries this many cases a round, divided among the trees, for up to so many changes.
# More finds smaller changes in wide tables, and takes longer.
SEARCH_CASES, MOST_CHANGES = 200_000, 6
# The numbers that are tried for a measurement.
MOST_NUMBERS = 40


class Flip(NamedTuple):
    changes: list[Condition]
    label: int
    # No change to fewer attributes would do.
    smallest: bool

    @property
    def size(self) -> int:
        return len({change.attribute for change in self.changes})


def smallest_flip(model: Model, facts: Sequence[Condition], label: int) -> Flip | None:
    """Giving a value that was not given counts as a change."""
    case = case_of(facts, len(model.attributes))
    if model.method.forest:
        return _search(model, case, label, MOST_CHANGES)
    flip = _nearest_leaf(model, case, label)
    if flip and any(fact.sign == "?" for fact in facts):
        # With unknown values the class is a weighted vote of paths, which fewer changes may overturn.
        return _search(model, case, label, flip.size - 1) or flip._replace(smallest=flip.size == 1)
    return flip


def _nearest_leaf(model: Model, case: Cases, label: int) -> Flip | None:
    """Walk the tree in order of the number of attributes that must change, as far as another class."""
    tree, tie_breaker = model.trees[0], count(1)
    # Each item: the number of changes, a tie-breaker, and the four that are unpacked below.
    queue = [(0, 0, 0, False, tuple[Condition, ...](), frozenset[int]())]
    while queue:
        _, _, node, is_empty_branch, path, changed = heapq.heappop(queue)
        if is_empty_branch or tree.attribute[node] == LEAF:
            if tree.label[node] != label:
                return Flip(merged(c for c in path if c.attribute in changed), int(tree.label[node]), True)
            continue
        for condition, child in tree.branches(node, model.attributes):
            after = changed if condition.holds(case)[0] else changed | {condition.attribute}
            end = node if child is None else child
            heapq.heappush(
                queue, (len(after), next(tie_breaker), end, child is None, (*path, condition), after)
            )
    return None


def _search(model: Model, case: Cases, label: int, most: int) -> Flip | None:
    """Try every single change, then add another to those that weaken the class most, and so on."""
    most_cases = min(SEARCH_CASES // len(model.trees), batch_size(model, case))
    options = _options(model, case)
    complete = len(options) <= most_cases
    options = options[:: len(options) // most_cases + 1]
    proves_smallest = complete and not model.cuts
    beam: list[frozenset[Condition]] = [frozenset()]
    for size in range(1, most + 1):
        grown = (s | {o} for s in beam for o in options if all(o.attribute != c.attribute for c in s))
        if not (tries := list(dict.fromkeys(grown))):
            break
        cases = case.take(np.zeros(len(tries), int))
        for at, changes in enumerate(tries):
            for attribute, _, value in changes:
                cases.low[attribute, at] = cases.high[attribute, at] = value
        table = support(model, cases)
        labels, ranked = winners(table), table[:, label].argsort(kind="stable")
        if len(flipped := np.flatnonzero(labels != label)):
            return Flip(sorted(tries[flipped[0]]), int(labels[flipped[0]]), proves_smallest or size == 1)
        beam = [tries[at] for at in ranked[: most_cases // len(options)]]
        proves_smallest = proves_smallest and len(beam) == len(tries)
    return None


def _options(model: Model, case: Cases) -> list[Condition]:
    """The values worth trying. A measurement's come nearest first."""
    options = []
    for attribute in model.asked:
        values = np.arange(float(len(model.attributes[attribute].choices)))
        if model.attributes[attribute].numeric:
            cuts = model.cuts[attribute]
            values = np.append(cuts[:: len(cuts) // MOST_NUMBERS + 1], np.floor(cuts[-1]) + 1)
            distance = np.abs(values - values.clip(case.low[attribute], case.high[attribute]))
            values = values[distance.argsort(kind="stable")]
        options += [Condition(attribute, "=", value) for value in values.tolist()]
    return [option for option in options if not option.holds(case)[0]]
