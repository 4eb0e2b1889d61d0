"""What an import changes, in plain lines."""

from dataclasses import dataclass
from typing import Literal

from bot.formats.knowledge.read_write import Imported
from bot.game.transfer.import_plan import ImportPlan
from bot.text.wording import counted, listed

# A table's cells as more answers or as corrections, or a Q:/A: tree with yes and no swapped.
Way = Literal["answers", "corrections", "swapped"]


@dataclass(frozen=True)
class Report:
    changes: list[str]
    notes: list[str]
    # How else the file could be taken, if that would make a difference.
    other_way: Way | None
    # Once it is imported.
    entry: int | None = None


def report_of(imported: Imported, plan: ImportPlan, *, is_held: bool) -> Report:
    notes: list[str] = []
    other_way: Way | None = None
    if is_held:
        notes.append(
            "Only the edits to this export count: the rest is in the history already, even if undone since."
        )
    if repeated := plan.counts["repeated"]:
        notes.append(
            f"Left out, as imported before: {counted(repeated, 'edit')}. "
            "To make one again, undo that import or edit a new export."
        )
    if imported.format == "csv" and plan.clashes:
        notes += _clashes(plan)
        other_way = "answers" if plan.meaning == "corrections" else "corrections"
    if imported.sample_paths:
        notes += ["The tree reads like this:", *imported.sample_paths]
        other_way = "swapped"
    notes += imported.notes
    if plan.removed_here:
        notes.append(f"Left out, as a moderator removed it here: {listed(plan.removed_here, most=5)}")
    if plan.not_in_pack:
        notes.append(f"Left out, as the starter pack no longer has it: {listed(plan.not_in_pack, most=5)}")
    return Report(_changes(plan), notes, other_way)


def _changes(plan: ImportPlan) -> list[str]:
    counts = [
        (len(plan.new_things), "new thing", f" ({listed(plan.new_things, most=5)})"),
        (len(plan.new_questions), "new question", ""),
        (plan.counts["new"], "new answer", ""),
        (plan.counts["added"], "answer", " added to what is known, as more people's answers"),
        (plan.counts["corrected"], "answer", " corrected, in place of what is known"),
        (plan.counts["restored"], "answer", " from the export"),
        (plan.counts["popular"], "known thing", " made more popular"),
        (plan.counts["other name"], "other name", ""),
        (plan.counts["renamed"], "item", " renamed"),
        (plan.counts["merged"], "starter item", " merged"),
        (plan.counts["removed"], "starter item", " removed"),
        (len(plan.held), "text", " held for review as possibly rude, or reported"),
    ]
    return [counted(count, noun) + rest for count, noun, rest in counts if count]


def _clashes(plan: ImportPlan) -> list[str]:
    cells = counted(plan.clashes, "cell")
    return [
        f"The table differs from what was known in {cells}, such as:"
        if plan.meaning
        else f"What was learned here stands in {cells} where the table differs, such as:",
        *(f"{thing}: {asked} {new.word}, not {old.word}" for thing, asked, old, new in plan.examples),
    ]
