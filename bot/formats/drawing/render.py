"""The one renderer, for the game's tree and for ID3's."""

import re

from bot.formats.drawing.diagram import Diagram
from bot.formats.drawing.dot import write_dot
from bot.formats.drawing.outline import write_outline
from bot.formats.drawing.picture import write_picture
from bot.refusal import Refusal

FORMATS = ("outline", "dot", "svg", "png")

# Controls, line breaks, what XML forbids, and the marks that would turn the text around them.
UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")


def draw(diagram: Diagram, format: str, depth: int | None = None) -> bytes:
    """With no depth, outline and dot are whole, and svg and png go as deep as stays legible.

    Graphviz holds the GIL, so a server should make svg and png in a child process.
    """
    if format not in FORMATS:
        raise Refusal(f"A tree can be drawn as {', '.join(FORMATS)}, but not as {format}.")
    if depth is not None and depth < 0:
        raise Refusal("The depth cannot be negative.")
    diagram = diagram.reworded(_showable)
    if format in ("svg", "png"):
        return write_picture(diagram, format, depth)
    if depth is not None:
        diagram = diagram.cut(depth)
    return (write_outline(diagram) if format == "outline" else write_dot(diagram)).encode()


def _showable(text: str) -> str:
    return UNSHOWABLE.sub(" ", text)
