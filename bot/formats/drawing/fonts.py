"""The bundled font first, then the machine's own, and Latin letters for whatever none of them has."""

import html
import os
import sys
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from anyascii import anyascii

from bot.formats.drawing.diagram import Diagram

BUNDLED = Path(__file__).parents[2] / "resources" / "fonts"
SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
)
SUFFIXES = {".ttf", ".otf", ".ttc"}
# These have the same letters as the regular face, so reading them would only cost time.
OTHER_FACES = ("bold", "italic", "oblique", "light", "thin", "black", "condensed")
# Colour emoji come as bitmaps of one huge size, and have to be scaled to the text.
SCALE_BITMAPS = """
<match target="font">
  <test name="outline"><bool>false</bool></test>
  <edit name="pixelsizefixupfactor">
    <divide><name target="pattern">pixelsize</name><name target="font">pixelsize</name></divide>
  </edit>
  <edit name="matrix"><matrix>
    <name>pixelsizefixupfactor</name><double>0</double><double>0</double><name>pixelsizefixupfactor</name>
  </matrix></edit>
  <edit name="size"><divide><name>size</name><name>pixelsizefixupfactor</name></divide></edit>
</match>
"""

SPELT_OUT = (
    "Text in [brackets] is spelt in Latin letters, for want of a font. "
    "To see it as written, use SVG, or have the host install the Noto fonts."
)


@contextmanager
def fonts_in_reach() -> Iterator[None]:
    """Point Graphviz at the fonts. It reads this once a process, when it first measures text."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = "".join(f"<dir>{html.escape(str(folder))}</dir>" for folder in _folders())
        caches = (
            f'<cachedir prefix="xdg">breadbox/fonts</cachedir><cachedir>{html.escape(scratch)}</cachedir>'
        )
        config = Path(scratch, "fonts.conf")
        config.write_text(f"<fontconfig>{folders}{caches}{SCALE_BITMAPS}</fontconfig>", encoding="utf-8")
        before = os.environ.get("FONTCONFIG_FILE")
        os.environ["FONTCONFIG_FILE"] = str(config)
        try:
            with _hushed(Path(scratch, "stderr")):
                yield
        finally:
            if before is None:
                del os.environ["FONTCONFIG_FILE"]
            else:
                os.environ["FONTCONFIG_FILE"] = before


@contextmanager
def _hushed(log: Path) -> Iterator[None]:
    """The Fontconfig inside pygraphviz warns about newer system settings, even those that it does not use."""
    stderr = os.dup(2)
    try:
        with log.open("wb") as file:
            os.dup2(file.fileno(), 2)
            yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
        lines = log.read_text(errors="replace").splitlines(keepends=True)
        sys.stderr.writelines(line for line in lines if not line.startswith("Fontconfig warning"))


def spelt_out(diagram: Diagram) -> Diagram:
    """With no letter left that would be drawn as an empty box."""
    text = diagram.title + "".join(box.branch + box.text + box.note for box in diagram.boxes)
    missing = _missing({c for c in text if not c.isascii() and not _is_invisible(c)})
    if not missing:
        return diagram

    def spell(text: str) -> str:
        if missing.isdisjoint(text):
            return text
        runs = groupby((c for c in text if not _is_invisible(c)), missing.__contains__)
        return "".join(_latin("".join(run)) if lacking else "".join(run) for lacking, run in runs)

    return diagram.reworded(spell).remarking(SPELT_OUT)


def _latin(text: str) -> str:
    # An emoji comes back as :its_name:.
    return f"[{' '.join(anyascii(text).replace(':', ' ').replace('_', ' ').split()) or '?'}]"


def _is_invisible(letter: str) -> bool:
    """Joiners and variation selectors, which need no glyph."""
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def _folders() -> list[Path]:
    # Path.expanduser would raise for an account with no home, as in many containers.
    folders = (Path(os.path.expanduser(folder)) for folder in SYSTEM_FOLDERS)  # noqa: PTH111
    return [BUNDLED, *(folder for folder in folders if folder.is_absolute() and os.access(folder, os.R_OK))]


def _missing(letters: set[str]) -> set[str]:
    for folder in _folders():
        for path in folder.rglob("*") if letters else ():
            if path.suffix.lower() in SUFFIXES and not any(face in path.stem.lower() for face in OTHER_FACES):
                letters = letters - _found_in(path, letters)
                if not letters:
                    break
    return letters


def _found_in(path: Path, letters: set[str]) -> set[str]:
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            # Made-up glyph names save reading the real ones, which is most of the work.
            font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])
            glyphs = font.getBestCmap() or {}
    except Exception:  # A damaged font can fail in any way, and is then of no use to Graphviz either.
        return set()
    return {letter for letter in letters if ord(letter) in glyphs}
