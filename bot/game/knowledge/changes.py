"""What one entry of the log does to knowledge.

An entry names things and questions by ref: see refs.py.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Subject = Literal["thing", "question"]

VOTE = np.dtype([("thing", np.int32), ("question", np.int32), ("yes", np.float32), ("no", np.float32)])
# In place of a question: `yes` is then the number of times that the thing was picked.
PICKED = -1


class Edit(NamedTuple):
    subject: Subject
    action: Literal["add", "rename", "merge", "remove"]
    ref: str
    # To add: the name, then other names. To rename: the new name. To merge: the ref that stays.
    names: Sequence[str] = ()


class Split(NamedTuple):
    """Where a lesson goes in the tree."""

    thing: str
    answers: Mapping[str, float]
    question: str | None


@dataclass(frozen=True, eq=False)
class Change:
    edits: Sequence[Edit] = ()
    # Votes refer to these by index. A vote on a ref that no live entry has added lies dormant.
    things: Sequence[str] = ()
    questions: Sequence[str] = ()
    votes: NDArray[np.void] = field(default_factory=lambda: np.empty(0, VOTE))
    # So many of the first votes replace all that was said of their cells. The others add to it.
    corrections: int = 0
    # Whether the votes are a player's, whose weight is capped.
    capped: bool = False
    split: Split | None = None

    @property
    def merges_questions(self) -> bool:
        return any((edit.subject, edit.action) == ("question", "merge") for edit in self.edits)


# A change, and the player who made it.
Authored = tuple[int | None, Change]
