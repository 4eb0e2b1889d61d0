"""Array operations that both halves need and numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]


def spans(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Many ranges laid end to end: which range each number comes from, and the numbers.

    Starts [10, 20] and lengths [2, 3] give [0, 0, 1, 1, 1] and [10, 11, 20, 21, 22].
    """
    source = np.arange(len(starts)).repeat(lengths)
    return source, np.arange(len(source)) + (starts - lengths.cumsum() + lengths)[source]
