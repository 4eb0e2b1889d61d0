"""Zip files: those of one file, for getting under an upload limit, and those that are workbooks."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from bot.formats.files.decode import ZIP
from bot.formats.knowledge.limits import MAX_BYTES, check_size
from bot.refusal import Refusal

# What marks a zip as a spreadsheet or another office document.
OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
# Python unpacks the other methods without a bound on memory.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def compress(name: str, data: bytes) -> tuple[str, bytes]:
    """The name and the bytes of a zip that holds this one file."""
    out = io.BytesIO()
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o644 << 16
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return f"{name}.zip", out.getvalue()


def is_office_file(data: bytes) -> bool:
    if not data.startswith(ZIP):
        return False
    with opened(data) as archive:
        return bool(OFFICE_PARTS.intersection(archive.namelist()))


def unpacked(data: bytes) -> bytes:
    """The one file in a zip. Anything else, a workbook too, is returned as it is."""
    if not data.startswith(ZIP) or is_office_file(data):
        return data
    with opened(data) as archive:
        # Not folders, nor the hidden files that macOS adds to whatever it zips.
        files = [each for each in archive.infolist() if each.filename.rpartition("/")[2][:1] not in ("", ".")]
        if len(files) != 1:
            raise Refusal(f"The zip should hold one file, but holds {len(files):,}.")
        check_size(files[0].file_size, MAX_BYTES, "The file inside a zip")
        return read_member(archive, files[0])


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Refusal("The zip file or workbook is damaged or cut off.") from None


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    is_encrypted = member.flag_bits & 1
    if is_encrypted or member.compress_type not in METHODS:
        raise Refusal("The zip has a password or an unusual compression. Unpack it and use the file inside.")
    with archive.open(member) as file:
        # A zip can lie about the size; reading no more than it claims keeps to the limit.
        return file.read(member.file_size)
