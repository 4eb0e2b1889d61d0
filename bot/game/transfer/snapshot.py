"""Knowledge in transit: what a file is read into or written from."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from bot.game.knowledge.cells import Bools, Cells, Floats
from bot.game.tree.tree import QuestionTree

# Answers that a thing must all give, each the tag of a starter question and whether it is a yes.
TaggedClause = tuple[tuple[str, bool], ...]


@dataclass(frozen=True, slots=True)
class Item:
    """A thing or a question."""

    name: str
    other_names: tuple[str, ...] = ()
    # What it is in the starter pack, if it is from there: a thing's name there, or a question's tag.
    starter: str | None = None
    # For a starter thing whose name is not enough: "the swordsman from One Piece".
    about: str = ""
    emoji: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.other_names


@dataclass(frozen=True, slots=True)
class FileItem(Item):
    """An item with what its owner has made of it. A table gives "" as an unchanged question's tag."""

    # The names that the pack gave to it and to those merged into it, unless they are just its names.
    starter_names: tuple[str, ...] = ()
    # The starter items that were merged into it, named as in `starter`.
    merged: tuple[str, ...] = ()
    # For a question: the clauses that lessons have added to its scope.
    scope: tuple[TaggedClause, ...] = ()
    # The digest of its ref, by which its own log finds it under any later name. 0 if it is not known.
    ref_digest: int = 0
    # Whether a player's report of it was waiting for a moderator.
    reported: bool = False

    @property
    def is_own(self) -> bool:
        """Whether the owner taught it, or changed what the pack calls it."""
        return self.starter is None or bool(self.starter_names or self.merged)


@dataclass(frozen=True, eq=False)
class OwnPart:
    """What an export's owner added to the starter pack."""

    cells: Cells
    # Per cell: whether it replaces the pack's answer, as a moderator's correction does.
    corrected: Bools
    # Per thing.
    picks: Floats


@dataclass(frozen=True, eq=False)
class FileEdits:
    """What somebody has changed in an export since it was made."""

    # Per cell of the snapshot, and per thing.
    cells: Bools
    picks: Bools
    # Names and wordings that the export did not have, and starter items that it did not list as removed.
    names: frozenset[str] = frozenset()
    removals: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Cells, popularity and the tree refer to things and questions by their index in these lists."""

    things: Sequence[FileItem]
    questions: Sequence[FileItem]
    cells: Cells
    # Per thing, above 0: about how many times it has been picked.
    popularity: Floats
    tree: QuestionTree | None = None
    # What a server has taken out of the starter pack, named as in Item.starter.
    removed_things: Sequence[str] = ()
    removed_questions: Sequence[str] = ()
    # The rest is for an export. Any other file has no own part.
    own: OwnPart | None = None
    # Whether the cells include the pack's.
    with_starter: bool = False
    # The point in its owner's log at which it was taken: see storage/transfer/moments.py.
    moment: str = ""
    edits: FileEdits | None = None


def digest(text: str) -> int:
    """32 bits that stand for a name or a ref."""
    return int.from_bytes(blake2b(text.encode(), digest_size=4).digest())
