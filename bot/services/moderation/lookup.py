"""From what a moderator typed to the thing or question that they mean."""

from bot.game.knowledge.changes import Subject
from bot.game.knowledge.inventory import Inventory
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.text.fuzzy import matching

# Autocomplete can send no more of a name than this.
LONGEST_CHOICE = 100


def candidates(knowledge: Inventory, subject: Subject, typed: str, limit: int) -> list[str]:
    catalogue = knowledge.catalogue(subject)
    names = [catalogue[index].name for index in catalogue]
    exact = [] if (index := catalogue.find(typed)) == NONE else [catalogue[index].name]
    return [*dict.fromkeys([*exact, *(names[at] for at in matching(typed, names, limit))])][:limit]


def index_of(knowledge: Inventory, subject: Subject, typed: str) -> int:
    catalogue = knowledge.catalogue(subject)
    if (index := catalogue.find(typed)) != NONE:
        return index
    if len(typed) >= LONGEST_CHOICE - 1:
        begun = [index for index in catalogue if catalogue[index].name.startswith(typed)]
        if len(begun) == 1:
            return begun[0]
    near = candidates(knowledge, subject, typed, 1)
    raise Refusal(f"I know no {subject} “{typed}”." + (f" The nearest is “{near[0]}”." if near else ""))
