"""A tree of either kind, reduced to what is shown of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Box:
    """One node. Boxes come in pre-order, so each belongs to the last one before it that is a level up."""

    depth: int
    # The answer or value that leads here. At a root it is empty, or a caption if there are several trees.
    branch: str
    text: str
    # Small print, such as the number of examples.
    note: str = ""
    # Leaves of one group (a class) share a colour. None for a node that asks something.
    group: int | None = None
    # For a box with nothing below it: how many leaves or things it stands for.
    count: int = 1
    # What was below it has been cut.
    folded: bool = False
    # It is on the path that the picture is about.
    marked: bool = False


@dataclass(frozen=True)
class Diagram:
    title: str
    boxes: list[Box]
    # What is counted where the tree is cut: one, and several.
    unit: tuple[str, str] = ("leaf", "leaves")
    # Small print under the title.
    remarks: tuple[str, ...] = ()
    # The depth of the tree, if the boxes do not go all the way down.
    whole_depth: int = 0

    @property
    def depth(self) -> int:
        return max((box.depth for box in self.boxes), default=0)

    @property
    def is_path(self) -> bool:
        return bool(self.boxes) and self.boxes[0].marked

    def parents(self) -> list[int | None]:
        parents: list[int | None] = []
        path: list[int] = []
        for at, box in enumerate(self.boxes):
            del path[box.depth :]
            parents.append(path[-1] if path else None)
            path.append(at)
        return parents

    def small_print(self, box: Box) -> list[str]:
        cut_off = f"{box.count:,} more {self.unit[box.count != 1]}" if box.folded else ""
        return [line for line in (box.note, cut_off) if line]

    def remarking(self, remark: str) -> "Diagram":
        return replace(self, remarks=(*self.remarks, remark))

    def reworded(self, to: Callable[[str], str]) -> "Diagram":
        boxes = [replace(b, branch=to(b.branch), text=to(b.text), note=to(b.note)) for b in self.boxes]
        return replace(self, title=to(self.title), boxes=boxes)

    def cut(self, depth: int, fan: int | None = None) -> "Diagram":
        """Down to `depth`, with at most `fan` branches a node. Each cut counts what it hides."""
        kept: list[Box] = []
        # For each level on the path to the current box: how many branches have been seen there.
        branches: list[int] = []
        # The count of each box that hides others, and the level below which boxes are now being hidden.
        counts: dict[int, int] = {}
        floor = None
        for at, box in enumerate(self.boxes):
            is_leaf = at + 1 == len(self.boxes) or self.boxes[at + 1].depth <= box.depth
            if floor is None or box.depth <= floor:
                del branches[box.depth + 1 :]
                branches += [0] * (box.depth + 1 - len(branches))
                branches[-1] += 1
                surplus = 0 if fan is None else branches[-1] - fan
                if surplus > 0:
                    rest = Box(box.depth, "…", f"{surplus:,} other branch{'es' * (surplus > 1)}")
                    kept[len(kept) - (surplus > 1) :] = [rest]
                else:
                    kept.append(box)
                floor = box.depth if surplus > 0 or (box.depth >= depth and not is_leaf) else None
            if floor is not None and is_leaf:
                counts[len(kept) - 1] = counts.get(len(kept) - 1, 0) + box.count
        for at, count in counts.items():
            kept[at] = replace(kept[at], count=count, folded=True)
        return replace(self, boxes=kept)
