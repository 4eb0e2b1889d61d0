"""A tree of either kind, reduced to what is shown of it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Box:
    """One node. Boxes come in pre-order, so each belongs to the last one before it that is a level up."""

    depth: int
    # The answer or value that leads here; empty at the root.
    branch: str
    text: str
    # Small print, such as the number of examples.
    note: str = ""
    # Leaves of one group (a class) share a colour. None for a node that asks something.
    group: int | None = None


@dataclass(frozen=True)
class Diagram:
    title: str
    boxes: list[Box]
