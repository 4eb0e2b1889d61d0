"""Whether a question calls the secret "it" or "they". The secret plays no part in it."""

import re
from typing import Literal

from bot.game.reverse.words import without_asides

# With None, a question stays as it is written.
Pronoun = Literal["it", "they"] | None

# The share of people, among the things still possible, from which to say "they", and up to which "it".
_SURELY_A_PERSON, _SURELY_NO_PERSON = 0.95, 0.05
_IT = re.compile(r"\b(?:it|its|itself)\b", re.IGNORECASE)
_THEY = re.compile(r"\b(?:they|them|their|theirs|themselves)\b")
_VERB_FOR_THEY = {"is": "are", "was": "were", "does": "do", "has": "have"}
_VERB_FOR_THEY |= {verb: verb for verb in ("did", "can", "could", "would")}
_VERB_FOR_IT = {plural: singular for singular, plural in _VERB_FOR_THEY.items()}
# "Is it a singer?" suits a person too, while "Are they a video game?" and "Did they come out?" do not.
_BETTER_WITH_IT = re.compile(r"^Is it (?:an?|one|something|best known as an?) | come out\b")


def pronoun_for(typed: str, typed_is_personal: bool, share_of_people: float | None) -> Pronoun:
    if typed_is_personal or (share_of_people or 0) >= _SURELY_A_PERSON:
        return "they"
    is_no_person = share_of_people is not None and share_of_people <= _SURELY_NO_PERSON
    return "it" if is_no_person or _IT.search(typed) else None


def worded(question: str, pronoun: Pronoun) -> str:
    """ "Is it American?" becomes "Are they American?", or the reverse. One that would mix the two is kept."""
    if pronoun == "they" and not _BETTER_WITH_IT.search(question):
        changed = _swapped(question, "it", "they", _VERB_FOR_THEY)
        forms = (changed, without_asides(changed)) if changed != question else ()
        return next((form for form in forms if not _IT.search(form)), question)
    # In "Is it about people at their jobs?" the pronoun is not the secret's.
    if pronoun == "it" and "people" not in question:
        changed = re.sub(r"\btheir\b", "its", _swapped(question, "they", "it", _VERB_FOR_IT))
        return question if _THEY.search(changed) else changed
    return question


def _swapped(question: str, old: str, new: str, verbs: dict[str, str]) -> str:
    """Changes the pronoun, with its verb, where the two open the question or follow "or"."""

    def opening(found: re.Match[str]) -> str:
        verb = verbs[found[1].lower()]
        return f"{verb.capitalize() if found[1].istitle() else verb} {new}"

    return re.sub(rf"(?:^|(?<=\bor ))({'|'.join(verbs)}) {old}\b", opening, question, flags=re.IGNORECASE)
