"""A tree in Graphviz's language, which also sets the look of the pictures."""

import html
import math
import textwrap

from bot.formats.drawing.diagram import Box, Diagram
from bot.text.wording import display_width
from bot.text.yes_no import NO, YES

# The others are for viewers that lack the first, which is the widest, so that text stays in its box.
FONTS = "DejaVu Sans,Verdana,sans-serif"
INK, PALE_INK, LINE, MARK = "#1f2933", "#52606d", "#9aa5b1", "#2563eb"
# Fill and border.
ASKING = ("#e8f0fe", "#8fb0e8")
FOLDED = ("#f5f7fa", LINE)
GROUPS = [
    ("#d9f2df", "#5fb376"),
    ("#ffe3c7", "#e8964a"),
    ("#eadcf8", "#a57fd4"),
    ("#fff4bd", "#cfb132"),
    ("#fddbe5", "#df7d9b"),
    ("#cdf0f0", "#48b0b0"),
    ("#eadfd3", "#ad8b68"),
    ("#e6f2bf", "#98b33a"),
    ("#ffd4cf", "#df7064"),
    ("#dcdff0", "#838bbd"),
]
BRANCH_INKS = dict.fromkeys(YES, "#1b7a3d") | dict.fromkeys(NO, "#b4372b")

# Letters a line. Narrower boxes let more levels fit side by side, and take more lines.
BOX_WIDTH, NOTE_WIDTH, BRANCH_WIDTH, TITLE_WIDTH = 16, 26, 14, 48


def write_dot(diagram: Diagram, sideways: bool = True, on_line: bool = False) -> str:
    """`on_line` makes each answer a node of its own: a label beside a fan of lines could belong to either."""
    heading = _lines(diagram.title, TITLE_WIDTH, 19, INK)
    for remark in diagram.remarks:
        heading += _lines(remark, TITLE_WIDTH * 3 // 2, 12, PALE_INK)
    # A blank line keeps the heading clear of the root.
    heading += ['<font point-size="8"> </font>'] if heading else []
    spacing = "rankdir=LR, nodesep=0.14, ranksep=0.24" if sideways else "nodesep=0.22, ranksep=0.24"
    lines = [
        "digraph tree {",
        f'  graph [{spacing}, ordering=out, pad=0.25, bgcolor=white, fontname="{FONTS}", labelloc=t,',
        f"    label={_label(heading, padding=1)}];",
        f'  node [shape=box, style="rounded,filled", margin="0.11,0.06", height=0.4, fontname="{FONTS}"];',
        f'  edge [penwidth=1.3, arrowsize=0.6, fontname="{FONTS}"];',
    ]
    for at, (box, parent) in enumerate(zip(diagram.boxes, diagram.parents(), strict=True)):
        lines.append(f"  n{at} [{_node(diagram, box)}];")
        if parent is not None:
            lines += _edge(box, parent, at, on_line)
    return "\n".join([*lines, "}\n"])


def _node(diagram: Diagram, box: Box) -> str:
    fill, border = FOLDED if box.folded else ASKING if box.group is None else GROUPS[box.group % len(GROUPS)]
    # A single path is tall and thin, so its boxes can be wide.
    text = _lines(box.text, BOX_WIDTH * 2 if diagram.is_path else BOX_WIDTH, 14, INK)
    if not box.depth:
        text[:0] = _lines(box.branch, BRANCH_WIDTH, 16, MARK)
    for line in diagram.small_print(box):
        text += _lines(line, NOTE_WIDTH, 11, PALE_INK)
    look = f'label={_label(text)}, fillcolor="{fill}", color="{border}"'
    if box.folded:
        return f'{look}, style="rounded,filled,dashed"'
    # Graphviz keeps the nodes of one group in a straight line.
    return f"{look}, penwidth=2, group=path" if box.marked else look


def _edge(box: Box, parent: int, at: int, on_line: bool) -> list[str]:
    ink = BRANCH_INKS.get(box.branch.lower(), INK)
    label = _label(_lines(box.branch, BRANCH_WIDTH, 13, ink), padding=2)
    look = f'color="{MARK}", penwidth=2' if box.marked else f'color="{LINE}"'
    if not on_line:
        return [f"  n{parent} -> n{at} [label={label}, {look}];"]
    group = ", group=path" if box.marked else ""
    return [
        f'  b{at} [label={label}, shape=plain, style=""{group}];',
        f"  n{parent} -> b{at} [arrowhead=none, {look}];",
        f"  b{at} -> n{at} [weight=50, {look}];",
    ]


def _lines(text: str, width: int, size: int, ink: str) -> list[str]:
    # Long text gets a wider box rather than a tower of lines.
    columns = display_width(text)
    width = max(width, min(80, int(2.8 * math.sqrt(columns))))
    if text.isascii():
        width = max(width, min(2 * width, max(map(len, text.split()), default=0)))
    lines = [text.strip()] if columns <= width else textwrap.wrap(text, width * len(text) // columns)
    # Graphviz expands \N and the like even in HTML labels.
    escaped = (html.escape(line, quote=False).replace("\\", "\\\\") for line in lines if line)
    return [f'<font point-size="{size}" color="{ink}">{line}</font>' for line in escaped]


def _label(lines: list[str], padding: int = 0) -> str:
    # A row a line: Graphviz spaces lines of mixed sizes unevenly within one cell.
    rows = "".join(f"<tr><td>{line}</td></tr>" for line in lines)
    return f'<<table border="0" cellspacing="0" cellpadding="{padding}">{rows}</table>>' if rows else '""'
