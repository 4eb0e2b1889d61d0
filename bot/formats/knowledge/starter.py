"""Reads the starter pack: a list of questions, and a file of things for each category.

docs/starter-pack.md describes the format.
"""

import re
from collections.abc import Callable, Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.knowledge.cells import Cells, Floats
from bot.game.play.answers import Answer
from bot.game.transfer.snapshot import Item, Snapshot
from bot.refusal import Refusal

QUESTIONS_FILE = "questions.txt"
# By number of stars. A steeper rise finds favourites sooner and everything else later.
POPULARITY = (1.0, 2.0, 5.0, 12.0)
SPELLINGS = {
    "{}": Answer.YES,
    "{}+": Answer.PROBABLY,
    "{}?": Answer.MAYBE,
    "{}-": Answer.PROBABLY_NOT,
    "!{}": Answer.NO,
}

QUESTION = re.compile(r"([a-z]+): *([^>]+\?)(?: *>(.*))?")
SHORTHAND = re.compile(r"(@[a-z]+) *=(.*)")
HEADING = re.compile(r"(#{1,6})(?!#)[^:]*:?(.*)")
THING = re.compile(r"([^:*]+)(\*{0,3}) *:(.*)")

# Answers in quarters of a yes, by the question's index in the list.
Quarters = dict[int, int]


class _Row(NamedTuple):
    """Per question, the answer in quarters of a yes, and how deep its line lies (0 if none gave it)."""

    quarters: bytearray
    depths: bytearray


def read_starter(folder: Traversable | None = None) -> Snapshot:
    """The pack that ships with Breadbox, or the one in `folder`."""
    folder = folder or files("bot.resources") / "starter"
    questions = _Questions(folder / QUESTIONS_FILE)
    things = _Things(questions)
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".txt") and file.name != QUESTIONS_FILE:
            things.read(file)
    yes = things.shares()
    thing, question = np.indices(yes.shape, np.int32)
    cells = Cells(thing.ravel(), question.ravel(), yes.ravel(), 1 - yes.ravel())
    return Snapshot(things.items, questions.items, cells, np.array(things.popularity, np.float32))


def _each_line(file: Traversable, take: Callable[[str], None]) -> None:
    for number, line in enumerate(file.read_text("utf-8-sig").splitlines(), 1):
        if text := line.partition(";")[0].strip():
            try:
                take(text)
            except Refusal as fault:
                raise Refusal(f"Starter pack, {file.name}, line {number}: {fault}") from None


class _Questions:
    """The questions, and what each word in a list of answers means."""

    def __init__(self, file: Traversable) -> None:
        self.items: list[Item] = []
        self._words: dict[str, Quarters] = {}
        self.implies: dict[int, Quarters] = {}
        # Two passes, because a question may imply one further down.
        _each_line(file, self._declare)
        _each_line(file, self._define)

    def said(self, words: str) -> Quarters:
        said: Quarters = {}
        for word in words.split():
            if word not in self._words:
                raise Refusal(f'"{word}" is not a tag or a shorthand from {QUESTIONS_FILE}.')
            said |= self._words[word]
        return said

    def _declare(self, line: str) -> None:
        if match := QUESTION.fullmatch(line):
            tag = match[1]
            if tag in self._words:
                raise Refusal(f'The tag "{tag}" is already taken.')
            for spelling, answer in SPELLINGS.items():
                self._words[spelling.format(tag)] = {len(self.items): round(answer.value * 4)}
            self.items.append(Item(match[2], starter=tag))

    def _define(self, line: str) -> None:
        if match := QUESTION.fullmatch(line):
            (question,) = self._words[match[1]]
            self.implies[question] = self.said(match[3] or "")
        elif match := SHORTHAND.fullmatch(line):
            if match[1] in self._words:
                raise Refusal(f'The shorthand "{match[1]}" is already taken.')
            self._words[match[1]] = self.said(match[2])
        else:
            raise Refusal('Expected "tag: Question?" or "@shorthand = answers".')


class _Things:
    """The things read so far, and what has been said of each."""

    def __init__(self, questions: _Questions) -> None:
        self.items: list[Item] = []
        self.popularity: list[float] = []
        self._questions = questions
        self._rows: list[_Row] = []
        # Nothing said, and then each heading that the current line is under.
        self._headings = [_Row(bytearray(len(questions.items)), bytearray(len(questions.items)))]

    def read(self, file: Traversable) -> None:
        del self._headings[1:]
        _each_line(file, self._take)

    def shares(self) -> Floats:
        """The share of yes by thing and question, with all that the answers imply.

        An implication only ever raises an answer, and yields to what is said at its own depth or deeper.
        """
        yes = self._columns(row.quarters for row in self._rows)
        said_at = self._columns(row.depths for row in self._rows)
        known_at = said_at.copy()
        waiting = dict.fromkeys(self._questions.implies)
        while waiting:
            source, _ = waiting.popitem()
            for implied, most in self._questions.implies[source].items():
                share = np.minimum(yes[source], most)
                raised = np.flatnonzero((share > yes[implied]) & (known_at[source] > said_at[implied]))
                if len(raised):
                    yes[implied, raised] = share[raised]
                    known_at[implied, raised] = known_at[source, raised]
                    waiting[implied] = None
        return np.ascontiguousarray(yes.T / 4, np.float32)

    def _columns(self, rows: Iterable[bytearray]) -> NDArray[np.uint8]:
        return np.frombuffer(b"".join(rows), np.uint8).reshape(-1, len(self._questions.items)).T.copy()

    def _take(self, line: str) -> None:
        if match := HEADING.fullmatch(line):
            depth = len(match[1])
            if depth > len(self._headings):
                raise Refusal(f'This heading has no "{match[1][1:]}" heading above it.')
            del self._headings[depth:]
            self._headings.append(self._row(match[2]))
        elif match := THING.fullmatch(line):
            name, *others = _names(match[1])
            self.items.append(Item(name, tuple(others), starter=name))
            self.popularity.append(POPULARITY[len(match[2])])
            self._rows.append(self._row(match[3]))
        else:
            raise Refusal('Expected "# Heading: answers" or "names, up to three stars: answers".')

    def _row(self, words: str) -> _Row:
        quarters, depths = map(bytearray, self._headings[-1])
        depth = len(self._headings)
        for question, answer in self._questions.said(words).items():
            quarters[question] = answer
            depths[question] = depth
        return _Row(quarters, depths)


def _names(listed: str) -> list[str]:
    """Each name, followed by its plural if it has one."""
    names = []
    for entry in listed.split(","):
        name, slash, plural = (part.strip() for part in entry.partition("/"))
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
