"""Entropy and gain worked out by hand, as Russell and Norvig write them."""

from collections.abc import Sequence

import numpy as np

from bot.formats.id3.values import range_order
from bot.formats.id3.wording import bits, split_of
from bot.id3.evaluate import Worth, entropy
from bot.id3.examples import MISSING, Examples, Ints
from bot.text.wording import listed

# A sum is cut short after so many terms, and only so many of the best attributes are worked out.
MOST_TERMS, MOST_WORKED = 8, 12


def worked_entropy(counts: Sequence[int]) -> str:
    """As in "−[2/6·log₂(2/6) + 4/6·log₂(4/6)] = 0.918"."""
    shares = [f"{count}/{sum(counts)}" for count in counts if count]
    return f"−[{_sum([f'{share}·log₂({share})' for share in shares])}] = {_short(entropy(counts))}"


def worked_gains(examples: Examples, rows: Ints, gains: Sequence[Worth]) -> list[tuple[str, str]]:
    """As in ("Patrons (None, Some, Full)", "1 − [2/12·0 + 4/12·0 + 6/12·0.918] = 0.541")."""
    return [
        _worked(examples, rows, each)
        for each in gains[:MOST_WORKED]
        # A measurement that is the same in all of them has no threshold.
        if each.cut is not None or each.attribute not in examples.scales
    ]


def _worked(examples: Examples, rows: Ints, worth: Worth) -> tuple[str, str]:
    attribute, codes = examples.attributes[worth.attribute], examples.codes[worth.attribute, rows].astype(int)
    labels, branches, names = (
        examples.labels[rows][codes != MISSING],
        codes[codes != MISSING],
        attribute.values,
    )
    if worth.cut is not None:
        branches, names = (examples.scales[worth.attribute][branches] > worth.cut).astype(int), ("yes", "no")
    counts = np.zeros((len(names), len(examples.target.values)), int)
    np.add.at(counts, (branches, labels), 1)
    terms = [
        (entropy(row), sum(row), name) for name, row in zip(names, counts.tolist(), strict=True) if any(row)
    ]
    if worth.cut is None and range_order(names[-1]) is None:
        # The book starts with the purest branch. Ranges stay in their order.
        terms.sort(key=lambda term: term[:2])
    remainder = _sum([f"{size}/{len(labels)}·{_short(each)}" for each, size, _ in terms])
    formula = f"{_short(entropy(counts.sum(axis=0)))} − [{remainder}]"
    if len(labels) < len(rows):
        # As in C4.5, the gain among those that have a value is scaled by their share.
        formula = f"{len(labels)}/{len(rows)}·({formula})"
    order = listed([name for _, _, name in terms], most=MOST_TERMS)
    return f"{split_of(attribute, worth.cut)} ({order})", f"{formula} = {_short(worth.gain)}"


def _sum(terms: list[str]) -> str:
    return " + ".join([*terms[:MOST_TERMS], *["…"] * (len(terms) > MOST_TERMS)])


def _short(value: float) -> str:
    return bits(value).removesuffix(".000")
