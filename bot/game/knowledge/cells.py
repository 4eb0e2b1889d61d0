"""How much yes and how much no has been said, per thing and question."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Cells:
    """Parallel arrays, sorted by thing and then question, each pair once. One person's answer weighs 1."""

    thing: Ints
    question: Ints
    yes: Floats
    no: Floats

    @classmethod
    def summed(cls, thing: ArrayLike, question: ArrayLike, yes: ArrayLike, no: ArrayLike) -> "Cells":
        """Add up answers that come in any order."""
        keys, at = np.unique(cell_keys(thing, question), return_inverse=True)
        return cls(
            (keys >> 32).astype(np.int32),
            (keys & 0xFFFFFFFF).astype(np.int32),
            np.bincount(at, np.asarray(yes, float), len(keys)).astype(np.float32),
            np.bincount(at, np.asarray(no, float), len(keys)).astype(np.float32),
        )

    @classmethod
    def joined(cls, parts: Sequence["Cells"]) -> "Cells":
        """Each part's things come after those of the part before."""
        if len(parts) == 1:
            return parts[0]
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.thing)

    def __getitem__(self, which: Bools | NDArray[np.integer[Any]] | slice) -> "Cells":
        return Cells(self.thing[which], self.question[which], self.yes[which], self.no[which])

    @property
    def keys(self) -> NDArray[np.int64]:
        return cell_keys(self.thing, self.question)

    @property
    def share(self) -> Floats:
        """The part of each cell that says yes."""
        return self.yes / (self.yes + self.no)


def cell_keys(thing: ArrayLike, question: ArrayLike) -> NDArray[np.int64]:
    """One number a cell, which sorts by thing and then question."""
    return np.asarray(np.asarray(thing, np.int64) << 32 | np.asarray(question, np.int64))
