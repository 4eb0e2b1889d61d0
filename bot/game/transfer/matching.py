"""Contribution a file's things, or its questions, among those that are known."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Ints
from bot.game.knowledge.changes import Edit, Subject
from bot.game.knowledge.refs import starter_ref, taught_ref
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import NONE


class Matching:
    """Making one edits the catalogue, to give an index to each item that was not removed from it."""

    def __init__(
        self,
        catalogue: Catalogue,
        subject: Subject,
        items: Sequence[Item],
        removed: Sequence[str],
        used: Ints,
    ) -> None:
        self.catalogue = catalogue
        self.subject = subject
        self.edits: list[Edit] = []
        self.first_new = len(catalogue)
        formerly = {at: found for at, item in enumerate(items) if (found := self._formerly(item)) is not None}
        self._repair_pack(items, removed, set(np.unique(used).tolist()))
        indices = [formerly[at] if at in formerly else self._index(item) for at, item in enumerate(items)]
        # Only now, so that no item's other name takes another's own.
        for index, item in zip(indices, items, strict=True):
            free = [name for name in item.other_names if catalogue.find(name) == NONE]
            if free and index != NONE:
                self._edit("add", catalogue.ref(index), catalogue[index].name, *free)
        self.indices = np.array(indices, np.int32)
        self.refs = [catalogue.ref(index) for index in range(len(catalogue))]
        self.left_out = [item.name for index, item in zip(indices, items, strict=True) if index == NONE]

    def _formerly(self, item: Item) -> int | None:
        """An import must not bring back a name that a moderator has changed or removed."""
        for ref in [starter_ref(item.starter)] if item.starter else [item.name, taught_ref(item.name, 1)]:
            if self.catalogue.knows(ref) and self.catalogue.find(item.name) == NONE:
                return self.catalogue.at(ref)
        return None

    def _repair_pack(self, items: Sequence[Item], removed: Sequence[str], used: set[int]) -> None:
        """The file's repairs to the pack apply only where this owner has made nothing of it yet."""
        catalogue = self.catalogue
        for ref in removed:
            if (index := self._in_pack(ref)) != NONE and index not in used and not catalogue.is_edited(index):
                self._edit("remove", starter_ref(ref))
        renamed = {
            index: item.name
            for item in items
            if (index := self._in_pack(item.starter)) != NONE and not catalogue.is_edited(index)
        }
        # Twice, as one may take the name that another gives up.
        for index, name in [*renamed.items()] * 2:
            if catalogue[index].name != name and catalogue.find(name) in (NONE, index):
                self._edit("rename", catalogue.ref(index), name)

    def _index(self, item: Item) -> int:
        for index in (self._in_pack(item.starter), self.catalogue.find(item.name)):
            if index != NONE:
                return index
        self._edit("add", self.catalogue.new_ref(item.name), item.name)
        return len(self.catalogue) - 1

    def _in_pack(self, ref: str | None) -> int:
        index = self.catalogue.at(starter_ref(ref)) if ref else NONE
        return index if index < self.catalogue.inherited else NONE

    def _edit(self, action: Literal["add", "rename", "remove"], ref: str, *names: str) -> None:
        self.edits.append(Edit(self.subject, action, ref, names))
        self.catalogue.apply(self.edits[-1])
