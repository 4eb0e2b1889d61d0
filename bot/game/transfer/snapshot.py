"""Knowledge in transit: what a file is read into or written from."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.knowledge.cells import Cells, Floats
from bot.game.tree.tree import QuestionTree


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


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Cells, popularity and the tree refer to things and questions by their index in these lists."""

    things: Sequence[Item]
    questions: Sequence[Item]
    cells: Cells
    # Per thing, above 0: about how many times it has been picked.
    popularity: Floats
    tree: QuestionTree | None = None
    # What a server has taken out of the starter pack, named as in Item.starter.
    removed_things: Sequence[str] = ()
    removed_questions: Sequence[str] = ()
