"""The bytes of a file as text, for every reader."""

import io
import math
import re

from charset_normalizer import from_bytes

from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.wording import shortened

# Unicode, and what Excel saves in the West. Other code pages cannot be told apart in a list of short names.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]

SAVE_AS = "Save the sheet as CSV (UTF-8) and use that."
ZIP = b"PK\x03\x04"
NOT_TEXT = {
    ZIP: f"This is a workbook (.xlsx or .ods) or another zip file, not text. {SAVE_AS}",
    b"\xd0\xcf\x11\xe0": f"This is an Excel workbook (.xls) or another Office file, not text. {SAVE_AS}",
    b"\x1f\x8b": "This file is compressed with gzip. Unpack it and use the file inside.",
    b"%PDF-": "This is a PDF, not a text file.",
    b"\x89PNG": "This is a picture, not a text file.",
    b"\xff\xd8\xff": "This is a picture, not a text file.",
    b"SQLite format 3": "This is a database, not a text file.",
}

# Text copied from a chat often comes in a code block.
FENCED = re.compile(r"\s*```\w*(?=[\r\n])")

# Enough of a value to recognise it in a message.
QUOTED_LENGTH = 41


def read_text(data: bytes) -> str:
    for start, message in NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(message)
    # With no sample to judge, it takes the first that fits. Judging would garble valid UTF-8 such as "✓".
    match = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise Refusal("This is not a text file, or its encoding is unknown. Save it as UTF-8 text.")
    # Files that were joined end to end have a byte order mark at each seam.
    text = str(match).replace("\ufeff", "")
    if (at := text.find("\0")) >= 0:
        line = len(split_lines(text[: at + 1]))
        raise Refusal(f"Line {line} holds a zero byte, so the file is damaged or no text. Save it as UTF-8.")
    if fence := FENCED.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise Refusal("The file is empty.")
    return text


def split_lines(text: str) -> list[str]:
    """Lines with their ends, as an editor counts them: str.splitlines would also break at form feeds."""
    return list(io.StringIO(text, newline=""))


def quoted(value: str) -> str:
    """A piece of a file, short and printable enough for a message."""
    return f'"{plain(shortened(value, QUOTED_LENGTH))}"'
