"""The bundled font first, then the machine's own, and Latin letters for whatever none of them has."""

import html
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import groupby
from pathlib import Path

from anyascii import anyascii

from bot.formats.drawing.diagram import Diagram
from bot.text.clean import JOINERS

BUNDLED = Path(__file__).parents[2] / "resources" / "fonts"
SYSTEM_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts"),
)
SPELT_OUT = (
    "Text in [brackets] is spelt in Latin letters, for want of a font. "
    "To see it as written, use SVG, or have the host install the Noto fonts."
)


@contextmanager
def fonts_configured() -> Iterator[None]:
    """Graphviz finds fonts only through Fontconfig, and Fontconfig its settings only by this variable."""
    with tempfile.TemporaryDirectory() as scratch, Path(os.devnull).open("wb") as null, ExitStack() as undo:
        folders = "".join(f"<dir>{html.escape(str(folder))}</dir>" for folder in _folders())
        folders += f"<cachedir>{html.escape(scratch)}</cachedir>"
        config = Path(scratch, "fonts.conf")
        config.write_text((BUNDLED / "fonts.conf").read_text("utf-8").format(folders=folders), "utf-8")
        os.environ["FONTCONFIG_FILE"] = str(config)
        undo.callback(os.environ.pop, "FONTCONFIG_FILE", "")
        # On Debian the Fontconfig inside pygraphviz prints warnings about settings that it does not use.
        undo.callback(os.close, stderr := os.dup(2))
        undo.callback(os.dup2, stderr, 2)
        os.dup2(null.fileno(), 2)
        yield


def spelt_out(diagram: Diagram) -> Diagram:
    """With no letter left that would be drawn as an empty box."""
    text = diagram.title + "".join(box.branch + box.text + box.note for box in diagram.boxes)
    missing = _in_no_font({letter for letter in text if not letter.isascii() and letter not in JOINERS})

    def spell(text: str) -> str:
        runs = groupby((letter for letter in text if letter not in JOINERS), missing.__contains__)
        spelt = (_latin("".join(run)) if lacking else "".join(run) for lacking, run in runs)
        return text if missing.isdisjoint(text) else "".join(spelt)

    return diagram.reworded(spell).remarking(SPELT_OUT) if missing else diagram


def _latin(text: str) -> str:
    # An emoji comes back as :its_name:.
    return f"[{' '.join(anyascii(text).replace(':', ' ').replace('_', ' ').split()) or '?'}]"


def _folders() -> list[Path]:
    # Path.expanduser would raise for an account with no home, as in many containers.
    folders = (Path(os.path.expanduser(folder)) for folder in SYSTEM_FOLDERS)  # noqa: PTH111
    return [BUNDLED, *(folder for folder in folders if folder.is_absolute() and os.access(folder, os.R_OK))]


def _in_no_font(letters: set[str]) -> set[str]:
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    paths = (path for folder in _folders() for path in folder.rglob("*.[oOtT][tT][fFcC]"))
    while letters and (path := next(paths, None)):
        # A damaged font can fail in any way, and is then of no use to Graphviz either.
        with suppress(Exception), TTFont(path, fontNumber=0, lazy=True) as font:
            # Made-up glyph names save reading the real ones, which is most of the work.
            font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])
            glyphs = font.getBestCmap()
            letters = {letter for letter in letters if ord(letter) not in glyphs}
    return letters
