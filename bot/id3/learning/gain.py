"""Entropy, remainder and gain, as in Russell and Norvig's "Choosing attribute tests".

That is section 18.3.4 of the third edition, and 19.3.3 of the fourth. Each function takes many sets of
examples at once, so that one call serves every node and attribute of a level.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bot.entropy import Reals
from bot.id3.examples import Ints
from bot.id3.learning.contingency import Tables
from bot.id3.learning.groups import Groups, Runs
from bot.id3.learning.tally import Counts

# Added where 0 would be divided by or have its logarithm taken, so that empty sets count for nothing.
TINY = 1e-300


def entropy(counts: Counts, sets: Groups) -> Reals:
    """H = -Σ p log2 p over the classes of each set of examples. Counts of 2 and 4 give 0.918 bits."""
    p = counts / sets.each(sets.sum(counts) + TINY)
    return -sets.sum(p * np.log2(p + TINY))


def remainder(sizes: Counts, entropies: Reals, splits: Groups) -> Reals:
    """Remainder(A) = Σ (a branch's share of the examples) * H(branch), over the branches of each split."""
    return splits.sum(sizes * entropies) / (splits.sum(sizes) + TINY)


def gain(tables: Tables, sizes: Counts) -> Reals:
    """Gain(A) = H(examples) - Remainder(A), for each table. `sizes` holds the weight of each branch."""
    counts = tables.counts.astype(float)
    before = entropy(tables.cells_by_column.sum(counts), tables.columns_by_table)
    branches = entropy(counts, tables.cells_by_line)
    return before - remainder(sizes, branches, tables.lines_by_table)


def two_way_gains(
    tables: Tables, sizes: Counts, xlogx: Callable[[Counts], Reals]
) -> tuple[Reals, Reals, Reals]:
    """For each line: the gain of a split in two there, and the weight on its left and on its right.

    The left holds that one category, or every measurement up to that one. For N examples,
    N * H = N log2 N - Σ n log2 n over the classes. Moving a cell to the left changes only its own class's
    terms, so the work does not grow with the number of classes. `xlogx` gives n log2 n.
    """
    counts, columns, lines = tables.counts, tables.cells_by_column, tables.lines_by_table
    total = columns.sum(counts)
    unsplit, total = columns.each(xlogx(total)), columns.each(total)
    if tables.numeric:
        # Measurements are always listed in order, so each threshold's gain follows from the one before.
        assert isinstance(columns, Runs) and isinstance(lines, Runs)
        moved, left = columns.running(counts), lines.running(sizes)
        terms = xlogx(moved) + xlogx(total - moved)
        previous = np.append(0, terms[:-1])
        previous[columns.starts] = unsplit.take(columns.starts)
        change = lines.running(tables.cells_by_line.sum(terms - previous))
    else:
        left, change = sizes, tables.cells_by_line.sum(xlogx(counts) + xlogx(total - counts) - unsplit)
    whole = lines.sum(sizes)
    right = lines.each(whole) - left
    change += lines.each(xlogx(whole)) - xlogx(left) - xlogx(right)
    return change / lines.each(whole + TINY), left, right


class Splits(NamedTuple):
    """The best way to ask about each attribute at each node. All: (nodes, attributes)."""

    # Minus infinity where the attribute does not divide the examples.
    gain: Reals
    # C4.5's split information: the entropy of the answer itself, which gain ratio divides by.
    spread: Reals
    # For a two-way split: the code that is singled out, or the codes on either side of the threshold.
    below: Ints
    above: Ints
