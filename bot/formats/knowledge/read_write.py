"""Every file of the game's knowledge, in and out. docs/formats.md describes them."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.formats.drawing import render
from bot.formats.files.csv_table import read_grid
from bot.formats.files.decode import quoted, read_text
from bot.formats.files.table_file import read_table_file
from bot.formats.files.zip import is_office_file, unpacked
from bot.formats.knowledge.answer_table import read_table, write_table
from bot.formats.knowledge.json_in import read_json
from bot.formats.knowledge.json_out import write_json
from bot.formats.knowledge.json_values import parse_json
from bot.formats.knowledge.limits import MAX_BYTES, MAX_TEXT_BYTES, check_counts, check_size
from bot.formats.knowledge.qa import MARKER, read_qa, write_qa
from bot.formats.knowledge.taught_summary import taught_summary
from bot.formats.knowledge.tree_diagram import diagram_of
from bot.game.transfer.snapshot import Snapshot
from bot.refusal import Refusal

FORMATS = ("json", "outline", "csv", "qa", "dot", "svg", "png")

# The format is told from this much of the start, which leaves room for a title and remarks.
OPENING_LINES, OPENING_LENGTH = 30, 1 << 20
JSON_START = re.compile(r'\s*(\{\s*("|\}|//|/\*|\'|$)|\[\s*([\[\]{"]|$))')
JSON_VERSION = re.compile(r'"format"\s*:')
TABLE_HEADER = re.compile(r'(^|[,;\t|] *)"?things?"? *([,;\t|]|$)|^"?sep=', re.IGNORECASE)
ANSWER_CELL = re.compile(
    r'(^|[,;\t|] *)"?(y|yes|n|no|true|false|maybe|probably|[01](\.0)?)"? *([,;\t|]|$)', re.IGNORECASE
)


@dataclass(frozen=True)
class Imported:
    snapshot: Snapshot
    # "json", "csv" or "qa".
    format: str
    # Short sentences on whatever was shortened or left out.
    notes: list[str] = field(default_factory=list)
    # For a Q:/A: tree: a few things with the answers on their paths, which show if it was read backwards.
    sample_paths: list[str] = field(default_factory=list)


def read_knowledge(data: bytes, *, no_branch_first: bool = False) -> Imported:
    """JSON, a table or a Q:/A: tree, told apart by content, zipped or not.

    `no_branch_first` is for a tree in which each question is followed by its no branch.
    """
    check_size(len(data), MAX_BYTES, "A file")
    data = unpacked(data)
    text = "" if is_office_file(data) else read_text(data)
    format = "csv" if is_office_file(data) else _format_of(text)
    if no_branch_first and format != "qa":
        raise Refusal("Only a tree of Q: and A: lines has branches to swap.")
    if format == "json":
        parsed = parse_json(text)
        # One emoji makes the text four times the size of the file.
        del text, data
        snapshot, notes = read_json(parsed)
        return Imported(snapshot, format, notes)
    check_size(len(data), MAX_TEXT_BYTES, "A table or a Q:/A: tree")
    if format == "qa":
        snapshot, notes, paths = read_qa(text, no_branch_first=no_branch_first)
        return Imported(snapshot, format, notes, paths)
    snapshot, notes = read_table(read_grid(text) if text else read_table_file(data))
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
    if any(map(ANSWER_CELL.search, lines[1:])):
        return "csv"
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
    if thing is not None:
        # A branch is drawn to its end, or it would not show the thing.
        return render.draw(diagram, format, diagram.depth if depth is None else depth)
    taught = taught_summary(snapshot, snapshot.tree, is_brief=format != "outline")
    if format != "outline":
        return render.draw(replace(diagram, remarks=tuple(taught)), format, depth)
    below = "".join(f"{line}\n" for line in ["", *taught]) if taught else ""
    return render.draw(diagram, format, depth) + below.encode()
