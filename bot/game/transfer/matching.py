"""Finding a file's things, or its questions, among those that are known."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Ints
from bot.game.knowledge.changes import Edit
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.refs import starter_ref
from bot.game.transfer.snapshot import FileItem, Snapshot, digest
from bot.game.tree.tree import NONE
from bot.text.look_alikes import latin_key

# In place of an index, for an item that was never known here. One that was removed here has NONE.
UNKNOWN = -2


class Matcher:
    """An item that was renamed or merged here is still found by its old name."""

    def __init__(self, catalogue: Catalogue, renames: Iterable[Edit]) -> None:
        self._catalogue = catalogue
        # By the key of each name that this log has given to an item: that item's first index.
        self._given: dict[str, int] = {}
        for index in range(catalogue.inherited, len(catalogue)):
            # A taught ref starts with the name under which it was taught.
            for name in (catalogue.ref(index).partition("\t")[0], *catalogue[index].names):
                self._given[catalogue.key(name)] = index
        for rename in renames:
            if catalogue.knows(rename.ref):
                self._given[catalogue.key(rename.names[0])] = catalogue.at(rename.ref)

    def by_name(self, items: Sequence[FileItem]) -> Ints:
        return np.array([self._index(item) for item in items], np.int32)

    def by_ref(self, items: Sequence[FileItem]) -> Ints:
        """For an export of this very log."""
        catalogue = self._catalogue
        taught = {digest(catalogue.ref(at)): at for at in range(catalogue.inherited, len(catalogue))}
        indices = [
            catalogue.successor(taught[item.ref_digest]) if item.ref_digest in taught else self._index(item)
            for item in items
        ]
        return np.array(indices, np.int32)

    def apart_from_pack(self, item: FileItem, index: int) -> int:
        """For an item that its owner taught beside a pack, and that has the name of this pack's `index`.

        It stays a taught one, and the log's sum decides whether the two are the same: see namesakes.py.
        """
        given = self._given.get(self._catalogue.key(item.name))
        if given is not None:
            return self._catalogue.successor(given)
        return index if self._catalogue.is_edited(index) else UNKNOWN

    def _index(self, item: FileItem) -> int:
        catalogue = self._catalogue
        in_pack = catalogue.starter.at(starter_ref(item.starter)) if item.starter else NONE
        if (index := catalogue.successor(in_pack)) != NONE:
            return index
        if (index := catalogue.keyed(key := catalogue.key(item.name))) != NONE or in_pack != NONE:
            return index
        return catalogue.successor(self._given.get(key, catalogue.starter.by_key.get(key, UNKNOWN)))


def without_look_alikes(knowledge: Knowledge, file: Snapshot) -> Snapshot:
    """The file with each typed name spelt as the known one, or the plainest of its own, that looks the same.

    So "a dоg" with a Cyrillic о is the dog. What an export lists stays as it is, to be restored exactly.
    """
    if file.own and not file.edits:
        return file
    typed = file.edits.names if file.edits else {item.name for item in (*file.things, *file.questions)}
    things = _respelt(knowledge.things, file.things, typed)
    questions = _respelt(knowledge.questions, file.questions, typed)
    pairs = zip((*file.things, *file.questions), (*things, *questions), strict=True)
    respelt = {new.name for old, new in pairs if new is not old}
    edits = file.edits and replace(file.edits, names=file.edits.names | respelt)
    return replace(file, things=things, questions=questions, edits=edits)


def _respelt(catalogue: Catalogue, items: Sequence[FileItem], typed: Collection[str]) -> list[FileItem]:
    new = {
        at: item.name
        for at, item in enumerate(items)
        if item.name in typed and not (item.starter or item.ref_digest) and catalogue.find(item.name) == NONE
    }
    known = [name for index in catalogue for name in catalogue[index].names] if new else []
    spelling: dict[str, str] = {}
    respelt = list(items)
    if not all(map(str.isascii, (*known, *new.values()))):
        for name in (*sorted(known, key=_is_unusual), *sorted(new.values(), key=_is_unusual)):
            spelling.setdefault(latin_key(catalogue.key, name), name)
        for at, name in new.items():
            if (usual := spelling[latin_key(catalogue.key, name)]) != name:
                respelt[at] = replace(items[at], name=usual)
    return respelt


def _is_unusual(name: str) -> bool:
    return not name.isascii()
