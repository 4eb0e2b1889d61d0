"""The one renderer, for the game's tree and for ID3's."""

from bot.formats.drawing.diagram import Diagram
from bot.formats.drawing.dot import write_dot
from bot.formats.drawing.outline import write_outline
from bot.formats.drawing.picture import write_picture
from bot.refusal import Refusal
from bot.text.clean import plain

FORMATS = ("outline", "dot", "svg", "png")


def draw(diagram: Diagram, format: str, depth: int | None = None) -> bytes:
    """With no depth, outline and dot are whole, and svg and png go as deep as stays legible.

    Graphviz holds the GIL, so a server should make svg and png in a child process.
    """
    if format not in FORMATS:
        raise Refusal(f"A tree can be drawn as {', '.join(FORMATS)}, but not as {format}.")
    if depth is not None and depth < 0:
        raise Refusal("The depth cannot be negative.")
    diagram = diagram.reworded(plain)
    if format in ("svg", "png"):
        return write_picture(diagram, format, depth)
    if depth is not None:
        diagram = diagram.cut(depth)
    return (write_outline(diagram) if format == "outline" else write_dot(diagram)).encode()
