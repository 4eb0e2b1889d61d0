"""From the stored log to knowledge in memory. This blocks, so it runs in a thread or a child process."""

import io
import pickle
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bot.formats.knowledge.log_codec import SUM_VERSION, read_change, read_sum, read_tree, write_tree
from bot.game.knowledge.changes import Authored
from bot.game.knowledge.inventory import Inventory
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import Pack
from bot.game.tree.grow import grow
from bot.game.tree.remap import Mending, attach_tree, by_ref
from bot.services.knowledge.starter import NO_PACK, the_pack
from storage.log import sums
from storage.log.entries import Entry

Growing = Literal["never", "if crowded", "always"]


class Source(NamedTuple):
    """All that a worker needs to load an owner's knowledge for itself."""

    database: Path
    owner: str
    starter: bool


class Replayed(NamedTuple):
    """The entries that were read: all after the sum, and those in it that do more than vote."""

    entries: list[Entry]
    changes: list[Authored]
    # The last entry that is known, and the stamp of the sum.
    newest: int
    stamp: int
    # The last entry that the stored tree was grown from, and its nodes.
    through: int
    nodes: str | None


@dataclass
class Loaded:
    source: Source
    knowledge: Knowledge
    # The last entry that the tree was grown from, the last that is known, and how many lie between.
    through: int
    newest: int
    changes: int
    # Of the stored sum that it started from.
    stamp: int
    # A tree that was mended at all should be grown again.
    mending: Mending = "none"
    # The tree to store, if it has just been grown.
    grown: str | None = None

    def __reduce__(self) -> tuple[Callable[[Source, bytes], "Loaded"], tuple[Source, bytes]]:
        """A child process sends back no copy of the pack: every server shares the one in the bot."""
        pack = self.knowledge.pack
        shared = {id(part): name for name, part in _parts(pack).items()}

        class Pickler(pickle.Pickler):
            def persistent_id(self, value: object) -> str | None:
                return shared.get(id(value))

        stream = io.BytesIO()
        Pickler(stream, pickle.HIGHEST_PROTOCOL).dump(vars(self))
        return _unpickled, (self.source, stream.getvalue())


def pack_of(source: Source) -> Pack:
    return the_pack(source.database) if source.starter else NO_PACK


def authored(entries: Iterable[Entry]) -> list[Authored]:
    return [(entry.player, read_change(entry.change, entry.votes)) for entry in entries]


def replay(source: Source, through: int | None = None) -> tuple[Knowledge, Replayed]:
    """Knowledge without its tree. With `through`, it is that of the live entries up to that one."""
    pack = pack_of(source)
    with sums.reading(source.database, source.owner, SUM_VERSION) as reader:
        stored = reader.sum if through is None or through >= reader.sum.through else sums.StoredSum()
        totals, outline = read_sum(stored.head)
        earlier = reader.entries(outline.entries(pack))
        later = [
            *takewhile(lambda entry: through is None or entry.id <= through, reader.after(stored.through))
        ]
        summed, log = authored(earlier), authored(later)
        if stored.head:
            totals.rows = reader.everyones_rows()
            totals.rows |= reader.rows(totals.needed_by(log))
        newest = later[-1].id if later else stored.through
        replayed = Replayed(earlier + later, summed + log, newest, stored.stamp, *reader.tree())
    return Knowledge(pack, log, totals, summed), replayed


def inventory_without(source: Source, left_out: Collection[int]) -> Inventory:
    """The things and questions that there would be if these entries were undone."""
    pack = pack_of(source)
    with sums.reading(source.database, source.owner, SUM_VERSION) as reader:
        _, outline = read_sum(reader.sum.head)
        entries = [*reader.entries(outline.entries(pack)), *reader.after(reader.sum.through)]
    return Inventory(pack, authored(entry for entry in entries if entry.id not in left_out))


def load(source: Source, growing: Growing) -> Loaded:
    knowledge, log = replay(source)
    newest = log.newest
    if growing != "always":
        later = [
            change.split
            for entry, (_, change) in zip(log.entries, log.changes, strict=True)
            if entry.id > log.through
        ]
        mending = attach_tree(knowledge, read_tree(log.nodes) if log.nodes else None, filter(None, later))
        if mending != "crowded" or growing == "never":
            return Loaded(source, knowledge, log.through, newest, len(later), log.stamp, mending)
    knowledge.tree = grow(knowledge.model)
    return Loaded(source, knowledge, newest, newest, 0, log.stamp, grown=write_tree(by_ref(knowledge)))


def load_for_play(source: Source, growing: Growing) -> Loaded:
    """With its model fitted, so that no click waits for that."""
    loaded = load(source, growing)
    _ = loaded.knowledge.model
    return loaded


def _parts(pack: Pack) -> dict[str, object]:
    return {
        "pack": pack,
        "rows": pack.rows,
        "scopes": pack.scopes,
        "things": pack.things,
        "questions": pack.questions,
        "popularity": pack.popularity,
        "prior": pack.model.prior,
        **{f"tree's {name}": array for name, array in vars(pack.tree).items()},
    }


def _unpickled(source: Source, data: bytes) -> Loaded:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: Any) -> object:
            return _parts(pack_of(source))[name]

    return Loaded(**Unpickler(io.BytesIO(data)).load())
