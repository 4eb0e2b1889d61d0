"""Entropy, for both kinds of tree."""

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
