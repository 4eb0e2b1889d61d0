"""The things, or the questions, that one tree knows, by name and by ref."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from bot.game.knowledge.cells import Bools, Ints
from bot.game.knowledge.changes import Edit
from bot.game.knowledge.refs import starter_name, starter_ref, taught_ref
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import NONE
from bot.text.validate import MAX_NAME

# Whether a taught item, and the pack's item that has its name, are the same. Both are indices.
AreSame = Callable[[int, int], bool]


class StarterCatalogue:
    """The starter pack's things or questions. They never change, and every server shares them."""

    def __init__(
        self, key: Callable[[str], str], items: Sequence[Item], released: frozenset[str] = frozenset()
    ) -> None:
        self.key = key
        self.items = items
        # The names or tags that format 1 used as refs.
        self.released = released
        self.by_key = {key(name): index for index, item in enumerate(items) for name in item.names}
        self._by_starter = {item.starter: index for index, item in enumerate(items)}

    def at(self, ref: str) -> int:
        if (name := starter_name(ref, self.released)) is None:
            return NONE
        # A thing that the pack has renamed keeps its old name among the others.
        return self._by_starter[name] if name in self._by_starter else self.by_key.get(self.key(name), NONE)


class Catalogue:
    """Each item has a fixed index, the pack's first. Only what differs from the pack is held here."""

    def __init__(self, starter: StarterCatalogue) -> None:
        self.starter = starter
        self.key = starter.key
        self.inherited = len(starter.items)
        # The taught items, and the pack's that have been edited.
        self._items: dict[int, Item] = {}
        self._by_key: dict[str, int] = {}
        self._refs: list[str] = []
        self._by_ref: dict[str, int] = {}
        # Where an item went: the one that it was merged into, or NONE.
        self._gone: dict[int, int] = {}
        # The pack's items of which a name has been given to another item: see `settle`.
        self._contested: set[int] = set()
        # The items that a player brought, and those of them that are out of play until a report is decided.
        self.from_members: set[int] = set()
        self.hidden: set[int] = set()

    def __len__(self) -> int:
        return self.inherited + len(self._refs)

    def __getitem__(self, index: int) -> Item:
        return self._items.get(index) or self.starter.items[index]

    def __iter__(self) -> Iterator[int]:
        return (index for index in range(len(self)) if index not in self._gone)

    @property
    def count(self) -> int:
        return len(self) - len(self._gone)

    @property
    def live(self) -> Bools:
        live = np.ones(len(self), bool)
        live[self.gone] = False
        return live

    @property
    def successors(self) -> Ints:
        """For each of the pack's items, the one that now has its answers, or NONE."""
        successors, moved = np.arange(self.inherited, dtype=np.int32), self.moved
        successors[[*moved]] = [*moved.values()]
        return successors

    @property
    def moved(self) -> dict[int, int]:
        """The successors of just those of the pack's items that are gone."""
        return {index: self.successor(index) for index in self._gone if index < self.inherited}

    @property
    def gone(self) -> list[int]:
        return [*self._gone]

    def successor(self, index: int) -> int:
        """The item itself, or the one that it has been merged into, or NONE if it has been removed."""
        while index in self._gone:
            index = self._gone[index]
        return index

    def is_edited(self, index: int) -> bool:
        return index in self._items

    def ref(self, index: int) -> str:
        if index < self.inherited:
            return starter_ref(self.starter.items[index].starter or "")
        return self._refs[index - self.inherited]

    def refs(self, index: int) -> list[str]:
        """The refs that lead here, with those of whatever was merged into it."""
        indices = {index, *(gone for gone in self._gone if self.successor(gone) == index)}
        names = [name for each in indices if each < self.inherited for name in self.starter.items[each].names]
        older = [*map(starter_ref, names), *self.starter.released.intersection(names)]
        return [
            *map(self.ref, indices),
            *older,
            *(ref for ref, first in self._by_ref.items() if first in indices),
        ]

    def new_ref(self, name: str) -> str:
        return next(ref for number in count(1) if not self.knows(ref := taught_ref(name, number)))

    def knows(self, ref: str) -> bool:
        """Whether the ref was ever added, even if it has been removed since."""
        return self._first_index(ref) != NONE

    def removed(self, name: str) -> int:
        """The index of an item that had this name when it was removed, or NONE."""
        key = self.key(name)
        return next((index for index in self._gone if self.key(self[index].name) == key), NONE)

    def at(self, ref: str) -> int:
        """The index that a ref now leads to, or NONE."""
        return self.successor(self._first_index(ref))

    def members_item(self, ref: str) -> int:
        """The index of the item that a player brought under this ref, or NONE if it is no longer there."""
        index = self._first_index(ref)
        return index if index in self.from_members and index not in self._gone else NONE

    def find(self, name: str) -> int:
        """The index of the item with this among its names, or NONE."""
        return self.keyed(self.key(name))

    def keyed(self, key: str) -> int:
        return self._by_key[key] if key in self._by_key else self._untouched(key)

    def name_keys(self) -> list[str]:
        """The keys to suggest names from, which leaves out what is hidden."""
        touched = self._items.keys() | self._gone.keys()
        inherited = (key for key, index in self.starter.by_key.items() if index not in touched)
        return [*inherited, *(key for key, index in self._by_key.items() if index not in self.hidden)]

    def apply(self, edit: Edit, are_same: AreSame = lambda taught, starter: True) -> None:
        """An edit whose subject is no longer there does nothing. Call `settle` after the last one."""
        if edit.action == "add":
            return self._add(edit)
        # An edit to the pack's item was made after the pack gained it, and so after any contest was settled.
        for ref in (edit.ref, *(edit.names if edit.action == "merge" else ())):
            self._settle(self._first_index(ref), are_same)
        if (index := self.at(edit.ref)) == NONE:
            return None
        if edit.action == "remove":
            return self._retire(index, NONE)
        if edit.action == "merge":
            return self._merge(index, self.at(edit.names[0]))
        return self._rename(index, edit.names[0])

    def settle(self, are_same: AreSame = lambda taught, starter: True) -> None:
        """Give each name to one item, where a later pack has gained a name that was already in use here.

        A taught item that still has the name becomes the pack's, if the two are the same. Otherwise the name
        stays where it was, and the pack's item does without it.
        """
        for index in sorted(self._contested):
            self._settle(index, are_same)

    def _settle(self, index: int, are_same: AreSame) -> None:
        if index not in self._contested:
            return
        self._contested.remove(index)
        item, keys = self[index], {name: self.key(name) for name in self[index].names}
        for key in keys.values():
            holder = self._by_key.get(key, NONE)
            if holder >= self.inherited and self.key(self[holder].name) == key and are_same(holder, index):
                self._retire(holder, index)
                item = replace(item, other_names=(*item.other_names, *self[holder].other_names))
        free = {self.key(name): name for name in reversed(item.names) if self.key(name) not in self._by_key}
        names = [*reversed(free.values())] if keys[item.name] in free else [_qualified(item), *free.values()]
        if tuple(names) != self[index].names:
            self._put(index, replace(item, name=names[0], other_names=tuple(names[1:])))

    def _add(self, edit: Edit) -> None:
        name, *other_names = edit.names
        if not self.knows(edit.ref):
            index = self._by_ref[edit.ref] = self._by_key.get(self.key(name), len(self))
            if index == len(self):
                self._refs.append(edit.ref)
                self._put(index, Item(name))
        if other_names and (index := self.at(edit.ref)) != NONE:
            self._also_call(index, other_names)

    def _rename(self, index: int, name: str) -> None:
        key = self.key(name)
        if (holder := self._by_key.get(key, index)) != index:
            # An undo has brought back an earlier bearer of the name.
            return self._merge(index, holder)
        self._forget_names(index)
        others = tuple(other for other in self[index].other_names if self.key(other) != key)
        return self._put(index, replace(self[index], name=name, other_names=others))

    def _merge(self, index: int, into: int) -> None:
        if into not in (NONE, index):
            self._retire(index, into)
            self._also_call(into, self[index].names)

    def _also_call(self, index: int, names: Sequence[str]) -> None:
        taken = {*map(self.key, self[index].names)}
        if free := {
            key: name for name in names if (key := self.key(name)) not in taken and key not in self._by_key
        }:
            self._put(index, replace(self[index], other_names=(*self[index].other_names, *free.values())))

    def _put(self, index: int, item: Item) -> None:
        self._items[index] = item
        for key in map(self.key, item.names):
            self._by_key.setdefault(key, index)
            if (contested := self._untouched(key)) != NONE:
                self._contested.add(contested)

    def _retire(self, index: int, successor: int) -> None:
        self._forget_names(index)
        self._gone[index] = successor

    def _forget_names(self, index: int) -> None:
        for key in map(self.key, self[index].names):
            if self._by_key.get(key) == index:
                del self._by_key[key]

    def _untouched(self, key: str) -> int:
        """The pack's item with a name of this key, unless that item has been edited, merged or removed."""
        index = self.starter.by_key.get(key, NONE)
        return NONE if index in self._items or index in self._gone else index

    def _first_index(self, ref: str) -> int:
        return self._by_ref[ref] if ref in self._by_ref else self.starter.at(ref)


def _qualified(item: Item) -> str:
    """A name for the pack's item whose own has gone to a taught one: "Jinx (from League of Legends)"."""
    name = f"{item.name} ({item.about})"
    return name if item.about and len(name) <= MAX_NAME else f"{item.name} (the usual one)"
