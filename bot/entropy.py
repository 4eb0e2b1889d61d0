"""The arithmetic of entropy that both halves use. The book's formulas are in id3/learning/gain.py."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.floating[Any]]


def xlogx(x: Reals) -> Reals:
    """x * log2(x), taken as 0 at 0."""
    result: Reals = x * np.log2(np.maximum(x, 1e-30))
    return result


def binary_entropy(chance: Reals) -> Reals:
    """The bits in a yes/no answer that is yes with this chance."""
    return -(xlogx(chance) + xlogx(1 - chance))
