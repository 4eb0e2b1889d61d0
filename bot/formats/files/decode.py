"""The bytes of a file as text, for every reader."""

import io
import re
from itertools import islice

import chardet

from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.wording import shortened

# Unicode, and what Excel saves around the world. With every encoding allowed, short files are misjudged.
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("gb18030", "cp932", "cp949", "big5"),
]
SAMPLED_WORDS = 5000

SAVE_AS = "Save the sheet as CSV (UTF-8) and use that."
ZIP = b"PK\x03\x04"
NOT_TEXT = {
    ZIP: f"This is a workbook (.xlsx or .ods) or another zip file, not text. {SAVE_AS}",
    b"\xd0\xcf\x11\xe0": f"This is an old Office file (.xls), or one with a password. {SAVE_AS}",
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
    encoding = chardet.detect(_beyond_ascii(data) or data, include_encodings=ENCODINGS)["encoding"]
    try:
        # Files that were joined end to end have a byte order mark at each seam.
        text = data.decode(encoding or "utf-8").replace("\ufeff", "")
    except UnicodeDecodeError:
        raise Refusal("This is not a text file, or its encoding is unknown. Save it as UTF-8 text.") from None
    if (at := text.find("\0")) >= 0:
        line = len(split_lines(text[: at + 1]))
        raise Refusal(f"Line {line} holds a zero byte, so the file is damaged or no text. Save it as UTF-8.")
    if fence := FENCED.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise Refusal("The file is empty.")
    return text


def _beyond_ascii(data: bytes) -> bytes:
    """The first words that are not plain ASCII. The English around them would only mislead the detector."""
    lines = (line for line in io.BytesIO(data) if not line.isascii())
    words = (word[0] for line in lines for word in re.finditer(rb"[^\s,;]+", line))
    return b" ".join(islice((word for word in words if not word.isascii()), SAMPLED_WORDS))


def split_lines(text: str) -> list[str]:
    """Lines with their ends, as an editor counts them: str.splitlines would also break at form feeds."""
    return list(io.StringIO(text, newline=""))


def quoted(value: str) -> str:
    """A piece of a file, short and printable enough for a message."""
    return f'"{plain(shortened(value, QUOTED_LENGTH))}"'
