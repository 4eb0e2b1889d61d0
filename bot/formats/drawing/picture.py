"""SVG and PNG: how much of a tree to show, which way round, and how large."""

import math
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from bot.formats.drawing.diagram import Diagram
from bot.formats.drawing.dot import write_dot
from bot.formats.drawing.fonts import fonts_configured, spelt_out
from bot.text.wording import shortened

# Boxes, levels, and branches of one node. No more than the first could be legible; more than the second takes
# Graphviz many seconds, and makes a picture too big to open.
MOST_BY_DEFAULT, MOST_WITH_A_DEPTH = (90, 20, 20), (490, 100, 200)
# Width and height, in points, at which 14-point text can still be read when the picture fills a phone.
PAGE = (1050, 1250)
# Up to this share of the page, a tree is drawn top down even if sideways would be smaller.
UPRIGHT_PAGES = 0.8
# The radius of a bend in a line, and how far before the answers a line forks, in points.
BEND = 8
# Longer text is shortened, so that one box cannot crowd out the tree.
MAX_TEXT = 200
# Two pixels a point is sharp on a phone. Very large pictures get fewer, to stay within what viewers open.
SHARP, MAX_PIXELS, MAX_SIDE = 2.0, 24_000_000, 16_000


@dataclass(frozen=True)
class Layout:
    graph: Any
    sideways: bool
    width: float
    height: float

    @property
    def pages(self) -> float:
        """How many times too large it is to be read at a glance."""
        return max(self.width / PAGE[0], self.height / PAGE[1])


def write_picture(diagram: Diagram, format: str, depth: int | None) -> bytes:
    most_boxes, most_levels, most_branches = MOST_BY_DEFAULT if depth is None else MOST_WITH_A_DEPTH
    full = diagram.whole_depth or diagram.depth
    wanted = full if depth is None else min(depth, full)
    diagram = diagram.cut(min(wanted, most_levels), most_branches)
    deepest = _deepest(diagram, most_boxes)
    diagram = diagram.cut(deepest).reworded(lambda text: shortened(text, MAX_TEXT))

    def shown(levels: int) -> Diagram:
        part = diagram.cut(levels)
        if levels < full:
            why = " More would not fit in a picture." if depth is not None and levels < wanted else ""
            part = part.remarking(f"Cut at depth {levels} of {full:,}.{why}")
        # An SVG is drawn with the fonts of whoever opens it.
        return spelt_out(part) if format == "png" else part

    with fonts_configured():
        if depth is None and deepest > 1:
            tried = range(2, deepest + 1)
            deepest = 1 + bisect_left(tried, True, key=lambda levels: _best(diagram.cut(levels)).pages > 1)
        layout = _best(shown(deepest))
        _square_forks(layout)
        if format == "png":
            area, side = layout.width * layout.height, max(layout.width, layout.height)
            layout.graph.graph_attr["dpi"] = 72 * min(SHARP, math.sqrt(MAX_PIXELS / area), MAX_SIDE / side)
        return bytes(layout.graph.draw(format=format))


def _deepest(diagram: Diagram, boxes: int) -> int:
    """The deepest cut that leaves no more than this many boxes."""
    per_level = Counter(box.depth for box in diagram.boxes)
    totals = accumulate(per_level[level] for level in range(diagram.depth + 1))
    return sum(total <= boxes for total in totals) - 1


def _best(diagram: Diagram) -> Layout:
    """Top down as in the textbook, unless sideways is clearly easier to read."""
    if diagram.is_path or len(diagram.boxes) > MOST_BY_DEFAULT[0]:
        return _laid_out(diagram, sideways=not diagram.is_path)
    sideways, upright = _laid_out(diagram, sideways=True), _laid_out(diagram, sideways=False)
    return upright if upright.pages <= max(sideways.pages, UPRIGHT_PAGES) else sideways


def _laid_out(diagram: Diagram, sideways: bool) -> Layout:
    import pygraphviz

    graph = pygraphviz.AGraph(string=write_dot(diagram, sideways, on_line=True))
    graph.layout("dot")
    _, _, width, height = map(float, graph.graph_attr["bb"].split(","))
    return Layout(graph, sideways, max(width, 1), max(height, 1))


def _square_forks(layout: Layout) -> None:
    """Redraw the lines from each question to its answers as one bracket. Graphviz's own curves tangle."""

    def position(node: Any) -> tuple[float, float, float]:
        """Its centre, along the tree and across it, and half its length."""
        x, y = map(float, node.attr["pos"].split(","))
        half = 36 * float(node.attr["width" if layout.sideways else "height"])
        return (x, y, half) if layout.sideways else (-y, x, half)

    for node in layout.graph.nodes():
        forks = [(edge, position(edge[1])) for edge in layout.graph.out_edges(node) if edge.attr["arrowhead"]]
        along, start, half = position(node)
        fork = min((centre - reach - BEND for _, (centre, _, reach) in forks), default=0)
        for edge, (centre, end, reach) in forks:
            turn = max(-BEND, min(BEND, (end - start) / 2))
            first, last = (along + half, start), (centre - reach, end)
            a, b = (fork - BEND, start), (fork, start + turn)
            c, d = (fork, end - turn), (fork + BEND, end)
            out, into = (fork, start), (fork, end)
            # Five Bézier pieces: straight, bend, straight, bend, straight.
            points = [first, first, a, a, out, out, b, b, c, c, into, into, d, d, last, last]
            edge.attr["pos"] = " ".join(
                f"{u:.1f},{v:.1f}" if layout.sideways else f"{v:.1f},{-u:.1f}" for u, v in points
            )
