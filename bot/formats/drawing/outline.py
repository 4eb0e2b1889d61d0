"""A tree as indented text."""

from bot.formats.drawing.diagram import Diagram

# Deeper lines give their level as a number, or the text would grow with the square of the depth.
MAX_INDENT = 32


def write_outline(diagram: Diagram) -> str:
    parents = diagram.parents()
    last_child = {parent: at for at, parent in enumerate(parents)}
    lines = [line for line in (diagram.title, *diagram.remarks) if line]
    rails: list[str] = []
    for at, box in enumerate(diagram.boxes):
        text = f"{box.branch}: {box.text}" if box.branch else box.text
        if small_print := diagram.small_print(box):
            text += f" ({'; '.join(small_print)})"
        if box.depth:
            is_last = last_child[parents[at]] == at
            del rails[box.depth - 1 :]
            level = f"[level {box.depth}] " if box.depth > MAX_INDENT else ""
            text = f"{''.join(rails[:MAX_INDENT])}{'└─' if is_last else '├─'} {level}{text}"
            rails.append("   " if is_last else "│  ")
        lines.append(text)
    return "\n".join(lines) + "\n"
