"""The knowledge table: a row a thing, a column a question."""

import csv
import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.formats.files.csv_table import NUMBER, REMARK, UNNAMED, Grid, write_grid
from bot.formats.files.decode import quoted
from bot.formats.knowledge import format_1
from bot.formats.knowledge.limits import MAX_TEXT_BYTES, check_counts, check_size
from bot.formats.knowledge.stamps import table_stamp
from bot.formats.knowledge.stamps.table_stamp import CORRECTED, OWN, STARTER, Marks, TableStamp
from bot.formats.knowledge.typed_names import QUESTION, THING, TypedNames, some
from bot.game.knowledge.cells import Bools, Cells
from bot.game.play.answers import Answer
from bot.game.transfer.cell_lookup import is_in, joined, quarters, summed
from bot.game.transfer.snapshot import FileEdits, OwnPart, Snapshot
from bot.refusal import Refusal
from bot.text.fold import folded
from bot.text.wording import counted
from bot.text.yes_no import DONT_KNOW, SHARE_OF_YES

THING_COLUMNS = ("thing", "things")
# A cell's code is from 0 (no) to 4 (yes), or one of these.
BLANK, NOT_AN_ANSWER = -1, -2
WORDS = [Answer.nearest(quarters / 4).word for quarters in range(5)]


def _code(cell: str) -> int:
    word = folded(cell)
    try:
        share = float(word.replace(",", "."))
    except ValueError:
        word = word.rstrip(".!") or word
        if word in ("", "n/a", *DONT_KNOW):
            return BLANK
        share = SHARE_OF_YES.get(word, math.nan)
    return int(share * 4) if share * 4 in range(5) else NOT_AN_ANSWER


def read_table(grid: Grid) -> tuple[Snapshot, list[str]]:
    stamps = [at for at, heading in enumerate(grid.header) if table_stamp.is_heading(heading)][:1]
    codes = _codes(grid, [*_headed_thing(grid), *stamps])
    names = _thing_column(grid, codes)
    codes[:, names] = BLANK
    # Tidying names is the slow part, so whatever can refuse the file without it comes first.
    spellings, spelling_of_row = grid.column(names)
    check_counts(len(spellings), len(grid.header) - 1)
    left_out = [at for at in _remark_columns(grid, codes) if at != names]
    codes[:, left_out] = BLANK
    _check_answers(grid, codes == NOT_AN_ANSWER)
    check_counts(answers=int(np.count_nonzero(codes > BLANK)))
    asking = np.setdiff1d(np.arange(len(grid.header)), [names, *left_out, *stamps])
    questions, things = TypedNames(QUESTION), TypedNames(THING)
    question_of_column = np.zeros(len(grid.header), np.int32)
    question_of_column[asking] = questions.numbers(
        [grid.header[at] for at in asking], lambda at: f"Line {grid.header_line}, column {asking[at] + 1}"
    )
    numbers = things.numbers(spellings, lambda at: f"Line {grid.lines[(spelling_of_row == at).argmax()]}")
    thing_of_row = np.array(numbers, np.int32)[spelling_of_row]
    rows, columns = np.nonzero(codes > BLANK)
    yes = np.asarray(codes[rows, columns] / np.float32(4), np.float32)
    said = Cells(thing_of_row[rows], question_of_column[columns], yes, 1 - yes)
    notes = [*grid.notes] if things.items else [*grid.notes, "The table has no rows."]
    if left_out:
        headings = some([quoted(grid.header[at]) for at in left_out])
        notes.append(f"Left out columns with no answers: {headings}.")
    snapshot = Snapshot(things.items, questions.items, said, np.ones(len(things.items), np.float32))
    if not stamps:
        return format_1.from_table(replace(snapshot, cells=summed(said))), notes
    stamp = TableStamp(grid.header[stamps[0]], grid.column(stamps[0])[0])
    if stamp.damaged:
        rows_hurt = counted(stamp.damaged, "row")
        notes.append(f"The export column was changed in {rows_hurt}, whose cells all count as edited.")
    return _with_edits(snapshot, stamp), notes


def _with_edits(table: Snapshot, stamp: TableStamp) -> Snapshot:
    """The table's cells are as they stand in the file, where a thing may have several rows."""
    things, questions, marks, names = stamp.read(table.things, table.questions)
    said = table.cells
    was = marks[said.thing, said.question]
    is_edited = (was == 0) | ((was - STARTER) % 5 != quarters(said))
    edited, kept = summed(said[is_edited]), summed(said[~is_edited])
    cells = summed(joined(edited, kept[~is_in(kept, edited)]))
    mark, is_edited = marks[cells.thing, cells.question], is_in(cells, edited)
    is_own, no_picks = (mark >= OWN) & ~is_edited, np.zeros(len(things), np.float32)
    return Snapshot(
        things,
        questions,
        cells,
        table.popularity,
        own=OwnPart(cells[is_own], mark[is_own] >= CORRECTED, no_picks),
        with_starter=True,
        moment=stamp.moment,
        edits=FileEdits(is_edited, no_picks > 0, names),
    )


