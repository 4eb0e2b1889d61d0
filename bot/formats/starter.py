"""Reads the starter pack: a list of questions, and a file of things for each category.

docs/starter-pack.md describes the format.
"""

import re
from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable

import numpy as np

from bot.game.answers import Answer
from bot.game.bundle import Bundle, Item
from bot.game.cells import Cells, Floats
from bot.refusal import Refusal

QUESTIONS_FILE = "questions.txt"
# By number of stars. A steeper rise finds favourites sooner and everything else later.
POPULARITY = (1.0, 3.0, 10.0, 30.0)
SPELLINGS = {
    "{}": Answer.YES,
    "{}+": Answer.PROBABLY,
    "{}?": Answer.MAYBE,
    "{}-": Answer.PROBABLY_NOT,
    "!{}": Answer.NO,
}

QUESTION = re.compile(r"([a-z]+): *([^>]+\?)(?: *>(.*))?")
SHORTHAND = re.compile(r"(@[a-z]+) *=(.*)")
HEADING = re.compile(r"(#+)[^:]*:?(.*)")
THING = re.compile(r"([^:*]+)(\*{0,3}) *:(.*)")

# The share of yes, by the question's place in the list.
Shares = dict[int, float]


def read_starter(folder: Traversable | None = None) -> Bundle:
    """The pack that ships with Breadbox, or the one in `folder`."""
    folder = folder or files("bot.resources") / "starter"
    questions = _Questions(folder / QUESTIONS_FILE)
    things = _Things(questions)
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".txt") and file.name != QUESTIONS_FILE:
            things.read(file)
    yes = np.array(things.rows, np.float32).reshape(len(things.items), len(questions.items))
    thing, question = np.indices(yes.shape, np.int32)
    cells = Cells(thing.ravel(), question.ravel(), yes.ravel(), 1 - yes.ravel())
    return Bundle(things.items, questions.items, cells, np.array(things.popularity, np.float32))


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
        self._words: dict[str, Shares] = {}
        self._implies: dict[int, Shares] = {}
        # Two passes, because a question may imply one further down.
        _each_line(file, self._declare)
        _each_line(file, self._define)
        self._follow_implications()

    def answer(self, inherited: Floats, words: str) -> Floats:
        """Lay a line over the inherited answers. What it implies only raises them; what it says stands."""
        row = inherited.copy()
        said = self._said(words)
        for question, share in said.items():
            for implied, most in self._implies.get(question, {}).items():
                row[implied] = max(row[implied], min(share, most))
        for question, share in said.items():
            row[question] = share
        return row

    def _said(self, words: str) -> Shares:
        said: Shares = {}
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
                self._words[spelling.format(tag)] = {len(self.items): answer.value}
            self.items.append(Item(match[2], starter=tag))

    def _define(self, line: str) -> None:
        if match := QUESTION.fullmatch(line):
            (question,) = self._words[match[1]]
            self._implies[question] = self._said(match[3] or "")
        elif match := SHORTHAND.fullmatch(line):
            if match[1] in self._words:
                raise Refusal(f'The shorthand "{match[1]}" is already taken.')
            self._words[match[1]] = self._said(match[2])
        else:
            raise Refusal('Expected "tag: Question?" or "@shorthand = answers".')

    def _follow_implications(self) -> None:
        """Add what is implied in several steps, each chain being as sure as its weakest link."""
        for implies in self._implies.values():
            waiting = list(implies)
            while waiting:
                step = waiting.pop()
                for further, most in list(self._implies[step].items()):
                    share = min(implies[step], most)
                    if share > implies.get(further, 0):
                        implies[further] = share
                        waiting.append(further)


class _Things:
    """The things read so far, with a row of answers each."""

    def __init__(self, questions: _Questions) -> None:
        self.items: list[Item] = []
        self.rows: list[Floats] = []
        self.popularity: list[float] = []
        self._questions = questions
        # All no, and then the answers of each heading that the current line is under.
        self._headings = [np.zeros(len(questions.items), np.float32)]

    def read(self, file: Traversable) -> None:
        del self._headings[1:]
        _each_line(file, self._take)

    def _take(self, line: str) -> None:
        if match := HEADING.fullmatch(line):
            depth = len(match[1])
            if depth > len(self._headings):
                raise Refusal(f'This heading has no "{match[1][1:]}" heading above it.')
            self._headings[depth:] = [self._questions.answer(self._headings[depth - 1], match[2])]
        elif match := THING.fullmatch(line):
            name, *others = _names(match[1])
            self.items.append(Item(name, tuple(others), starter=name))
            self.popularity.append(POPULARITY[len(match[2])])
            self.rows.append(self._questions.answer(self._headings[-1], match[3]))
        else:
            raise Refusal('Expected "# Heading: answers" or "names, up to three stars: answers".')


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
