"""Counting by key, for all the nodes of a level at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.entropy import Reals
from bot.id3.examples import Flags, Ints

# Weights of examples: integers, which are quicker, until a missing value splits an example into parts.
Counts = NDArray[Any]

# Counting into a table beats sorting until the table has this many slots for each key.
SLOTS_PER_KEY = 6
# Sums that differ by less than this are equal but for rounding, and count as a tie.
TOLERANCE = 1e-9


def totals(keys: Ints, weights: Counts | None, size: int) -> Counts:
    """For each key below `size`, its weight, or else its count. Quicker than bincount on long arrays."""
    table = np.zeros(size, int if weights is None else weights.dtype)
    np.add.at(table, keys, 1 if weights is None else weights)
    return table


def tally(keys: Ints, weights: Counts | None, size: int) -> tuple[Ints, Counts]:
    """The distinct keys (all below `size`) in rising order, and each one's weight, or else its count."""
    if size <= SLOTS_PER_KEY * len(keys):
        table = totals(keys, weights, size)
        distinct = (table > 0).nonzero()[0]
        return distinct, table.take(distinct)
    if weights is None:
        keys = np.sort(keys.astype(np.int32) if size < 1 << 31 else keys)
    else:
        # Sorting the keys with their indices in the low bits is three times as fast as argsort.
        bits = len(keys).bit_length()
        fits = size.bit_length() + bits < 64
        order = np.sort(keys << bits | np.arange(len(keys))) & (1 << bits) - 1 if fits else keys.argsort()
        keys, weights = keys.take(order), weights.take(order)
    fresh = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=fresh[1:-1])
    bounds = fresh.nonzero()[0]
    return keys.take(bounds[:-1]), between(bounds, weights)


def between(bounds: Ints, weights: Counts | None) -> Counts:
    """The weight, or else the count, from each bound up to the next."""
    if weights is None:
        return bounds[1:] - bounds[:-1]
    if weights.dtype.kind == "f":
        return np.add.reduceat(weights, bounds[:-1])
    # A running total is quicker, and exact for integers.
    running: Ints = np.append(0, weights.cumsum()).take(bounds)
    return running[1:] - running[:-1]


def renumber(keys: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct keys (all below `size`) in rising order, and the index of each key among them."""
    if size > SLOTS_PER_KEY * len(keys):
        return np.unique(keys, return_inverse=True)
    present, index = np.zeros(size, bool), np.empty(size, int)
    present[keys] = True
    distinct = present.nonzero()[0]
    index[distinct] = np.arange(len(distinct))
    return distinct, index.take(keys)


def sums(groups: Ints, amounts: Reals | Flags, size: int = 0) -> Reals:
    """The total of the amounts in each group, always as floats."""
    return np.bincount(groups, amounts, size).astype(float, copy=False)


def runs(keys: Ints) -> tuple[Ints, Ints]:
    """For keys that are in order: where each run of equal ones starts, and the run that each key is in."""
    fresh = np.empty(len(keys), bool)
    fresh[:1] = False
    np.not_equal(keys[1:], keys[:-1], out=fresh[1:])
    run = fresh.cumsum()
    fresh[:1] = True
    return fresh.nonzero()[0], run


def first_best(scores: Reals, starts: Ints, run: Ints) -> Ints:
    """Where each run has its highest score. A tie goes to the earliest."""
    best = (scores >= (np.maximum.reduceat(scores, starts) - TOLERANCE).take(run)).nonzero()[0]
    return best.take(runs(run.take(best))[0])
