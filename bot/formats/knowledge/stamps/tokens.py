"""Bytes as one word that a spreadsheet leaves alone, and that shows any damage."""

import base64
import zlib


def packed(data: bytes) -> str:
    """It starts with zlib's header, and so with the letter e: never a number or a formula."""
    return base64.urlsafe_b64encode(zlib.compress(data, 4)).decode().rstrip("=")


def unpacked(token: str, most: int) -> bytes | None:
    """None if it is damaged, or holds over `most` bytes."""
    reader = zlib.decompressobj()
    try:
        data = reader.decompress(base64.urlsafe_b64decode(token + "=="), most + 1)
    except (ValueError, zlib.error):
        return None
    return data if reader.eof and len(data) <= most else None
