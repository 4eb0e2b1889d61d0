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
    """Each item has an index that never changes. Only what differs from the catalogue under it is held."""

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

    def __getitem__(self, index: int) -> Item:
        return self._items[index] if index in self._items or not self.under else self.under[index]

    def __iter__(self) -> Iterator[int]:
        return (index for index in range(len(self)) if index not in self._gone)

    @property
    def count(self) -> int:
        return len(self) - len(self._gone)

    @property
    def live(self) -> Bools:
        live = np.ones(len(self), bool)
        live[list(self._gone)] = False
        return live

    @property
    def successors(self) -> Ints:
        """For each inherited item, the one that now has its answers, or NONE."""
        successors = np.arange(self.inherited, dtype=np.int32)
        for index in self._gone:
            if index < self.inherited:
                successors[index] = self._successor(index)
        return successors

    def is_edited(self, index: int) -> bool:
        return index in self._items

    def ref(self, index: int) -> str:
        return (
            self.under.ref(index)
            if self.under and index < self.inherited
            else self._refs[index - self.inherited]
        )

    def refs(self, index: int) -> list[str]:
        """The refs that lead here, with those of whatever was merged into it."""
        indices = {index, *(gone for gone in self._gone if self._successor(gone) == index)}
        return [*map(self.ref, indices), *(ref for ref, first in self._by_ref.items() if first in indices)]

    def new_ref(self, name: str) -> str:
        ref, number = name, 1
        while self.knows(ref):
            number += 1
            ref = f"{name}{_AGAIN}{number}"
        return ref

    def knows(self, ref: str) -> bool:
        """Whether the ref was ever added, even if it has been removed since."""
        return self._first_index(ref) != NONE

    def removed(self, name: str) -> int:
        """The index of an item that had this name when it was removed, or NONE."""
        key = self.key(name)
        return next((index for index in self._gone if self.key(self[index].name) == key), NONE)

    def at(self, ref: str) -> int:
        """The index that a ref now leads to, or NONE."""
        return self._successor(self._first_index(ref))

    def find(self, name: str) -> int:
        """The index of the item with this among its names, or NONE."""
        return self.keyed(self.key(name))

    def keyed(self, key: str) -> int:
        index = self._by_key.get(key)
        if index is None:
            return self.under.keyed(key) if self.under else NONE
        return index

    def name_keys(self) -> list[str]:
        indices = self.under._by_key | self._by_key if self.under else self._by_key
        return [key for key, index in indices.items() if index != NONE]

    def append(self, ref: str, item: Item) -> int:
        index = self._by_ref[ref] = len(self)
        self._refs.append(ref)
        self._put(index, item)
        return index

    def apply(self, edit: Edit) -> None:
        """An edit whose subject is no longer there does nothing."""
        index = self.at(edit.ref)
        if edit.action == "add":
            self._add(edit)
        elif index == NONE:
            return
        elif edit.action == "remove":
            self._retire(index, NONE)
        elif edit.action == "merge":
            self._merge(index, self.at(edit.names[0]))
        elif (holder := self.find(edit.names[0])) in (NONE, index):
            self._by_key[self.key(self[index].name)] = NONE
            others = tuple(
                name for name in self[index].other_names if self.key(name) != self.key(edit.names[0])
            )
            self._put(index, replace(self[index], name=edit.names[0], other_names=others))
        else:
            # An undo has brought back an earlier bearer of the name.
            self._merge(index, holder)

    def _add(self, edit: Edit) -> None:
        name, *other_names = edit.names
        if not self.knows(edit.ref):
            namesake = self.find(name)
            self._by_ref[edit.ref] = self.append(edit.ref, Item(name)) if namesake == NONE else namesake
        if other_names and (index := self.at(edit.ref)) != NONE:
            self._also_call(index, other_names)

    def _merge(self, index: int, into: int) -> None:
        if into not in (NONE, index):
            self._retire(index, into)
            self._also_call(into, [self[index].name, *self[index].other_names])

    def _also_call(self, index: int, names: list[str]) -> None:
        if free := {self.key(name): name for name in names if self.find(name) == NONE}:
            self._put(index, replace(self[index], other_names=(*self[index].other_names, *free.values())))

    def _put(self, index: int, item: Item) -> None:
        self._items[index] = item
        for name in (item.name, *item.other_names):
            self._by_key[self.key(name)] = index

    def _retire(self, index: int, successor: int) -> None:
        self._gone[index] = successor
        for name in (self[index].name, *self[index].other_names):
            self._by_key[self.key(name)] = NONE

    def _first_index(self, ref: str) -> int:
        index = self._by_ref.get(ref, NONE)
        if index == NONE and self.under:
            index = self.under._first_index(ref)
            if index == NONE and _AGAIN not in ref:
                # The pack has since renamed it, or has taken up what a server taught.
                index = self.under.find(ref)
        return index

    def _successor(self, index: int) -> int:
        while index in self._gone:
            index = self._gone[index]
        return index
