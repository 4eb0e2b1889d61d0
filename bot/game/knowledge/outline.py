"""Which entries of a summed log must still be read, because they do more than vote."""

from dataclasses import dataclass, field

from bot.game.guessing import tuning
from bot.game.knowledge.changes import Change
from bot.game.knowledge.pack import Pack
from bot.game.tree.tree import NONE


@dataclass
class Outline:
    """Entries by id. An `Inventory` that is given only these is the same as one given the whole log."""

    # Lessons, and entries that rename, merge, remove or give other names.
    edits: list[int] = field(default_factory=list)
    # By subject and ref: the first entry that adds it. Adding it again does nothing.
    first: dict[str, dict[str, int]] = field(default_factory=lambda: {"thing": {}, "question": {}})
    # By player, for those who have given a lesson: their last few other entries, with which it fades.
    latest: dict[str, list[int]] = field(default_factory=dict)

    def note(self, entry: int, player: int | None, change: Change) -> None:
        if change.split or any(edit.action != "add" or len(edit.names) > 1 for edit in change.edits):
            self.edits.append(entry)
        for edit in change.edits:
            if edit.action == "add":
                self.first[edit.subject].setdefault(edit.ref, entry)
        if change.split:
            self.latest.setdefault(str(player), [])
        elif (latest := self.latest.get(str(player))) is not None:
            latest[:] = [*latest, entry][-tuning.RECENT_ENTRIES :]

    def entries(self, pack: Pack) -> set[int]:
        """Adding what the pack has does nothing, so those entries are left out."""
        starters = {"thing": pack.things, "question": pack.questions}
        return {
            *self.edits,
            *(entry for entries in self.latest.values() for entry in entries),
            *(
                entry
                for subject, first in self.first.items()
                for ref, entry in first.items()
                if starters[subject].at(ref) == NONE
            ),
        }
