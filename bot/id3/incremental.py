"""Current-best-hypothesis learning: one example at a time, keeping an OR of ANDs that fits all so far.

A set of examples is an integer with a bit for each, so checking a hypothesis against them all is a few ANDs.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import and_, or_
from typing import Literal, NamedTuple

import numpy as np

from bot.id3.conditions import Condition, merged
from bot.id3.examples import MISSING, Examples, Flags
from bot.refusal import Refusal

MAX_EXAMPLES = 20_000
# Past this the hypothesis is only a list of the examples, and every step is slow.
MAX_TERMS = 500

# Conditions that must all hold.
Term = tuple[Condition, ...]
Event = Literal["fits", "generalised", "specialised", "contradiction"]


class Revision(NamedTuple):
    example: int
    event: Event
    hypothesis: tuple[Term, ...]
    # The earlier example that it contradicts.
    rival: int = 0


def revisions(examples: Examples, positive: int, order: list[int]) -> Iterator[Revision]:
    """What each example does to the hypothesis. One that contradicts an earlier one is set aside."""
    if len(examples) > MAX_EXAMPLES:
        raise Refusal(f"Incremental induction takes up to {MAX_EXAMPLES:,} examples.")
    learner, first_like = _Learner(examples), dict[bytes, int]()
    wanted = (examples.labels == positive).tolist()
    for example in order:
        rival = first_like.setdefault(examples.codes[:, example].tobytes(), example)
        event = learner.see(example, wanted[example]) if wanted[rival] == wanted[example] else "contradiction"
        if len(learner.terms) > MAX_TERMS:
            raise Refusal(
                f"The hypothesis has passed {MAX_TERMS} ORs. A pruned tree copes better with noise."
            )
        yield Revision(example, event, tuple(learner.terms), rival)


def _bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _share(right: int, wrong: int) -> float:
    """Of the positives among these examples, with Laplace's correction."""
    positives = right.bit_count()
    return (positives + 1) / (positives + wrong.bit_count() + 2)


class _Learner:
    def __init__(self, examples: Examples) -> None:
        self.examples, self.cases = examples, examples.cases()
        self.everything = (1 << len(examples)) - 1
        self.positives = self.negatives = 0
        # Each term, with the examples that it covers.
        self.terms: dict[Term, int] = {}
        self._covered = 0
        self._holds = cache(lambda condition: _bits(condition.holds(self.cases)))

    def see(self, example: int, positive: bool) -> Event:
        bit = 1 << example
        if positive:
            self.positives |= bit
        else:
            self.negatives |= bit
        if bool(self._covered & bit) == positive:
            return "fits"
        for term in [] if positive else [term for term, cover in self.terms.items() if cover & bit]:
            self._specialise(term, example)
        while missed := self.positives & ~reduce(or_, self.terms.values(), 0):
            self._generalise(missed.bit_length() - 1)
        self._drop_redundant()
        return "generalised" if positive else "specialised"

    def _specialise(self, term: Term, negative: int) -> None:
        """Add the condition that shuts the negative out and keeps the most positives."""
        held = self.terms.pop(term) & self.positives
        best = max(self._false_of(negative), key=lambda c: (self._holds(c) & held).bit_count(), default=None)
        if best and self._holds(best) & held:
            self._keep((*term, best))

    def _generalise(self, positive: int) -> None:
        """Drop the conditions that shut the positive out, if a term can spare them. If not, add a term."""
        true = cache(lambda condition: self._holds(condition) >> positive & 1)
        for term in self.terms:
            wider = tuple(filter(true, term))
            if not self._cover(wider) & self.negatives:
                del self.terms[term]
                self._keep(wider)
                return
        new: Term = ()
        options, right, wrong = list(self._true_of(positive)), self.positives, self.negatives
        while wrong:
            options = [c for c in options if wrong & self._holds(c) != wrong]
            best = max(options, key=lambda c: _share(right & self._holds(c), wrong & self._holds(c)))
            new, right, wrong = (*new, best), right & self._holds(best), wrong & self._holds(best)
        self._keep(new)

    def _keep(self, term: Term) -> None:
        """Add a term, without the conditions that no negative calls for."""
        term = tuple(merged(term))
        for condition in term:
            shorter = tuple(c for c in term if c != condition)
            term = term if self._cover(shorter) & self.negatives else shorter
        self.terms[term] = self._cover(term)

    def _drop_redundant(self) -> None:
        later = [0]
        for cover in reversed(self.terms.values()):
            later.append(later[-1] | cover)
        self._covered = 0
        for (term, cover), rest in zip(list(self.terms.items()), later[-2::-1], strict=True):
            if (own := cover & self.positives) & (self._covered | rest) != own:
                self._covered |= cover
            else:
                del self.terms[term]

    def _cover(self, term: Term) -> int:
        return reduce(and_, map(self._holds, term), self.everything)

    def _true_of(self, example: int) -> Iterator[Condition]:
        for attribute, code in enumerate(self.examples.codes[:, example].tolist()):
            if code == MISSING:
                yield Condition(attribute, "?")
            elif (scale := self.examples.scales.get(attribute)) is None:
                yield Condition(attribute, "=", code)
            else:
                yield Condition(attribute, "≤", float(scale[code]))
                yield from [Condition(attribute, ">", float(scale[code - 1]))] if code else []

    def _false_of(self, example: int) -> Iterator[Condition]:
        for attribute, code in enumerate(self.examples.codes[:, example].tolist()):
            if (scale := self.examples.scales.get(attribute)) is None:
                width = self.examples.width(attribute)
                yield from (Condition(attribute, "=", other) for other in range(width) if other != code)
                yield from [Condition(attribute, "≠", code)] if code != MISSING else []
            elif code != MISSING:
                yield Condition(attribute, ">", float(scale[code]))
                yield from [Condition(attribute, "≤", float(scale[code - 1]))] if code else []