def _headed_thing(grid: Grid) -> list[int]:
    return [at for at, heading in enumerate(grid.header) if heading.casefold() in THING_COLUMNS]


def _thing_column(grid: Grid, codes: NDArray[np.int8]) -> int:
    """The column headed "thing", or else the only column of names in a table of answers."""
    headed = found = _headed_thing(grid)
    if not headed and (codes > BLANK).any():
        wordy = np.flatnonzero((codes == NOT_AN_ANSWER).mean(axis=0) > 0.5).tolist()
        found = [
            at
            for at in wordy
            if not grid.header[at].endswith("?") and not all(map(NUMBER.fullmatch, grid.column(at)[0]))
        ]
    if len(found) != 1:
        has = f"but has {len(headed) or 'none'}"
        raise Refusal(f'The header on line {grid.header_line} should have one column headed "thing", {has}.')
    return found[0]


def _codes(grid: Grid, skipped: list[int]) -> NDArray[np.int8]:
    """By row and column, with the skipped columns blank. Each spelling is worked out once."""
    used, codes = np.zeros(len(grid.texts), bool), np.zeros(len(grid.texts), np.int8)
    for start, end in pairwise([-1, *sorted(skipped), len(grid.header)]):
        used[grid.cells[:, start + 1 : end]] = True
    codes[used] = list(map(_code, grid.texts[used]))
    table = codes[grid.cells]
    table[:, skipped] = BLANK
    return table


def _remark_columns(grid: Grid, codes: NDArray[np.int8]) -> list[int]:
    """Row numbers, and columns that hold text but no answer under a heading that asks nothing."""
    only_text = (codes == NOT_AN_ANSWER).any(axis=0) & ~(codes > BLANK).any(axis=0)
    remarks = {at for at, heading in enumerate(grid.header) if only_text[at] and not heading.endswith("?")}
    if not (codes > BLANK).any():
        # More likely these are the answers, in words that are not known here.
        remarks = set()
    mixed = np.flatnonzero((codes == NOT_AN_ANSWER).any(axis=0) & ~only_text).tolist()
    remarks |= {at for at in mixed if _numbers_the_rows(grid, at)}
    return sorted(remarks | {0} if grid.header[0] == UNNAMED else remarks)


def _numbers_the_rows(grid: Grid, at: int) -> bool:
    """In any order, from 0 or from 1. Those two would otherwise pass for answers."""
    cells = {cell.removesuffix(".0") for cell in grid.column(at)[0]}
    if grid.header[at].endswith("?") or len(cells) < len(grid):
        return False
    return any(cells == {*map(str, range(first, first + len(grid)))} for first in (0, 1))


def _check_answers(grid: Grid, wrong: Bools) -> None:
    if count := np.count_nonzero(wrong):
        row, column = divmod(int(wrong.argmax()), len(grid.header))
        others = f" In all, {count:,} cells are not." if count > 1 else ""
        cell = grid.texts[grid.cells[row, column]]
        raise Refusal(
            f"Line {grid.lines[row]}: {quoted(cell)} under {quoted(grid.header[column])} "
            f"is not an answer.{others} Use {', '.join(reversed(WORDS))}, or leave the cell blank."
        )


def write_table(snapshot: Snapshot) -> bytes:
    advice = "Export JSON instead."
    # Every cell takes a byte, so a table that is far too large is refused before it is built.
    check_size(len(snapshot.things) * len(snapshot.questions), MAX_TEXT_BYTES, "A table", advice)
    header = [THING_COLUMNS[0], *(QUESTION.written(question.name) for question in snapshot.questions)]
    names = [
        THING.written(thing.name, mistakable=bool(REMARK.match(thing.name))) for thing in snapshot.things
    ]
    marks, words = _marks(snapshot), np.array(["", *WORDS * 3], object)
    rows = ([name, *words[row].tolist()] for name, row in zip(names, marks, strict=True))
    if snapshot.own:
        header.append(table_stamp.write_heading(snapshot.moment, snapshot.questions))
        if len(header[-1]) > csv.field_size_limit():
            raise Refusal(f"That is too many questions for a table. {advice}")
        stamps = table_stamp.write_cells(header[-1], snapshot.things, marks)
        rows = ([*row, stamp] for row, stamp in zip(rows, stamps, strict=True))
    data = write_grid(header, rows)
    check_size(len(data), MAX_TEXT_BYTES, "A table", advice)
    return data


def _marks(snapshot: Snapshot) -> Marks:
    """By thing and question: the answer, and whose it is."""
    marks = np.zeros((len(snapshot.things), len(snapshot.questions)), np.uint8)
    if own := snapshot.own:
        marks[own.cells.thing, own.cells.question] = np.where(own.corrected, CORRECTED, OWN) - STARTER
    marks[snapshot.cells.thing, snapshot.cells.question] += STARTER + quarters(snapshot.cells)
    return marks
