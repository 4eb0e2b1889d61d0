"""Which knowledge stays in memory."""

import time
from collections import OrderedDict
from dataclasses import dataclass

from bot.services.knowledge.replay import Loaded

# Room in bytes for small knowledge, which loads within a click, and for large, which takes longer. Beyond it,
# the one of that kind that has been unused for longest leaves.
ROOM = {"small": 12_000_000, "large": 20_000_000}
LARGE = 1_000_000
# What knowledge takes besides `Knowledge.size`: in all, for each thing or question, and for each taught one.
OVERHEAD, AN_ITEM, A_TAUGHT_ITEM = 20_000, 16, 3000
# One that was used this recently stays whatever the room, or it would be loaded again at every click.
BUSY_SECONDS = {"small": 1.0, "large": 30.0}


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
        weighed.size = size_of(weighed.loaded)
        kind, now = weighed.kind, time.monotonic()
        room = ROOM[kind]
        for other, cached in reversed([*self._cached.items()]):
            if cached.kind == kind:
                room -= cached.size
                if room < 0 and other != owner and now - cached.used_at >= BUSY_SECONDS[kind]:
                    self.drop(other)

    def drop(self, owner: str) -> None:
        self._cached.pop(owner, None)

    def drop_unused(self) -> None:
        """Let go of whatever has not been asked for since the last call."""
        for owner in [owner for owner, each in self._cached.items() if each.used_at <= self._swept_at]:
            self.drop(owner)
        self._swept_at = time.monotonic()


def size_of(loaded: Loaded) -> int:
    knowledge = loaded.knowledge
    catalogues = knowledge.things, knowledge.questions
    items = sum(AN_ITEM * len(each) + A_TAUGHT_ITEM * (len(each) - each.inherited) for each in catalogues)
    # Until it has a tree of its own it plays the pack's.
    is_own = knowledge.tree is not knowledge.pack.tree
    tree = sum(array.nbytes for array in vars(knowledge.tree).values()) if is_own else 0
    return OVERHEAD + items + tree + knowledge.size
