"""A table from a file of any format, told apart by content."""

from bot.formats.files.arff import is_arff, read_arff
from bot.formats.files.csv_records import SizeCheck
from bot.formats.files.csv_table import Grid, read_grid
from bot.formats.files.decode import read_text
from bot.formats.files.workbook import read_workbook
from bot.formats.files.zip import is_office_file, unpacked


def read_table_file(data: bytes | str, check_size: SizeCheck | None = None, header: bool = True) -> Grid:
    """A workbook, ARFF, or text with any separator, zipped or not. ARFF always has its header."""
    if isinstance(data, bytes) and is_office_file(data := unpacked(data)):
        return read_workbook(data, check_size, header)
    text = data if isinstance(data, str) else read_text(data)
    return read_arff(text, check_size) if is_arff(text) else read_grid(text, check_size, header)
