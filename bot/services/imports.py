"""Merging a file into knowledge, as one entry that can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.formats.knowledge import read_knowledge
from bot.formats.limits import MAX_ANSWERS, MAX_QUESTIONS, MAX_THINGS
from bot.formats.stored import write_change, write_cutting
from bot.game.changes import Change
from bot.game.merging import Merger, Reading, merge
from bot.game.names import plain
from bot.game.planting import levels
from bot.game.rules import TURNS
from bot.game.screening import is_rude
from bot.refusal import Refusal
from bot.services.library import Library
from bot.services.loading import Source, replay
from bot.services.owners import is_moderated
from bot.services.workers import Workers
from storage import entries, uploads
from storage.database import Database
from storage.entries import NewEntry
from storage.writer import Statement

# How long a moderator has to confirm.
KEPT_SECONDS = 3600
_EXAMPLES = 5


@dataclass(frozen=True)
class Report:
    """What an import changes, in plain lines."""

    changes: list[str]
    notes: list[str]


@dataclass(frozen=True)
class _Plan:
    report: Report
    entries: list[NewEntry]
    tree: str | None


class Imports:
    """A table is read as `reading` says or, with None, as its cells suggest."""

    def __init__(
        self, database: Database, library: Library, workers: Workers, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._library = library
        self._workers = workers
        self._clock = clock

    async def propose(
        self, owner: str, name: str, data: bytes, reading: Reading | None
    ) -> tuple[int, Report]:
        """What would change, and the upload to confirm, which is 0 if nothing would."""
        report = await self._workers.run(_preview, self._library.source(owner), name, data, reading)
        return await uploads.add(
            self._database, owner, self._clock(), name, data
        ) if report.changes else 0, report

    async def confirm(
        self, owner: str, user_id: int, upload: int, reading: Reading | None
    ) -> tuple[int, Report]:
        async with self._library.repairing(owner) as repair:
            if not (file := await uploads.find(self._database, owner, upload)):
                raise Refusal("That import has been done, cancelled, or left for over an hour.")
            plan = await self._workers.run(_plan, self._library.source(owner), *file, reading)
            repair.regrow = bool(plan.entries and not plan.tree)
            return await self._commit(owner, user_id, plan, [uploads.delete(owner, upload)]), plan.report

    async def cancel(self, owner: str, upload: int) -> None:
        await self._database.write(uploads.delete(owner, upload))

    async def merge(self, owner: str, name: str, data: bytes, reading: Reading | None = None) -> Report:
        """Import without asking first."""
        async with self._library.repairing(owner) as repair:
            plan = await self._workers.run(_plan, self._library.source(owner), name, data, reading)
            repair.regrow = bool(plan.entries and not plan.tree)
            await self._commit(owner, None, plan, [])
        return plan.report

    async def purge(self) -> None:
        await uploads.purge(self._database, self._clock() - KEPT_SECONDS)

    async def _commit(self, owner: str, user_id: int | None, plan: _Plan, also: Sequence[Statement]) -> int:
        adding = entries.add(owner, user_id, self._clock(), *plan.entries) if plan.entries else []
        planting = [entries.store_tree(owner, plan.tree)] if plan.tree else []
        rows = await self._database.write(*adding, *planting, *also)
        return int(rows[0][0]) if rows else 0


def _preview(source: Source, name: str, data: bytes, reading: Reading | None) -> Report:
    return _plan(source, name, data, reading).report


def _plan(source: Source, name: str, data: bytes, reading: Reading | None) -> _Plan:
    imported = read_knowledge(data)
    knowledge, _ = replay(source)
    was_untaught = knowledge.size == 0
    by_format: dict[str, Reading | None] = {"json": "copy", "qa": "answers", "csv": reading}
    screen = is_rude if is_moderated(source.owner) else lambda text: False
    merger = merge(knowledge, imported.bundle, by_format[imported.format], screen)
    for count, limit, what in (
        (knowledge.things.count, MAX_THINGS, "things"),
        (knowledge.questions.count, MAX_QUESTIONS, "questions"),
        (knowledge.own_cells + merger.new_answers, MAX_ANSWERS, "answers"),
    ):
        if count > limit:
            raise Refusal(f"That would bring the tree to over {limit:,} {what}, the most that it may hold.")

    report = Report(_changes(merger), imported.notes)
    if not report.changes:
        return _Plan(report, [], None)
    made = [NewEntry("import", f"{plain(name)}: {report.changes[0]}", *write_change(merger.change))]
    for edits in merger.held:
        text = ", ".join(dict.fromkeys(text for edit in edits for text in edit.names))
        made.append(
            NewEntry(f"imported {edits[0].subject}", text, *write_change(Change(edits)), state="held")
        )
    # A copy must play as its original did. A classic tree is kept only if a game can reach all of it.
    tree = merger.tree if was_untaught else None
    keeps_tree = tree and (imported.format == "json" or len(levels(tree.tree)) <= TURNS)
    return _Plan(report, made, write_cutting(tree) if tree and keeps_tree else None)


def _changes(merger: Merger) -> list[str]:
    def counted(count: int, noun: str, rest: str = "") -> list[str]:
        return [f"{count:,} {noun}{'' if count == 1 else 's'}{rest}"] if count else []

    def examples(names: list[str]) -> str:
        return f" ({', '.join(names[:_EXAMPLES])}{', …' if len(names) > _EXAMPLES else ''})"

    actions = [edit.action for edit in merger.change.edits]
    changed = {
        "answers": " added to what is known",
        "corrections": " corrected, in place of what is known",
        "copy": " brought up to date",
    }
    return [
        *counted(len(merger.new_things), "new thing", examples(merger.new_things)),
        *counted(len(merger.new_questions), "new question"),
        *counted(merger.new_answers, "new answer"),
        *counted(merger.changed_answers, "answer", changed[merger.reading]),
        *counted(merger.more_popular, "known thing", " made more popular"),
        *counted(sum(len(edit.names[1:]) for edit in merger.change.edits), "other name"),
        *counted(actions.count("rename"), "starter item", " renamed"),
        *counted(actions.count("remove"), "starter item", " removed"),
        *counted(len(merger.held), "text", " held for review as possibly rude"),
    ]
