"""Counting by key, for all the nodes of a level at once.

Only the keys that occur are kept, so the cost follows the number of examples, however many nodes, values
and classes there are.
"""

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Flags, Ints

# Counting into a table beats sorting until the table has this many slots for each key.
SLOTS_PER_KEY = 12
# Sums that differ by less than this are equal but for rounding, and count as a tie.
TOLERANCE = 1e-9


def tally(keys: Ints, weights: Reals | None, size: int) -> tuple[Ints, Reals]:
    """The distinct keys (all below `size`) in rising order, and each one's weight, or else its count."""
    if size <= SLOTS_PER_KEY * len(keys):
        table = np.bincount(keys, weights)
        distinct = (table > 0).nonzero()[0]
        return distinct, table[distinct].astype(float, copy=False)
    if weights is None:
        # Narrow numbers sort twice as fast.
        keys = keys.astype(np.int32 if size < 1 << 31 else int)
        keys.sort()
        fresh = np.ones(len(keys) + 1, bool)
        np.not_equal(keys[1:], keys[:-1], out=fresh[1:-1])
        bounds = fresh.nonzero()[0]
        return keys.take(bounds[:-1]), np.subtract(bounds[1:], bounds[:-1], dtype=float)
    distinct, indices = np.unique(keys, return_inverse=True)
    return distinct, sums(indices, weights)


def renumber(keys: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct keys (all below `size`) in rising order, and the index of each key among them."""
    if size > SLOTS_PER_KEY * len(keys):
        return np.unique(keys, return_inverse=True)
    present = np.bincount(keys) > 0
    return present.nonzero()[0], (present.cumsum() - 1).take(keys)


def sums(groups: Ints, amounts: Reals | Flags, size: int = 0) -> Reals:
    """The total of the amounts in each group."""
    return np.bincount(groups, amounts, size).astype(float, copy=False)


def runs(keys: Ints) -> tuple[Ints, Ints]:
    """For keys that are in order: where each run of equal ones starts, and the run that each key is in."""
    fresh = np.empty(len(keys), bool)
    fresh[:1] = False
    np.not_equal(keys[1:], keys[:-1], out=fresh[1:])
    run = fresh.cumsum()
    fresh[:1] = True
    return fresh.nonzero()[0], run


def running(amounts: Reals, starts: Ints, run: Ints) -> Reals:
    """The running total, begun afresh in each run."""
    total = amounts.cumsum()
    total -= (total[starts] - amounts[starts])[run]
    return total


def first_best(scores: Reals, starts: Ints, run: Ints) -> Ints:
    """Where each run has its highest score. A tie goes to the earliest."""
    best = (scores >= np.maximum.reduceat(scores, starts)[run] - TOLERANCE).nonzero()[0]
    return best[best.searchsorted(starts)]
