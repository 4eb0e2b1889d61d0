"""A server's own version of one of the starter pack's arrays, in the memory of just what differs."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# How many arrays are kept whole, among all servers. A click reads about six, each several times.
_KEPT_WHOLE = 16


@dataclass(frozen=True, eq=False)
class Patched:
    """`shared`, with `values` in place of those at `positions`, and then `appended`."""

    shared: Array
    positions: Array
    values: Array
    appended: Array

    @classmethod
    def of(cls, array: Array, shared: Array | None) -> "Patched":
        if shared is not None and len(array) >= len(shared):
            [differing] = (array[: len(shared)] != shared).nonzero()
            # With more differences than this, the array itself is about as small.
            if len(differing) < len(shared) // 4:
                return cls(shared, differing, array[differing], array[len(shared) :].copy())
        return cls(array[:0], np.empty(0, np.intp), array[:0], array)

    def __len__(self) -> int:
        return len(self.shared) + len(self.appended)

    @property
    def whole(self) -> Array:
        """Not to be changed. Making it takes a few microseconds."""
        if not len(self.shared):
            return self.appended
        return _whole(self) if self.size else self.shared

    @property
    def size(self) -> int:
        """The bytes that are not shared."""
        return self.positions.nbytes + self.values.nbytes + self.appended.nbytes


@lru_cache(_KEPT_WHOLE)
def _whole(patched: Patched) -> Array:
    array = np.concatenate([patched.shared, patched.appended])
    array[patched.positions] = patched.values
    array.flags.writeable = False
    return array
