"""Judging a name that a player typed."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.knowledge import Knowledge
from bot.game.reverse.game import Move, Secret
from bot.game.reverse.meanings import Verdict
from bot.game.reverse.words import without_asides
from bot.game.tree.tree import NONE
from bot.text.fuzzy import similar_thing
from bot.text.keys import thing_key

_OPENING = re.compile(
    r"^(?:(?:(?:is|are|r|was) (?:it|he|she|they|this|you|u)|it['’]?s|it is|(?:could|might) it be|it must be"
    r"|i (?:guess|think|bet)|(?:my |final )*(?:guess|answer)(?: is|:)?|maybe|(?:what|how) about"
    r"|ok|okay|so|then),? +)+",
    re.IGNORECASE,
)
_ORIGIN = re.compile(r" +from .*", re.IGNORECASE)
# A first or last name stands for the whole if it is this long, and either no more things than this have it,
# or the secret is the best known of them.
_SHORTEST_PART, _MOST_BEARERS = 4, 4
# Shorter text is too near too many names: "9" is not meant for 9S.
_SHORTEST_MISSPELT = 3
# A wrong guess is close if the two things share this much of their yeses, with rare ones counting for more.
_CLOSE = 0.6


def name_in(text: str) -> str:
    """ "is it goku?" and "I think it's goku" become "goku"."""
    return _OPENING.sub("", text.strip()).rstrip("?!. ")


def named_thing(things: Catalogue, text: str) -> int:
    """The thing that has exactly this name, or has it with a qualifier, or NONE."""
    keys = [*dict.fromkeys(_keys(text))]
    found = chain(map(things.keyed, keys), (thing for key in keys for thing in _qualified(things, key)))
    return next((thing for thing in found if thing != NONE), NONE)


def is_plainly_named(things: Catalogue, thing: int, text: str) -> bool:
    """Whether a question is surely a guess at the thing that it names.

    "Is it cringe?" has only another name of embarrassment, and "Is it a thing?" is not about the Thing.
    """
    if thing == NONE:
        return False
    usual = things[thing].name
    if not usual.islower():
        return _is_one_of_many(usual) or not _is_one_of_many(text)
    return _is_one_of_many(text) or thing_key(without_asides(usual)) in _keys(text)


def misspelt_thing(things: Catalogue, text: str) -> int:
    """The thing whose name this is a near spelling of, or NONE."""
    typed = thing_key(name_in(text))
    key = similar_thing(typed, things.name_keys()) if len(typed) >= _SHORTEST_MISSPELT else None
    return things.keyed(key) if key else NONE


def is_right(secret: Secret, knowledge: Knowledge, text: str) -> bool:
    """Whether the text is any name of the secret, or a near spelling that names no other thing."""
    names = {thing_key(form) for name in secret.thing.names for form in (name, without_asides(name))}
    things = knowledge.things
    named = named_thing(things, text)
    # "Mouse" may be short for Mickey Mouse, but "a mouse" is not.
    if secret.is_named and not _is_one_of_many(text):
        names.update(_short_names(secret, knowledge))
    if names.intersection(_keys(text)) or named == things.at(secret.ref) != NONE:
        return True
    return named == NONE and any(similar_thing(key, names) for key in _keys(text))


def judged(secret: Secret, knowledge: Knowledge, text: str) -> Move | None:
    """The guess, or None if the text names nothing that the bot knows."""
    things = knowledge.things
    if is_right(secret, knowledge, text):
        return Move("guess", secret.ref, secret.thing.name, Verdict.YES)
    if (thing := named_thing(things, text)) == NONE and (thing := misspelt_thing(things, text)) == NONE:
        return None
    if thing == things.at(secret.ref):
        return Move("guess", secret.ref, secret.thing.name, Verdict.YES)
    # A thing that has been reported has no popularity, and its name is shown to nobody.
    if not knowledge.model.popularity[thing]:
        return None
    verdict = Verdict.SOMETIMES if _is_close(secret, knowledge, thing) else Verdict.NO
    return Move("guess", things.ref(thing), things[thing].name, verdict)


def _is_one_of_many(text: str) -> bool:
    return name_in(text).lower().startswith(("a ", "an "))


def _keys(text: str) -> Iterator[str]:
    """As typed, and then without "is it", and without "from One Piece"."""
    name = name_in(text)
    return filter(None, map(thing_key, (text, name, without_asides(_ORIGIN.sub("", name)))))


def _qualified(things: Catalogue, key: str) -> Iterator[int]:
    """The things that have this name but for a qualifier: "Black Panther (Marvel)"."""
    for thing in (things.keyed(other) for other in things.name_keys() if other.startswith(key)):
        if thing != NONE and any(
            thing_key(without_asides(name)) == key for name in things[thing].names if "(" in name
        ):
            yield thing


def _short_names(secret: Secret, knowledge: Knowledge) -> Iterator[str]:
    things, popularity = knowledge.things, knowledge.model.popularity
    thing = things.at(secret.ref)
    first, *_, last = without_asides(secret.thing.name).split() * 2
    keys = things.name_keys()
    for part in {thing_key(first), thing_key(last)}:
        bearers = {things.keyed(key) for key in keys if key.startswith(part) or key.endswith(part)}
        is_best_known = thing != NONE and all(
            popularity[other] < popularity[thing] for other in bearers - {thing}
        )
        if len(part) >= _SHORTEST_PART and (len(bearers) <= _MOST_BEARERS or is_best_known):
            yield part


def _is_close(secret: Secret, knowledge: Knowledge, guess: int) -> bool:
    # "A bear" is close to "a polar bear", and one Uchiha to another.
    last_words = {thing_key(thing.name.split()[-1]) for thing in (secret.thing, knowledge.things[guess])}
    if len(last_words) == 1:
        return True
    if (thing := knowledge.things.at(secret.ref)) == NONE:
        return False
    model = knowledge.model
    chances = model.of(np.array([thing, guess])).columns(np.arange(len(model.base)))
    # A soft yes counts in part, since the pack's "probably" and "yes" are often a matter of taste.
    yeses = np.clip(2 * chances - 0.5, 0, 1)
    rarity = -np.log(model.base)
    return bool(rarity @ yeses.min(0) > _CLOSE * (yeses @ rarity).mean())
