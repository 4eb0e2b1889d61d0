"""Merging a file into knowledge, as one entry that can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.formats.knowledge.limits import check_counts
from bot.formats.knowledge.log_codec import write_change, write_tree
from bot.formats.knowledge.read_write import read_knowledge
from bot.game.knowledge.changes import Change
from bot.game.play.rules import TURNS
from bot.game.transfer.import_plan import ImportOptions, plan_import
from bot.refusal import Refusal
from bot.services.knowledge.replay import Source, replay
from bot.services.knowledge.store import KnowledgeStore
from bot.services.locks import Locks
from bot.services.moderation.exports import wordings_of
from bot.services.moderation.import_report import Report, Way, report_of
from bot.services.owners import is_moderated
from bot.services.workers import Workers
from bot.text.clean import plain
from bot.text.screening import is_rude
from storage import uploads
from storage.database import Database
from storage.log import entries
from storage.log.entries import NewEntry
from storage.transfer import moments
from storage.writer import Statement

SECONDS_TO_CONFIRM = 3600


@dataclass(frozen=True)
class _Plan:
    report: Report
    entries: list[NewEntry]
    tree: str | None
    # What to note of an export, straight after the entries.
    noting: Sequence[Statement] = ()


class Imports:
    """A `way` of None takes a file as it is most likely meant."""

    def __init__(
        self, database: Database, store: KnowledgeStore, workers: Workers, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._store = store
        self._workers = workers
        self._clock = clock
        self._confirming = Locks()

    async def propose(self, owner: str, name: str, data: bytes) -> tuple[int | None, Report]:
        """The upload to confirm, unless it can change nothing, and what would."""
        report = await self._workers.run(_preview, self._store.source(owner), name, data)
        if not report.changes and not report.other_way:
            return None, report
        return await uploads.add(self._database, owner, self._clock(), name, data), report

    async def confirm(self, owner: str, user_id: int, upload: int, way: Way | None = None) -> Report:
        async with self._confirming[upload]:
            if not (file := await uploads.find(self._database, owner, upload)):
                raise Refusal("That import has been done, cancelled, or left for over an hour.")
            return await self.merge(owner, *file, way, user_id, upload)

    async def cancel(self, owner: str, upload: int) -> None:
        await self._database.write(uploads.delete(owner, upload))

    async def merge(
        self,
        owner: str,
        name: str,
        data: bytes,
        way: Way | None = None,
        user_id: int | None = None,
        upload: int = 0,
    ) -> Report:
        async with self._store.repairing(owner) as repair:
            plan = await self._workers.run(_plan, self._store.source(owner), name, data, way)
            adding = entries.add(owner, user_id, self._clock(), *plan.entries) if plan.entries else []
            adding += plan.noting
            storing = [entries.store_tree(owner, plan.tree)] if plan.tree else []
            rows = await self._database.write(*adding, *storing, uploads.delete(owner, upload))
            repair.regrow = bool(adding and not storing)
        return replace(plan.report, entry=rows[0][0] if rows else None)

    async def purge(self) -> None:
        await uploads.purge(self._database, self._clock() - SECONDS_TO_CONFIRM)


def _preview(source: Source, name: str, data: bytes) -> Report:
    return _plan(source, name, data, None).report


def _plan(source: Source, name: str, data: bytes, way: Way | None) -> _Plan:
    imported = read_knowledge(data, no_branch_first=way == "swapped")
    snapshot, is_table = imported.snapshot, imported.format == "csv"
    knowledge, _ = replay(source)
    was_untaught = not moments.now(source.database, source.owner)
    is_held = moments.is_held(source.database, source.owner, snapshot.moment)
    earlier = moments.taken_edits(source.database, source.owner, snapshot.moment)
    options = ImportOptions(way if is_table and way != "swapped" else None, is_table, is_held, earlier)
    reported = {item.name for item in (*snapshot.things, *snapshot.questions) if item.reported}

    def must_wait(text: str) -> bool:
        return is_moderated(source.owner) and (text in reported or is_rude(text))

    plan = plan_import(knowledge, snapshot, options, wordings_of(source), must_wait)
    # Whatever is known must fit in an export.
    check_counts(knowledge.things.count, knowledge.questions.count, knowledge.own_cells + plan.counts["new"])

    report = report_of(imported, plan, is_held=is_held)
    if not report.changes:
        return _Plan(report, [], None)
    made = [NewEntry("import", f"{plain(name)}: {report.changes[0]}", *write_change(plan.change))]
    made += [NewEntry("scope", each.edits[0].names[0], *write_change(each)) for each in plan.scoping]
    for edits in plan.held:
        text = ", ".join(
            dict.fromkeys(text for edit in edits if edit.action != "merge" for text in edit.names)
        )
        made.append(
            NewEntry(f"imported {edits[0].subject}", text, *write_change(Change(edits)), state="held")
        )
    # A copy must play as its original did. A classic tree is kept only if a game can reach all of it.
    tree = plan.tree if was_untaught else None
    keeps_tree = tree and (
        imported.format == "json" or all(depth < TURNS for _, depth, _ in tree.tree.preorder())
    )
    noting = [moments.note_taken(source.owner, snapshot.moment, plan.edits_taken)] if plan.edits_taken else []
    # A table lacks the weights, so the JSON of the same moment still has something to bring.
    if snapshot.moment and not is_held and not is_table:
        noting.append(moments.note_copied(source.owner, snapshot.moment))
    return _Plan(report, made, write_tree(tree) if tree and keeps_tree else None, noting)
