"""Every file of the game's knowledge, in and out. docs/formats.md describes them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from bot.formats.drawing import render
from bot.formats.files.decode import quoted, read_text
from bot.formats.files.zip import unpacked
from bot.formats.knowledge.answer_table import read_table, write_table
from bot.formats.knowledge.json_in import parse_json, read_json
from bot.formats.knowledge.json_out import write_json
from bot.formats.knowledge.limits import MAX_BYTES, MAX_TEXT_BYTES, check_counts, check_size
from bot.formats.knowledge.qa import MARKER, read_qa, write_qa
from bot.formats.knowledge.tree_diagram import diagram_of
from bot.game.transfer.snapshot import Snapshot
from bot.refusal import Refusal

FORMATS = ("json", "outline", "csv", "qa", "dot", "svg", "png")

# The format is told from this much of the start, which leaves room for a title and remarks.
OPENING_LINES, OPENING_LENGTH = 30, 1 << 20
JSON_START = re.compile(r'\s*(\{\s*("|\}|//|/\*|\'|$)|\[\s*([\[\]{"]|$))')
JSON_VERSION = re.compile(r'"format"\s*:')
TABLE_HEADER = re.compile(r'(^|[,;\t|] *)"?things?"? *([,;\t|]|$)|^"?sep=', re.IGNORECASE)


@dataclass(frozen=True)
class Imported:
    snapshot: Snapshot
    # "json", "csv" or "qa".
    format: str
    # Short sentences on whatever was shortened or left out.
    notes: list[str] = field(default_factory=list)


def read_knowledge(data: bytes) -> Imported:
    """JSON, a table or a Q:/A: tree, told apart by content, zipped or not."""
    check_size(len(data), MAX_BYTES, "A file")
    data = unpacked(data)
    text = read_text(data)
    format = _format_of(text)
    if format == "json":
        parsed = parse_json(text)
        # One emoji makes the text four times the size of the file.
        del text, data
        snapshot, notes = read_json(parsed)
    else:
        check_size(len(data), MAX_TEXT_BYTES, "A table or a Q:/A: tree")
        snapshot, notes = read_table(text) if format == "csv" else read_qa(text)
    return Imported(snapshot, format, notes)


def _format_of(text: str) -> str:
    opening = text[:OPENING_LENGTH]
    if JSON_START.match(opening):
        return "json"
    lines = [line.strip() for line in opening.splitlines() if line.strip()][:OPENING_LINES]
    for line, following in pairwise([*lines, ""]):
        # "Q:Is it a person, thing, or place?" is no header, and "Q: Alive?,thing" is no question.
        if TABLE_HEADER.search(line) and not (MARKER.match(line) and MARKER.match(following)):
            return "csv"
        if MARKER.match(line):
            return "qa"
        if JSON_VERSION.search(line):
            return "json"
    raise Refusal(
        'This file is not a JSON export, a table with a column headed "thing", or a tree of Q: and A: lines. '
        f"It starts with {quoted(lines[0] if lines else '')}."
    )


def write_knowledge(
    snapshot: Snapshot, format: str, *, title: str, depth: int | None = None, thing: int | None = None
) -> bytes:
    """`depth` and `thing` (only the branch that leads to it) shape drawings. The other formats are whole."""
    if format not in FORMATS:
        raise Refusal(f"There is no format {format}. The formats are {', '.join(FORMATS)}.")
    if format in ("json", "csv"):
        check_counts(len(snapshot.things), len(snapshot.questions), len(snapshot.cells))
        return write_json(snapshot) if format == "json" else write_table(snapshot)
    if snapshot.tree is None:
        raise ValueError(f"{format} needs a snapshot with a tree")
    if format == "qa":
        check_counts(len(snapshot.things))
        return write_qa(snapshot, snapshot.tree)
    diagram = diagram_of(snapshot, snapshot.tree, title, thing)
    # A branch is drawn to its end, or it would not show the thing.
    return render.draw(diagram, format, diagram.depth if depth is None and thing is not None else depth)
