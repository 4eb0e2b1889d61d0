"""Merging a file into knowledge, as one entry that can be undone."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.formats.knowledge.detect import read_knowledge
from bot.formats.knowledge.limits import check_counts
from bot.formats.knowledge.log_codec import write_change, write_tree
from bot.game.knowledge.changes import Change
from bot.game.play.rules import TURNS
from bot.game.transfer.import_plan import ImportPlan, Meaning, merge
from bot.refusal import Refusal
from bot.services.knowledge.replay import Source, replay
from bot.services.knowledge.store import KnowledgeStore
from bot.services.locks import Locks
from bot.services.owners import is_moderated
from bot.services.workers import Workers
from bot.text.clean import plain
from bot.text.screening import is_rude
from bot.text.wording import counted, listed
from storage import entries, uploads
from storage.database import Database
from storage.entries import NewEntry

SECONDS_TO_CONFIRM = 3600


@dataclass(frozen=True)
class Report:
    """What an import changes, in plain lines."""

    changes: list[str]
    notes: list[str]
    # For a table that differs from what is known: how it was taken, and so how else it could be.
    meaning: Meaning | None
    # Once it is imported.
    entry: int | None = None


@dataclass(frozen=True)
class _Plan:
    report: Report
    entries: list[NewEntry]
    tree: str | None


class Imports:
    """A table means what `meaning` says or, with None, what its cells suggest."""

    def __init__(
        self, database: Database, store: KnowledgeStore, workers: Workers, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._store = store
        self._workers = workers
        self._clock = clock
        self._confirming = Locks()

    async def propose(self, owner: str, name: str, data: bytes) -> tuple[int | None, Report]:
        """The upload to confirm, unless nothing would change, and what would."""
        report = await self._workers.run(_preview, self._store.source(owner), name, data)
        if not report.changes:
            return None, report
        return await uploads.add(self._database, owner, self._clock(), name, data), report

    async def confirm(self, owner: str, user_id: int, upload: int, meaning: Meaning | None = None) -> Report:
        async with self._confirming[upload]:
            if not (file := await uploads.find(self._database, owner, upload)):
                raise Refusal("That import has been done, cancelled, or left for over an hour.")
            return await self.merge(owner, *file, meaning, user_id, upload)

    async def cancel(self, owner: str, upload: int) -> None:
        await self._database.write(uploads.delete(owner, upload))

    async def merge(
        self,
        owner: str,
        name: str,
        data: bytes,
        meaning: Meaning | None = None,
        user_id: int | None = None,
        upload: int = 0,
    ) -> Report:
        async with self._store.repairing(owner) as repair:
            plan = await self._workers.run(_plan, self._store.source(owner), name, data, meaning)
            adding = entries.add(owner, user_id, self._clock(), *plan.entries) if plan.entries else []
            storing = [entries.store_tree(owner, plan.tree)] if plan.tree else []
            rows = await self._database.write(*adding, *storing, uploads.delete(owner, upload))
            repair.regrow = bool(adding and not storing)
        return replace(plan.report, entry=rows[0][0] if rows else None)

    async def purge(self) -> None:
        await uploads.purge(self._database, self._clock() - SECONDS_TO_CONFIRM)


def _preview(source: Source, name: str, data: bytes) -> Report:
    return _plan(source, name, data, None).report


def _plan(source: Source, name: str, data: bytes, meaning: Meaning | None) -> _Plan:
    imported = read_knowledge(data)
    knowledge, _ = replay(source)
    was_untaught = knowledge.size == 0
    meanings: dict[str, Meaning | None] = {"json": "copy", "qa": "answers", "csv": meaning}
    screen = is_rude if is_moderated(source.owner) else lambda text: False
    plan = merge(knowledge, imported.snapshot, meanings[imported.format], screen)
    # Whatever is known must fit in an export.
    check_counts(knowledge.things.count, knowledge.questions.count, knowledge.own_cells + plan.new_answers)

    is_disputed = imported.format == "csv" and plan.clashes > 0
    notes = [*(_clashes(plan) if is_disputed else []), *imported.notes]
    if plan.left_out:
        notes.append(f"Left out, as a moderator removed it here: {listed(plan.left_out, most=5)}")
    report = Report(_changes(plan), notes, plan.meaning if is_disputed else None)
    if not report.changes:
        return _Plan(report, [], None)
    made = [NewEntry("import", f"{plain(name)}: {report.changes[0]}", *write_change(plan.change))]
    for edits in plan.held:
        text = ", ".join(dict.fromkeys(text for edit in edits for text in edit.names))
        made.append(
            NewEntry(f"imported {edits[0].subject}", text, *write_change(Change(edits)), state="held")
        )
    # A copy must play as its original did. A classic tree is kept only if a game can reach all of it.
    tree = plan.tree if was_untaught else None
    keeps_tree = tree and (
        imported.format == "json" or all(depth < TURNS for _, depth, _ in tree.tree.preorder())
    )
    return _Plan(report, made, write_tree(tree) if tree and keeps_tree else None)


def _changes(plan: ImportPlan) -> list[str]:
    actions = [edit.action for edit in plan.change.edits]
    changed = {
        "answers": " added to what is known, as more people's answers",
        "corrections": " corrected, in place of what is known",
        "copy": " brought up to date",
    }
    counts = [
        (len(plan.new_things), "new thing", f" ({listed(plan.new_things, most=5)})"),
        (len(plan.new_questions), "new question", ""),
        (plan.new_answers, "new answer", ""),
        (plan.changed_answers, "answer", changed[plan.meaning]),
        (plan.more_popular, "known thing", " made more popular"),
        (sum(len(edit.names[1:]) for edit in plan.change.edits), "other name", ""),
        (actions.count("rename"), "starter item", " renamed"),
        (actions.count("remove"), "starter item", " removed"),
        (len(plan.held), "text", " held for review as possibly rude"),
    ]
    return [counted(count, noun) + rest for count, noun, rest in counts if count]


def _clashes(plan: ImportPlan) -> list[str]:
    return [
        f"The table differs from what was known in {counted(plan.clashes, 'cell')}, such as:",
        *(f"{thing}: {asked} {new.word}, not {old.word}" for thing, asked, old, new in plan.examples),
    ]
