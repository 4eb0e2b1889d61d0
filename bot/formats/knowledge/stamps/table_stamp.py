"""The last column of a CSV export.

Its heading holds the moment and a digest of each question, in the export's order. Each cell holds a digest of
its thing's name and a byte for each of those questions. So rows and columns may be moved or deleted.
"""

import re
import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bot.formats.knowledge.stamps.tokens import packed, unpacked
from bot.game.transfer.snapshot import FileItem, digest
from bot.refusal import Refusal
from bot.text.keys import question_key, thing_key
from bot.text.validate import MAX_NAME

HEADING = "Breadbox export "
# A cell's byte is 0 for a blank. Otherwise it is one of these, plus the answer from 0 (no) to 4 (yes).
STARTER, OWN, CORRECTED = 1, 6, 11

_MOST_HEADING_BYTES = 1 << 20
# An item's flags: whether it is the owner's own, and whether a report of it was waiting.
_IS_OWN, _IS_REPORTED = 1, 2
_QUESTION = np.dtype([("digest", "<u4"), ("flags", "u1")])
# Digests of the heading, the name and the ref, and the thing's flags.
_ROW = struct.Struct("<IIIB")

Marks = NDArray[np.uint8]


def is_heading(text: str) -> bool:
    """Even if a script has tidied it, since taking an export for an ordinary table would count it twice."""
    return bool(re.match(r"breadbox[ _-]?export", text, re.IGNORECASE))


def write_heading(moment: str, questions: Sequence[FileItem]) -> str:
    """Three lines: the moment, a tag or nothing for each of the owner's own questions, and the digests."""
    listed = np.array([(digest(question_key(each.name)), _flags(each)) for each in questions], _QUESTION)
    tags = "\t".join(each.starter or "" for each in questions if each.is_own)
    return HEADING + packed(f"{moment}\n{tags}\n".encode() + listed.tobytes())


def write_cells(heading: str, things: Sequence[FileItem], marks: Marks) -> list[str]:
    of_heading = digest(heading)
    return [
        packed(
            _ROW.pack(of_heading, digest(thing_key(thing.name)), thing.ref_digest, _flags(thing))
            + row.tobytes()
            + (thing.starter or "").encode()
        )
        for thing, row in zip(things, marks, strict=True)
    ]


class TableStamp:
    def __init__(self, heading: str, cells: Sequence[str]) -> None:
        data = unpacked(heading.removeprefix(HEADING), _MOST_HEADING_BYTES) or b""
        lines = data.split(b"\n", 2)
        if len(lines) < 3 or len(lines[2]) % _QUESTION.itemsize:
            raise Refusal(
                f'The heading "{HEADING}…" has been changed, so the edits to this export cannot be found. '
                "Copy it from the file as it was exported."
            )
        self.moment, tags = (line.decode(errors="replace") for line in lines[:2])
        self._questions = np.frombuffer(lines[2], _QUESTION)
        # By column, for the owner's own questions.
        self._tags = dict(
            zip(np.flatnonzero(self._questions["flags"] & _IS_OWN).tolist(), tags.split("\t"), strict=False)
        )
        self._rows: dict[int, bytes] = {}
        # How many cells are neither empty nor from this export.
        self.damaged = 0
        of_heading, least = digest(heading), _ROW.size + len(self._questions)
        for cell in filter(None, cells):
            row = unpacked(cell, least + 4 * MAX_NAME) or b""
            if len(row) >= least and (start := _ROW.unpack_from(row))[0] == of_heading:
                self._rows[start[1]] = row
            else:
                self.damaged += 1

    def read(
        self, things: Sequence[FileItem], questions: Sequence[FileItem]
    ) -> tuple[list[FileItem], list[FileItem], Marks, frozenset[str]]:
        """The items with what the stamp adds, their cells as exported, and the names that it lacks."""
        count = len(self._questions)
        column_of = {each: column for column, each in enumerate(self._questions["digest"].tolist())}
        columns = [column_of.get(digest(question_key(each.name)), count) for each in questions]
        typed = {each.name for each, column in zip(questions, columns, strict=True) if column == count}
        flags = [*self._questions["flags"].tolist(), _IS_OWN]
        questions = [
            _item(each.name, self._tags.get(column, ""), flags[column])
            for each, column in zip(questions, columns, strict=True)
        ]
        taken, marks, stamped = (
            np.array(columns, np.intp),
            np.zeros((len(things), len(columns)), np.uint8),
            [],
        )
        for at, thing in enumerate(things):
            if not (row := self._rows.get(digest(thing_key(thing.name)))):
                typed.add(thing.name)
                stamped.append(thing)
                continue
            _, _, ref_digest, its_flags = _ROW.unpack_from(row)
            marks[at] = np.frombuffer(row[_ROW.size :][:count] + b"\0", np.uint8)[taken]
            starter = row[_ROW.size + count :].decode(errors="replace")
            stamped.append(_item(thing.name, starter, its_flags, ref_digest))
        return stamped, questions, marks, frozenset(typed)


def _flags(item: FileItem) -> int:
    return _IS_OWN * item.is_own | _IS_REPORTED * item.reported


def _item(name: str, starter: str, flags: int, ref_digest: int = 0) -> FileItem:
    """A starter item that is the owner's own is given the name that it has here."""
    if (is_own := flags & _IS_OWN) and not starter:
        return FileItem(name, ref_digest=ref_digest, reported=bool(flags & _IS_REPORTED))
    return FileItem(name, starter=starter, starter_names=(starter,) if is_own else ())
