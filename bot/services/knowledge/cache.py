"""Which knowledge stays in memory."""

import time
from collections import OrderedDict
from dataclasses import dataclass

from bot.services.knowledge.replay import Loaded

# Room in bytes for small knowledge, which loads within a click, and for large, which takes longer. Beyond it,
# the one of that kind that has been unused for longest leaves.
ROOM = {"small": 24_000_000, "large": 20_000_000}
LARGE = 1_000_000
# What knowledge takes besides `Knowledge.size`, as tracemalloc shows: in all, for scopes of its own, and for
# each taught thing or question.
OVERHEAD, OWN_SCOPES, A_TAUGHT_ITEM = 8000, 85_000, 1700
# Large knowledge that was used this recently stays whatever the room, or every click would wait for a load.
BUSY_SECONDS = 30.0


@dataclass
class _Cached:
    loaded: Loaded
    used_at: float
    size: int = 0

    @property
    def kind(self) -> str:
        return "large" if self.size > LARGE else "small"


class KnowledgeCache:
    def __init__(self) -> None:
        self._cached: OrderedDict[str, _Cached] = OrderedDict()
        self._taken = dict.fromkeys(ROOM, 0)
        self._swept_at = time.monotonic()

    def get(self, owner: str) -> Loaded | None:
        if not (found := self._cached.get(owner)):
            return None
        self._cached.move_to_end(owner)
        found.used_at = time.monotonic()
        return found.loaded

    def put(self, owner: str, loaded: Loaded) -> None:
        self.drop(owner)
        self._cached[owner] = _Cached(loaded, time.monotonic())
        self.weigh(owner)

    def weigh(self, owner: str) -> None:
        """Take this knowledge's size, which may have grown, and make room for it."""
        if not (weighed := self._cached.get(owner)):
            return
        self._taken[weighed.kind] -= weighed.size
        weighed.size = size_of(weighed.loaded)
        kind = weighed.kind
        self._taken[kind] += weighed.size
        busy_since = time.monotonic() - (BUSY_SECONDS if kind == "large" else 0)
        idle = (
            other
            for other, cached in self._cached.items()
            if cached.kind == kind and other != owner and cached.used_at <= busy_since
        )
        excess, leaving = self._taken[kind] - ROOM[kind], []
        while excess > 0 and (other := next(idle, None)):
            excess -= self._cached[other].size
            leaving.append(other)
        for other in leaving:
            self.drop(other)

    def drop(self, owner: str) -> None:
        if dropped := self._cached.pop(owner, None):
            self._taken[dropped.kind] -= dropped.size

    def drop_unused(self) -> None:
        """Let go of whatever has not been asked for since the last call."""
        for owner in [owner for owner, each in self._cached.items() if each.used_at <= self._swept_at]:
            self.drop(owner)
        self._swept_at = time.monotonic()


def size_of(loaded: Loaded) -> int:
    knowledge = loaded.knowledge
    taught = sum(len(each) - each.inherited for each in (knowledge.things, knowledge.questions))
    scopes = 0 if knowledge.model.scopes is knowledge.pack.scopes else OWN_SCOPES
    return OVERHEAD + scopes + A_TAUGHT_ITEM * taught + knowledge.size
