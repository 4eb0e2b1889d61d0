"""Zip files of one export, for getting under an upload limit."""

import io
import zipfile
import zlib

from bot.formats.files.decode import NOT_TEXT, ZIP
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


def unpacked(data: bytes) -> bytes:
    """The one file in a zip. Anything that is not a zip is returned as it is."""
    if not data.startswith(ZIP):
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = _only_file(archive)
            check_size(member.file_size, MAX_BYTES, "The file inside a zip")
            with archive.open(member) as file:
                # A zip can lie about the size; reading no more than it claims keeps to the limit.
                return file.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Refusal("The zip file is damaged or cut off.") from None


def _only_file(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    if OFFICE_PARTS.intersection(archive.namelist()):
        raise Refusal(NOT_TEXT[ZIP])
    # Not folders, nor the hidden files that macOS adds to whatever it zips.
    files = [each for each in archive.infolist() if each.filename.rpartition("/")[2][:1] not in ("", ".")]
    if len(files) != 1:
        raise Refusal(f"The zip should hold one file, but holds {len(files):,}.")
    is_encrypted = files[0].flag_bits & 1
    if is_encrypted or files[0].compress_type not in METHODS:
        raise Refusal("The zip has a password or an unusual compression. Unpack it and use the file inside.")
    return files[0]
