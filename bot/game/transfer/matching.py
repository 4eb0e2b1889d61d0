"""Finding a file's things, or its questions, among those that are known."""

from collections.abc import Iterable, Sequence

import numpy as np

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Ints
from bot.game.knowledge.changes import Edit
from bot.game.knowledge.refs import starter_ref
from bot.game.transfer.snapshot import FileItem, digest
from bot.game.tree.tree import NONE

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
