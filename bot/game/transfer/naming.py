"""The edits that give a catalogue a file's items and names, and the repairs that its owner made."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import count
from typing import Literal, NamedTuple

import numpy as np

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Ints
from bot.game.knowledge.changes import Edit, Subject
from bot.game.knowledge.refs import starter_ref
from bot.game.transfer.matching import UNKNOWN
from bot.game.transfer.snapshot import FileItem
from bot.game.tree.tree import NONE
from bot.text.validate import MAX_NAME


class Screened(NamedTuple):
    edits: list[Edit]
    # By the index of the item that they are for.
    held: dict[int, list[Edit]]
    # Of the items that `edits` add.
    new_names: list[str]


class Naming:
    """Each edit is applied to the catalogue as it is made, so that the next can build on it."""

    def __init__(self, catalogue: Catalogue, subject: Subject) -> None:
        self.catalogue = catalogue
        self.subject = subject
        self.first_new = len(catalogue)
        # Each edit, after the index of the item that it is for.
        self._edits: list[tuple[int, Edit]] = []
        # How many items were renamed, merged and removed, and how many other names were added.
        self.counts = Counter[str]()
        # The pack's items that the file may still move a name from.
        self._pending: set[int] = set()

    def remove(self, removed: Collection[str], typed: Collection[str], used: Collection[int]) -> None:
        """The file's owner's removals apply only where this owner has made nothing of the item."""
        for starter in removed:
            index = self._in_pack(starter)
            if index != NONE and (starter in typed or (self._is_untouched(index) and index not in used)):
                self._edit(index, "remove", index)
                self.counts["removed"] += 1

    def bring(self, items: Sequence[FileItem], found: Ints, typed: Collection[str], *, whole: bool) -> Ints:
        """The index of each item, once the UNKNOWN ones are added.

        Names that were `typed` into the file always apply. The file's other names and repairs apply if it
        is taken `whole`, but never over a repair that was made here.
        """
        indices: list[int] = found.tolist()
        fresh = {index for index in indices if self._is_untouched(index)} if whole else set()
        self._pending = {index for item, index in zip(items, indices, strict=True) if item.starter_names}
        self._pending |= {self._in_pack(starter) for item in items for starter in item.merged}
        self._pending = {index for index in self._pending if whole and self._is_untouched(index)}
        # The name that an item is to take when all the others have given theirs up.
        wanted: dict[int, str] = {}
        for at, (item, index) in enumerate(zip(items, indices, strict=True)):
            is_renamed = index in fresh and item.starter and item.starter_names[:1] not in ((), (item.name,))
            is_retyped = item.name in typed and (item.starter or item.ref_digest)
            if index == UNKNOWN:
                index = indices[at] = self._add(self._for_now(item.name, NONE))
                fresh.add(index)
                wanted[index] = item.name
            elif index != NONE and (is_renamed or is_retyped) and self._may_take(item.name, index):
                self.counts["renamed"] += self.catalogue[index].name != item.name
                self._rename(index, self._for_now(item.name, index))
                wanted[index] = item.name
            if whole and index != NONE and item.starter_names:
                self._merge_into(index, item, drop_names=index in fresh)
        for index, name in wanted.items():
            if self.catalogue[index].name != name and self._holder(name) in (NONE, index):
                self._rename(index, name)
        # Only now, so that no item's other name takes another's own.
        for item, index in zip(items, indices, strict=True):
            if index != NONE and item.other_names:
                self._also_call(index, item, typed, whole=whole)
        return np.array([*map(self.catalogue.successor, indices)], np.int32)

    def screened(self, must_wait: Callable[[str], bool]) -> Screened:
        """If any name of an item must wait for a moderator, so do all of that item's edits."""
        named = ((index, edit.names) for index, edit in self._edits if edit.action != "merge")
        held: dict[int, list[Edit]] = {index: [] for index, names in named if any(map(must_wait, names))}
        clean: list[Edit] = []
        for index, edit in self._edits:
            held.get(index, clean).append(edit)
        new = range(self.first_new, len(self.catalogue))
        return Screened(clean, held, [self.catalogue[index].name for index in new if index not in held])

    def _merge_into(self, index: int, item: FileItem, *, drop_names: bool) -> None:
        for source in map(self._in_pack, item.merged):
            if source != index and self._is_untouched(source):
                self._edit(index, "merge", source, self.catalogue.ref(index))
                self.counts["merged"] += 1
        name, others = self.catalogue[index].name, self.catalogue[index].other_names
        for other in others if drop_names else ():
            if other in item.starter_names and other not in item.other_names:
                # An item loses an other name by taking it as its name, and then leaving it.
                self._rename(index, other)
                self._rename(index, name)

    def _also_call(self, index: int, item: FileItem, typed: Collection[str], *, whole: bool) -> None:
        """The names that the file's pack gave are left to this pack, which may have thought better."""
        given = item.starter_names or (item.names if item.starter else ())
        given = given if self.catalogue.inherited else ()
        names = [name for name in item.other_names if name in typed or (whole and name not in given)]
        if free := [name for name in names if self.catalogue.find(name) == NONE]:
            self._edit(index, "add", index, self.catalogue[index].name, *free)
            self.counts["other name"] += len(free)

    def _for_now(self, name: str, index: int) -> str:
        """The name or, while another item that the file repairs still has it, a numbered one."""
        holder = self.catalogue.find(name)
        if holder == index or not (holder in self._pending or (holder >= self.first_new and self._pending)):
            return name
        numbered = (f"{name[: MAX_NAME - 9]} ({number})" for number in count(2))
        return next(each for each in numbered if self.catalogue.find(each) == NONE)

    def _may_take(self, name: str, index: int) -> bool:
        holder = self._holder(name)
        return holder in (NONE, index) or holder in self._pending or holder >= self.first_new

    def _holder(self, name: str) -> int:
        """A starter item that the file's pack lacked holds no name against the file's items."""
        holder = self.catalogue.find(name)
        return NONE if self._is_untouched(holder) and holder not in self._pending else holder

    def _is_untouched(self, index: int) -> bool:
        catalogue = self.catalogue
        is_live = 0 <= index < catalogue.inherited and catalogue.successor(index) == index
        return is_live and not catalogue.is_edited(index)

    def _in_pack(self, starter: str) -> int:
        index = self.catalogue.starter.at(starter_ref(starter))
        return index if self.catalogue.successor(index) == index else NONE

    def _add(self, name: str) -> int:
        edit = Edit(self.subject, "add", self.catalogue.new_ref(name), [name])
        self.catalogue.apply(edit)
        self._edits.append((index := self.catalogue.at(edit.ref), edit))
        return index

    def _rename(self, index: int, name: str) -> None:
        if self.catalogue[index].name != name:
            self._edit(index, "rename", index, name)

    def _edit(
        self, owner: int, action: Literal["add", "rename", "merge", "remove"], index: int, *names: str
    ) -> None:
        edit = Edit(self.subject, action, self.catalogue.ref(index), names)
        self._edits.append((owner, edit))
        self.catalogue.apply(edit)
