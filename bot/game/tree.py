"""The tree that is played and exported."""

from dataclasses import dataclass

from bot.game.cells import Ints

NONE = -1


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes in flat arrays, with the root at 0. A tree of no things is one leaf."""

    # Per node; all three are NONE at a leaf.
    question: Ints
    yes: Ints
    no: Ints
    # Per thing: its one leaf, which it may share, or NONE for a thing that was removed.
    leaf: Ints
