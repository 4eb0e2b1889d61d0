"""What an undo would do besides taking its entries back."""

from collections.abc import Sequence

from bot.formats.knowledge.log_codec import read_change
from bot.game.knowledge.changes import Edit
from bot.game.knowledge.knowledge import Knowledge
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.services.knowledge.replay import Source, inventory_without
from storage.database import Database
from storage.log import entries
from storage.log.entries import StoredEntry


def edits_of(log: Sequence[StoredEntry]) -> list[Edit]:
    return [edit for entry in log for edit in read_change(entry.change, b"").edits]


def check_keeps_apart(source: Source, knowledge: Knowledge, undone: Sequence[StoredEntry]) -> None:
    """Refuse to give back a name that another item has taken since: the two would become one. It blocks."""
    if not (subjects := {edit.subject for edit in edits_of(undone) if edit.action == "rename"}):
        return
    inventory = inventory_without(source, {entry.id for entry in undone})
    for subject in subjects:
        now, then = knowledge.catalogue(subject), inventory.catalogue(subject)
        became: dict[int, int] = {}
        for index in now:
            name, ref = now[index].name, now.ref(index)
            if (after := then.at(ref)) == NONE and then.knows(ref):
                fault = f"remove “{name}”"
            elif after != NONE and became.setdefault(after, index) != index:
                fault = f"make “{now[became[after]].name}” and “{name}” one {subject}"
            else:
                continue
            raise Refusal(
                f"Undoing that would {fault}, because the old name was used again after it was changed. "
                "Nothing has changed. Undo the entry that used it first, or choose another name with "
                f"/20q-mod {'thing rename' if subject == 'thing' else 'question reword'}."
            )


def survivors(knowledge: Knowledge, undone: Sequence[StoredEntry]) -> list[int]:
    """The taught things that these lessons and imports brought, and that are still known."""
    edits = edits_of([entry for entry in undone if entry.kind != "repair"])
    added = {knowledge.things.at(edit.ref) for edit in edits if edit[:2] == ("thing", "add")}
    return sorted(thing for thing in added if thing >= knowledge.things.inherited)


async def games_that_alone_keep(
    database: Database, owner: str, knowledge: Knowledge, thing: int
) -> list[int]:
    """The games about a thing, if nothing else keeps it known and all of their questions have gone.

    The thing would have no answers, and yet be guessed.
    """
    if knowledge.weight(thing):
        return []
    about = await entries.live_about(database, owner, knowledge.things.ref(thing))
    return [each.id for each in about] if all(each.kind in ("win", "loss") for each in about) else []
