"""The things, or the questions, that one tree knows, by name and by ref."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from bot.game.knowledge.cells import Bools, Ints
from bot.game.knowledge.changes import Edit
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import NONE

# Parts a ref from the number that makes it unique. No name holds a tab.
_AGAIN = "\t"


class Catalogue:
    """Each item has a place that never changes. Only what differs from the catalogue under it is held."""

    def __init__(self, key: Callable[[str], str], under: "Catalogue | None" = None) -> None:
        self.key = key
        self.under = under
        self.inherited: int = len(under) if under else 0
        self._items: dict[int, Item] = {}
        self._refs: list[str] = []
        self._by_ref: dict[str, int] = {}
        self._by_key: dict[str, int] = {}
        # Where an item went: the one that it was merged into, or NONE.
        self._gone: dict[int, int] = {}

    def __len__(self) -> int:
        return self.inherited + len(self._refs)

    def __getitem__(self, place: int) -> Item:
        return self._items[place] if place in self._items or not self.under else self.under[place]

    def __iter__(self) -> Iterator[int]:
        return (place for place in range(len(self)) if place not in self._gone)

    @property
    def count(self) -> int:
        return len(self) - len(self._gone)

    @property
    def live(self) -> Bools:
        live = np.ones(len(self), bool)
        live[list(self._gone)] = False
        return live

    @property
    def heirs(self) -> Ints:
        """For each inherited item, the one that now has its answers, or NONE."""
        heirs = np.arange(self.inherited, dtype=np.int32)
        for place in self._gone:
            if place < self.inherited:
                heirs[place] = self._heir(place)
        return heirs

    def is_edited(self, place: int) -> bool:
        return place in self._items

    def ref(self, place: int) -> str:
        return (
            self.under.ref(place)
            if self.under and place < self.inherited
            else self._refs[place - self.inherited]
        )

    def refs(self, place: int) -> list[str]:
        """The refs that lead here, with those of whatever was merged into it."""
        places = {place, *(gone for gone in self._gone if self._heir(gone) == place)}
        return [*map(self.ref, places), *(ref for ref, first in self._by_ref.items() if first in places)]

    def new_ref(self, name: str) -> str:
        ref, number = name, 1
        while self.knows(ref):
            number += 1
            ref = f"{name}{_AGAIN}{number}"
        return ref

    def knows(self, ref: str) -> bool:
        """Whether the ref was ever added, even if it has been removed since."""
        return self._first_place(ref) != NONE

    def removed(self, name: str) -> int:
        """The place of an item that had this name when it was removed, or NONE."""
        key = self.key(name)
        return next((place for place in self._gone if self.key(self[place].name) == key), NONE)

    def at(self, ref: str) -> int:
        """The place that a ref now leads to, or NONE."""
        return self._heir(self._first_place(ref))

    def find(self, name: str) -> int:
        """The place of the item with this among its names, or NONE."""
        return self.keyed(self.key(name))

    def keyed(self, key: str) -> int:
        place = self._by_key.get(key)
        if place is None:
            return self.under.keyed(key) if self.under else NONE
        return place

    def name_keys(self) -> list[str]:
        places = self.under._by_key | self._by_key if self.under else self._by_key
        return [key for key, place in places.items() if place != NONE]

    def append(self, ref: str, item: Item) -> int:
        place = self._by_ref[ref] = len(self)
        self._refs.append(ref)
        self._put(place, item)
        return place

    def apply(self, edit: Edit) -> None:
        """An edit whose subject is no longer there does nothing."""
        place = self.at(edit.ref)
        if edit.action == "add":
            self._add(edit)
        elif place == NONE:
            return
        elif edit.action == "remove":
            self._retire(place, NONE)
        elif edit.action == "merge":
            self._merge(place, self.at(edit.names[0]))
        elif (holder := self.find(edit.names[0])) in (NONE, place):
            self._by_key[self.key(self[place].name)] = NONE
            others = tuple(
                name for name in self[place].other_names if self.key(name) != self.key(edit.names[0])
            )
            self._put(place, replace(self[place], name=edit.names[0], other_names=others))
        else:
            # An undo has brought back an earlier bearer of the name.
            self._merge(place, holder)

    def _add(self, edit: Edit) -> None:
        name, *other_names = edit.names
        if not self.knows(edit.ref):
            namesake = self.find(name)
            self._by_ref[edit.ref] = self.append(edit.ref, Item(name)) if namesake == NONE else namesake
        if other_names and (place := self.at(edit.ref)) != NONE:
            self._also_call(place, other_names)

    def _merge(self, place: int, into: int) -> None:
        if into not in (NONE, place):
            self._retire(place, into)
            self._also_call(into, [self[place].name, *self[place].other_names])

    def _also_call(self, place: int, names: list[str]) -> None:
        if free := {self.key(name): name for name in names if self.find(name) == NONE}:
            self._put(place, replace(self[place], other_names=(*self[place].other_names, *free.values())))

    def _put(self, place: int, item: Item) -> None:
        self._items[place] = item
        for name in (item.name, *item.other_names):
            self._by_key[self.key(name)] = place

    def _retire(self, place: int, heir: int) -> None:
        self._gone[place] = heir
        for name in (self[place].name, *self[place].other_names):
            self._by_key[self.key(name)] = NONE

    def _first_place(self, ref: str) -> int:
        place = self._by_ref.get(ref, NONE)
        if place == NONE and self.under:
            place = self.under._first_place(ref)
            if place == NONE and _AGAIN not in ref:
                # The pack has since renamed it, or has taken up what a server taught.
                place = self.under.find(ref)
        return place

    def _heir(self, place: int) -> int:
        while place in self._gone:
            place = self._gone[place]
        return place
