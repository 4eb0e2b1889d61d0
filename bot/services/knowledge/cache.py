"""Which knowledge stays in memory."""

import time
from collections import OrderedDict
from typing import NamedTuple

from bot.services.knowledge.replay import Loaded

# Room in votes and cells, of about 30 bytes each, for trees that load in milliseconds and for those that
# take seconds. Beyond it, the tree of that kind that has been unused for longest leaves.
ROOM = {"quick": 1_000_000, "slow": 20_000_000}
# What a tree takes before it has learned anything, in the same units.
OVERHEAD = 6000
# One that was used this recently stays whatever the room, or a crowd would reload it at every click.
BUSY_SECONDS = 1.0


class _Cached(NamedTuple):
    loaded: Loaded
    kind: str
    used_at: float


class KnowledgeCache:
    def __init__(self) -> None:
        self._cached: OrderedDict[str, _Cached] = OrderedDict()
        self._swept_at = time.monotonic()

    def get(self, owner: str) -> Loaded | None:
        if not (found := self._cached.pop(owner, None)):
            return None
        self._cached[owner] = _Cached(found.loaded, found.kind, time.monotonic())
        return found.loaded

    def put(self, owner: str, loaded: Loaded, *, is_quick: bool) -> None:
        kind, now = "quick" if is_quick else "slow", time.monotonic()
        self.drop(owner)
        room = ROOM[kind] - loaded.knowledge.size
        for other, cached in reversed([*self._cached.items()]):
            if cached.kind == kind:
                room -= cached.loaded.knowledge.size + OVERHEAD
                if room < 0 and now - cached.used_at >= BUSY_SECONDS:
                    self.drop(other)
        self._cached[owner] = _Cached(loaded, kind, now)

    def drop(self, owner: str) -> None:
        self._cached.pop(owner, None)

    def drop_unused(self) -> None:
        """Let go of whatever has not been asked for since the last call."""
        for owner in [owner for owner, each in self._cached.items() if each.used_at <= self._swept_at]:
            self.drop(owner)
        self._swept_at = time.monotonic()
