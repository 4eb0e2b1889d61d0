"""Which known thing or question a player may mean by what they typed."""

from itertools import permutations
from typing import NamedTuple

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.game import Game
from bot.game.play.lesson_changes import differences
from bot.game.tree.tree import NONE
from bot.text.fuzzy import is_same_proper_name, name_words, similar_thing
from bot.text.look_alikes import as_latin, is_partly_latin, latin_key

# Of the things that share a word with a typed name, so many of the best known are compared with the game.
_COMPARED = 8
# Names of more words than this are not tried in every order.
_MOST_WORDS_REORDERED = 4


class NameMatch(NamedTuple):
    # The item's index.
    at: int
    # Which of the item's names it was.
    name: str


def written_alike(catalogue: Catalogue, text: str) -> NameMatch | None:
    """The item with this among its names, even if one of the two is in look-alike letters."""
    if match := _keyed(catalogue, catalogue.key(text)):
        return match
    key = latin_key(catalogue.key, text)
    # Only these few can have another key in Latin letters.
    unusual = (other for other in catalogue.name_keys() if not other.isascii() and is_partly_latin(other))
    matches = filter(None, (_keyed(catalogue, other) for other in unusual))
    alike = (match for match in matches if latin_key(catalogue.key, match.name) == key)
    return _keyed(catalogue, key) or next(alike, None)


def suggested_thing(knowledge: Knowledge, play: Game, name: str) -> NameMatch | None:
    """For a name that no thing has: the thing that it is a slip for, or a longer or shorter name of."""
    things = knowledge.things
    name = as_latin(name) if is_partly_latin(name) else name
    keys, key, words = things.name_keys(), things.key(name), name_words(name)
    reordered = {*map("".join, permutations(words))} if len(words) <= _MOST_WORDS_REORDERED else set()
    overlapping = (other for other in keys if key in other or other in key or other in reordered)
    matches = [_keyed(things, other) for other in overlapping]
    popularity = knowledge.model.popularity
    found = [match for match in matches if match and is_same_proper_name(name, match.name)]
    found = sorted(found, key=lambda match: -popularity[match.at])[:_COMPARED]
    if slip := _keyed(things, similar_thing(key, keys) or ""):
        found.insert(0, slip)
    # A thing that has been reported has no popularity, and is shown to nobody.
    found = [match for match in found if popularity[match.at]]
    return min(found, key=lambda match: len(differences(knowledge, play, match.at)), default=None)


def _keyed(catalogue: Catalogue, key: str) -> NameMatch | None:
    if (index := catalogue.keyed(key)) == NONE:
        return None
    return NameMatch(index, next(name for name in catalogue[index].names if catalogue.key(name) == key))
