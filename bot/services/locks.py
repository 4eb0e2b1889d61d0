"""A lock for each channel or owner, which lasts only while someone holds or awaits it."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int | str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int | str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
