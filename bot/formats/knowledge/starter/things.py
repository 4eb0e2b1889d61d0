"""The starter pack's things: their names, and the answers that they give or inherit from headings."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.formats.knowledge.starter import lines
from bot.formats.knowledge.starter.questions import YES, StarterQuestions
from bot.game.transfer.snapshot import Item
from bot.refusal import Refusal

_HEADING = re.compile(r"(#{1,6})(?!#)[^:]*:?([^|]*)\|?(.*)")
_THING = re.compile(r'((?:"[^"]+"|[^:*"])+)(\*{0,5}) *:([^|]*)\|?(.*)')
_NAME = re.compile(r' *(?:"([^"]+)" *|([^,]*))(?:,|$)')
_EMOJI = re.compile(r"([^\w\s\x00-\x7f“‘]\S*)?\s*(.*)")


class _Line(NamedTuple):
    """A heading or a thing, with all that it inherits."""

    # Per question: the answer in quarters of a yes, and the depth of the line that gave it (0 if none did).
    quarters: bytearray
    depths: bytearray
    emoji: str = ""
    about: str = ""


class StarterThings:
    def __init__(self, questions: StarterQuestions, files: Sequence[Path]) -> None:
        self.items: list[Item] = []
        self.stars: list[int] = []
        self._questions = questions
        self._rivals = {question: group for group in questions.groups for question in group}
        self._lines: list[_Line] = []
        for file in files:
            # Nothing said, and then each heading that the current line is under.
            self._headings = [_Line(bytearray(len(questions.items)), bytearray(len(questions.items)))]
            lines.each_line(file, self._take)

    def quarters(self) -> NDArray[np.uint8]:
        """(things, questions): the answers, with all that they imply.

        An implication only ever raises an answer, and yields to what is said at its own depth or deeper.
        """
        yes = self._by_question(line.quarters for line in self._lines)
        said_at = self._by_question(line.depths for line in self._lines)
        known_at = said_at.copy()
        waiting = dict.fromkeys(self._questions.implies)
        while waiting:
            source, _ = waiting.popitem()
            for implied, most in self._questions.implies.get(source, {}).items():
                share = np.minimum(yes[source], most)
                raised = np.flatnonzero((share > yes[implied]) & (known_at[source] > said_at[implied]))
                if len(raised):
                    yes[implied, raised] = share[raised]
                    known_at[implied, raised] = known_at[source, raised]
                    waiting[implied] = None
        return np.ascontiguousarray(yes.T)

    def _by_question(self, rows: Iterable[bytearray]) -> NDArray[np.uint8]:
        return np.frombuffer(b"".join(rows), np.uint8).reshape(-1, len(self._questions.items)).T.copy()

    def _take(self, text: str) -> None:
        if match := _HEADING.fullmatch(text):
            depth = len(match[1])
            if depth > len(self._headings):
                raise Refusal(f'This heading has no "{match[1][1:]}" heading above it.')
            del self._headings[depth:]
            line = self._line(match[2], match[3])
            self._headings.append(line._replace(about=line.about or self._headings[-1].about))
        elif match := _THING.fullmatch(text):
            name, *others = _names(match[1])
            line = self._line(match[3], match[4])
            about = f"{line.about} {self._headings[-1].about}".strip()
            self.items.append(Item(name, tuple(others), name, about, line.emoji))
            self.stars.append(len(match[2]))
            self._lines.append(line)
        else:
            raise Refusal(
                'Expected "# Heading: answers" or "names, up to five stars: answers | a line about it".'
            )

    def _line(self, words: str, note: str) -> _Line:
        heading, depth = self._headings[-1], len(self._headings)
        quarters, depths = heading.quarters.copy(), heading.depths.copy()
        said = self._questions.said(words)
        # A yes takes back what the headings said of the rest of its exclusive group.
        for question in (question for question, answer in said.items() if answer == YES):
            for rival in self._rivals.get(question, ()):
                quarters[rival] = 0
        for question, answer in said.items():
            quarters[question], depths[question] = answer, depth
        match = _EMOJI.fullmatch(note.strip())
        assert match, "Both parts are optional"
        return _Line(quarters, depths, match[1] or heading.emoji, match[2])


def _names(listed: str) -> list[str]:
    """Each name, followed by its plural if it has one. A name in quotation marks is taken as it stands."""
    names = []
    for quoted, entry in _NAME.findall(f"{listed},")[:-1]:
        name, slash, plural = (quoted, "/", "") if quoted else (part.strip() for part in entry.partition("/"))
        if not name:
            raise Refusal("A name is empty.")
        names.append(name)
        if plural:
            names.append(plural)
        elif not slash and name.startswith(("a ", "an ")):
            names.append(_plural(name.partition(" ")[2]))
    # "skis, a ski" gives the plural twice.
    return list(dict.fromkeys(names))


def _plural(phrase: str) -> str:
    noun, of, rest = phrase.partition(" of ")
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        noun += "e"
    elif noun.endswith("y") and not noun.endswith(("ay", "ey", "oy", "uy")):
        noun = noun[:-1] + "ie"
    return f"{noun}s{of}{rest}"
