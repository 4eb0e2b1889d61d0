"""What a player can ask. A *meaning* joins the pack's questions that ask the same of different things.

"Are they Japanese?" is written for people and "Is the company Japanese?" for companies. If players had to
choose, most would choose one that does not apply. If the bot chose, its choice would give the secret away.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.game.guessing.scopes import Scope
from bot.game.knowledge.pack import NOT_APPLICABLE

RELATED = "~"


class Verdict(IntEnum):
    """The bot's answer. The first five are quarters of a yes, as in the pack."""

    NO = 0
    RARELY = 1
    SOMETIMES = 2
    MOSTLY = 3
    YES = 4
    IRRELEVANT = NOT_APPLICABLE
    UNKNOWN = 6

    @property
    def words(self) -> str:
        return ("No", "Mostly no", "Sometimes", "Mostly yes", "Yes", "Doesn't apply", "I can't say")[self]


class Rule(NamedTuple):
    """The answer for things in this scope, where none of a meaning's questions applies to them."""

    verdict: Verdict
    scope: Scope


@dataclass(frozen=True)
class Meaning:
    # What games and buttons call it. It outlasts a change of wording.
    key: str
    text: str
    # One that begins with RELATED asks something a little different: it is offered, and never assumed.
    wordings: Sequence[str] = ()
    # The questions that it joins, by index.
    questions: Sequence[int] = ()
    # The key of the meaning whose answer this one reverses, as "smaller than" does that of "bigger than".
    opposite_of: str = ""
    # The things for which it is a yes, whatever its questions say.
    also: Scope = ()
    # The first that fits counts.
    rules: Sequence[Rule] = ()


class Realm(NamedTuple):
    """A broad kind of thing. Each thing belongs to the first realm whose scope it is in."""

    scope: Scope
    # A question that is written for one of these realms could also be true of a thing in this one.
    near: Sequence[str]


@dataclass(frozen=True)
class Phrasebook:
    """All that the reverse game adds to the pack's questions."""

    meanings: Mapping[str, Meaning]
    realms: Mapping[str, Realm]
    # Questions whose no says nothing of the questions in their scope: soldiers are not only in video games.
    broad: frozenset[int]
    # These are never the secret: the things that have no firm answers, and some others by name.
    vague: Scope
    never: Sequence[str]
    # What a typed word or phrase stands for: "u" for "you".
    spellings: Mapping[str, str]
    # Sets of words that may stand for each other.
    synonyms: Sequence[Sequence[str]]
    # Tags that the wordings name and the pack lacks.
    missing_tags: frozenset[str] = frozenset()
