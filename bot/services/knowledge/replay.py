"""From the stored log to knowledge in memory. This blocks, so it runs in a thread or a child process."""

import io
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from bot.formats.knowledge.log_codec import read_change, read_tree, write_tree
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import Pack
from bot.game.tree.grow import grow
from bot.game.tree.remap import attach_tree, by_ref
from bot.services.knowledge.starter import NO_PACK, the_pack
from storage import entries


class Source(NamedTuple):
    """All that a worker needs to load an owner's knowledge for itself."""

    database: Path
    owner: str
    starter: bool


class MustGrow(Exception):
    """The stored tree does not fit what is known."""


@dataclass
class Loaded:
    source: Source
    knowledge: Knowledge
    # The last entry that the tree was grown from, the last that is known, and how many lie between.
    through: int
    newest: int
    changes: int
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


def replay(source: Source) -> tuple[Knowledge, entries.Log]:
    """Knowledge without its tree, and the log that it is the sum of."""
    log = entries.read_log(source.database, source.owner)
    changes = [(entry.player, read_change(entry.change, entry.votes)) for entry in log.entries]
    return Knowledge(pack_of(source), changes), log


def load(source: Source, growing: Literal["never", "if needed", "always"] = "if needed") -> Loaded:
    knowledge, log = replay(source)
    newest = log.entries[-1].id if log.entries else 0
    later = [read_change(entry.change, entry.votes).split for entry in log.entries if entry.id > log.through]
    stored = read_tree(log.nodes) if log.nodes else None
    if growing != "always" and attach_tree(knowledge, stored, filter(None, later)):
        return Loaded(source, knowledge, log.through, newest, len(later))
    if growing == "never":
        raise MustGrow
    knowledge.tree = grow(knowledge.model)
    return Loaded(source, knowledge, newest, newest, 0, write_tree(by_ref(knowledge)))


def _parts(pack: Pack) -> dict[str, object]:
    return {
        "pack": pack,
        "rows": pack.rows,
        "scopes": pack.scopes,
        "things": pack.things,
        "questions": pack.questions,
    }


def _unpickled(source: Source, data: bytes) -> Loaded:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: Any) -> object:
            return _parts(pack_of(source))[name]

    return Loaded(**Unpickler(io.BytesIO(data)).load())
