"""Which knowledge stays in memory."""

import time
from collections import OrderedDict
from typing import NamedTuple

from bot.services.loading import Loaded

# Room in votes and cells, of about 30 bytes each, for trees that load in milliseconds and for those that
# take seconds. Beyond it, the tree of that kind that has been unused for longest leaves.
ROOM = {"quick": 1_000_000, "slow": 20_000_000}
# What a tree takes before it has learned anything, in the same units.
OVERHEAD = 6000
# One that was used this recently stays whatever the room, or a crowd would reload it at every click.
BUSY_SECONDS = 1.0


class _Shelved(NamedTuple):
    loaded: Loaded
    kind: str
    used_at: float


class Shelf:
    def __init__(self) -> None:
        self._shelved: OrderedDict[str, _Shelved] = OrderedDict()
        self._swept_at = time.monotonic()

    def get(self, owner: str) -> Loaded | None:
        if not (found := self._shelved.pop(owner, None)):
            return None
        self._shelved[owner] = _Shelved(found.loaded, found.kind, time.monotonic())
        return found.loaded

    def put(self, owner: str, loaded: Loaded, *, is_quick: bool) -> None:
        kind, now = "quick" if is_quick else "slow", time.monotonic()
        self.drop(owner)
        room = ROOM[kind] - loaded.knowledge.size
        for other, shelved in reversed([*self._shelved.items()]):
            if shelved.kind == kind:
                room -= shelved.loaded.knowledge.size + OVERHEAD
                if room < 0 and now - shelved.used_at >= BUSY_SECONDS:
                    self.drop(other)
        self._shelved[owner] = _Shelved(loaded, kind, now)

    def drop(self, owner: str) -> None:
        self._shelved.pop(owner, None)

    def drop_unused(self) -> None:
        """Let go of whatever has not been asked for since the last call."""
        for owner in [owner for owner, each in self._shelved.items() if each.used_at <= self._swept_at]:
            self.drop(owner)
        self._swept_at = time.monotonic()
