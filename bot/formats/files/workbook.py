"""Excel (.xlsx) and OpenDocument (.ods) workbooks, read with calamine."""

import datetime
import io
import re
import zipfile
from dataclasses import replace

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from bot.formats.files.csv_records import SizeCheck, records_of
from bot.formats.files.csv_table import Grid, find_grid
from bot.formats.files.decode import SAVE_AS, quoted
from bot.formats.files.zip import opened, read_member
from bot.refusal import Refusal
from bot.text.wording import listed

MAX_UNPACKED_MB = 200
# From the first cell of a sheet to its last, empty ones too: calamine takes 32 bytes for each.
MAX_SHEET_CELLS = 10_000_000

ODS_TAG = re.compile(rb"<(?:\w+:)?(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)")
ODS_REPEAT = re.compile(rb"""-repeated\s*=\s*["'](\d{1,18})""")

# The row and column of a first cell, and of a last.
Corners = tuple[tuple[int, int], tuple[int, int]]


def read_workbook(data: bytes, check_size: SizeCheck | None = None, header: bool = True) -> Grid:
    """The first visible sheet that has more than one row and column, or failing that the first with cells."""
    try:
        sheet, others, merged = _table_sheet(_within_bounds(data))
        if check_size:
            check_size(sheet.height - 1, (sheet.height - 1) * sheet.width)
        rows = sheet.to_python(skip_empty_area=False)
    except (CalamineError, OverflowError):
        raise Refusal(f"This is not a workbook (.xlsx or .ods), or it is damaged. {SAVE_AS}") from None
    # A cell that is merged down a column is the value of all of those rows.
    for (top, left), (bottom, right) in merged:
        for row in rows[top + 1 : bottom + 1] if left == right < len(rows[0]) else ():
            row[left] = rows[top][left]
    grid = find_grid(records_of(enumerate((list(map(_text, row)) for row in rows), 1)), header)
    note = f"Read the sheet {quoted(sheet.name)}, and not {listed(list(map(quoted, others)), 'or', 5)}."
    note += " To use another, make it the first."
    return replace(grid, decimal_point=True, notes=(note, *grid.notes) if others else grid.notes)


def _table_sheet(file: io.BytesIO) -> tuple[CalamineSheet, list[str], list[Corners]]:
    """The sheet, the names of the others that are visible, and its merged cells, which only .xlsx gives."""
    is_xlsx = "content.xml" not in zipfile.ZipFile(file).namelist()
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=is_xlsx) for name in names)
    best = max(sheets, key=lambda sheet: min(sheet.height, sheet.width, 2), default=None)
    if best is None or not best.height:
        raise Refusal("The workbook is empty.")
    return best, [name for name in names if name != best.name], best.merged_cell_ranges if is_xlsx else []


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows, so 0.1 + 0.2 is 0.3.
        return f"{value:.15g}"
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime.date) else str(value)


def _within_bounds(data: bytes) -> io.BytesIO:
    """An uncompressed copy. A zip can lie about its sizes, and only Python's reader holds it to them."""
    with opened(data) as archive, zipfile.ZipFile(copy := io.BytesIO(), "w") as out:
        members = {member.filename: member for member in archive.infolist()}.values()
        if sum(member.file_size for member in members) > MAX_UNPACKED_MB * 1_000_000:
            raise Refusal(f"The workbook unpacks to over {MAX_UNPACKED_MB} MB, which is the limit. {SAVE_AS}")
        for member in members:
            # Left out, so that calamine cannot take it for a binary workbook, whose size is not checked.
            part = b"" if member.filename.lower().endswith(".bin") else read_member(archive, member)
            if (_ods_cells if member.filename == "content.xml" else _xlsx_cells)(part) > MAX_SHEET_CELLS:
                limit = f"A sheet spans more than {MAX_SHEET_CELLS:,} cells, which is the limit."
                advice = "Save a table that large as CSV. If yours is small, delete the stray cell."
                raise Refusal(f"{limit} {advice}")
            out.writestr(member.filename, part)
    return copy


def _xlsx_cells(xml: bytes) -> int:
    """The rows times the columns, up to the farthest address such as AB12."""
    columns = set(re.findall(rb"""r=["']([A-Za-z]{1,9})\d""", xml))
    rows = set(re.findall(rb"""r=["'][A-Za-z]*(\d{1,18})""", xml))
    widths = (sum(26**power * (letter & 31) for power, letter in enumerate(each[::-1])) for each in columns)
    return int(max(widths, default=0) * max(map(int, rows), default=0))


def _ods_cells(xml: bytes) -> int:
    """The same for all of the sheets together. Here a cell has no address, but may be repeated."""
    cells = row = column = rows = columns = 0
    for match in ODS_TAG.finditer(xml):
        times = int(repeat[1]) if (repeat := ODS_REPEAT.search(match[2])) else 1
        if match[1] == b"table":
            cells, row, rows, columns = cells + rows * columns, 0, 0, 0
        elif match[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in match[2]:
                rows, columns = row, max(columns, column)
    return cells + rows * columns
