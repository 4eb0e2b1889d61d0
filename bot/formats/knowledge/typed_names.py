"""Things and questions as people type them in tables and Q:/A: trees."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.formats.files.decode import quoted
from bot.game.transfer.snapshot import FileItem
from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.keys import question_key, thing_key
from bot.text.screening import has_link
from bot.text.validate import MAX_NAME, MAX_QUESTION, phrase, tidy_question
from bot.text.wording import listed

# Text between these is taken as it stands, with no article or question mark added.
OPEN, CLOSE = "“", "”"


@dataclass(frozen=True)
class Kind:
    noun: str
    tidy: Callable[[str], str]
    key: Callable[[str], str]
    limit: int
    # What a shortened one ends with.
    ending: str

    def read(self, text: str) -> str:
        if text.startswith(OPEN) and text.endswith(CLOSE):
            return plain(text[1:-1])
        return self.tidy(text)

    def written(self, name: str, mistakable: bool = False) -> str:
        """What to write for the name to be read back as it is."""
        return name if self.read(name) == name and not mistakable else f"{OPEN}{name}{CLOSE}"

    def shortened(self, text: str) -> str:
        return self.read(text[: self.limit * 2])[: self.limit - len(self.ending)].rstrip() + self.ending

    def is_too_long(self, text: str) -> bool:
        # The first test spares tidying a huge text.
        return len(text) > self.limit * 4 or len(self.read(text)) > self.limit

    def check(self, name: str) -> None:
        """The caller puts the line or the JSON path before the refusal's message."""
        if len(name) > self.limit:
            raise Refusal(f"the {self.noun} {quoted(name)} is longer than {self.limit} characters")
        if not self.key(name):
            raise Refusal(f"the {self.noun} is empty or only punctuation")
        # The link is not repeated, since the message may be shown in a chat.
        if has_link(name):
            raise Refusal(f"the {self.noun} holds a link or an invite")


THING = Kind("name", phrase, thing_key, MAX_NAME, "…")
QUESTION = Kind("question", tidy_question, question_key, MAX_QUESTION, "…?")


class TypedNames:
    """Numbers things or questions in order of appearance. The first spelling of each is kept."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.items: list[FileItem] = []
        self._by_key: dict[str, int] = {}
        self._by_text: dict[str, int] = {}

    def number(self, text: str) -> int:
        if text not in self._by_text:
            name = self.kind.read(text)
            self.kind.check(name)
            at = self._by_text[text] = self._by_key.setdefault(self.kind.key(name), len(self.items))
            if at == len(self.items):
                self.items.append(FileItem(name))
        return self._by_text[text]

    def numbers(self, texts: Iterable[str], where: Callable[[int], str]) -> list[int]:
        """A refusal starts with `where` the text of that index stands in the file."""
        numbers: list[int] = []
        try:
            numbers.extend(map(self.number, texts))
        except Refusal as fault:
            raise Refusal(f"{where(len(numbers))}: {fault}.") from None
        return numbers


def some(places: list[str]) -> str:
    """For a note: the first five, and how many more there are."""
    return listed(places, most=5)
