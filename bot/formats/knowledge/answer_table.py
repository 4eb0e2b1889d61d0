"""The knowledge table: a row a thing, a column a question."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.formats.files.csv_table import REMARK, UNNAMED, Grid, read_grid, write_grid
from bot.formats.files.decode import quoted
from bot.formats.knowledge.limits import MAX_TEXT_BYTES, check_counts, check_size
from bot.formats.knowledge.typed_names import QUESTION, THING, TypedNames, some
from bot.game.knowledge.cells import Bools, Cells
from bot.game.play.answers import Answer
from bot.game.transfer.snapshot import Snapshot
from bot.refusal import Refusal
from bot.text.fold import folded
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


def read_table(text: str) -> tuple[Snapshot, list[str]]:
    grid = read_grid(text)
    names = _thing_column(grid)
    # Tidying names is the slow part, so whatever can refuse the file without it comes first.
    spellings, spelling_of_row = grid.column(names)
    check_counts(len(spellings), len(grid.header) - 1)
    codes = _codes(grid, names)
    left_out = _remark_columns(grid, codes)
    codes[:, left_out] = BLANK
    _check_answers(grid, codes == NOT_AN_ANSWER)
    check_counts(answers=int(np.count_nonzero(codes > BLANK)))
    asking = np.setdiff1d(np.arange(len(grid.header)), [names, *left_out])
    questions, things = TypedNames(QUESTION), TypedNames(THING)
    question_of_column = np.zeros(len(grid.header), np.int32)
    question_of_column[asking] = questions.numbers(
        [grid.header[at] for at in asking], lambda at: f"Line {grid.header_line}, column {asking[at] + 1}"
    )
    numbers = things.numbers(spellings, lambda at: f"Line {grid.lines[(spelling_of_row == at).argmax()]}")
    thing_of_row = np.array(numbers, np.int32)[spelling_of_row]
    rows, columns = np.nonzero(codes > BLANK)
    yes = codes[rows, columns] / np.float32(4)
    cells = Cells.summed(thing_of_row[rows], question_of_column[columns], yes, 1 - yes)
    notes = [] if things.items else ["The table has no rows."]
    if left_out:
        headings = some([quoted(grid.header[at]) for at in left_out])
        notes.append(f"Left out columns with no answers: {headings}.")
    return Snapshot(things.items, questions.items, cells, np.ones(len(things.items), np.float32)), notes


def _thing_column(grid: Grid) -> int:
    found = [at for at, heading in enumerate(grid.header) if heading.casefold() in THING_COLUMNS]
    if len(found) != 1:
        has = f"but has {len(found) or 'none'}"
        raise Refusal(f'The header on line {grid.header_line} should have one column headed "thing", {has}.')
    return found[0]


def _codes(grid: Grid, names: int) -> NDArray[np.int8]:
    """By row and column. Each spelling is worked out once."""
    used, codes = np.zeros(len(grid.texts), bool), np.zeros(len(grid.texts), np.int8)
    used[grid.cells[:, :names]] = used[grid.cells[:, names + 1 :]] = True
    codes[used] = list(map(_code, grid.texts[used]))
    table = codes[grid.cells]
    table[:, names] = BLANK
    return table


def _remark_columns(grid: Grid, codes: NDArray[np.int8]) -> list[int]:
    """Row numbers, and columns that hold text but no answer under a heading that asks nothing."""
    only_text = (codes == NOT_AN_ANSWER).any(axis=0) & ~(codes > BLANK).any(axis=0)
    remarks = {at for at, heading in enumerate(grid.header) if only_text[at] and not heading.endswith("?")}
    if not (codes > BLANK).any():
        # More likely these are the answers, in words that are not known here.
        remarks = set()
    return sorted(remarks | {0} if grid.header[0] == UNNAMED else remarks)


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
    data = write_grid(header, _rows(snapshot))
    check_size(len(data), MAX_TEXT_BYTES, "A table", advice)
    return data


def _rows(snapshot: Snapshot) -> Iterator[list[str]]:
    cells = snapshot.cells[snapshot.cells.yes + snapshot.cells.no > 0]
    words = np.array(WORDS, object)[np.rint(cells.share * 4).astype(int)]
    bounds = pairwise(np.searchsorted(cells.thing, np.arange(len(snapshot.things) + 1)))
    for thing, (start, end) in zip(snapshot.things, bounds, strict=True):
        row = np.full(len(snapshot.questions), "", object)
        row[cells.question[start:end]] = words[start:end]
        yield [THING.written(thing.name, mistakable=bool(REMARK.match(thing.name))), *row.tolist()]
