"""Knowledge, written to a file."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.formats.files.zip import compress
from bot.formats.knowledge.log_codec import read_change
from bot.formats.knowledge.read_write import write_knowledge
from bot.game.knowledge.changes import Change
from bot.game.transfer.export import snapshot_of
from bot.refusal import Refusal
from bot.services.knowledge.replay import Growing, Source, load
from bot.services.knowledge.store import KnowledgeStore
from bot.services.moderation.lookup import index_of
from bot.services.workers import Workers
from storage.log import reports
from storage.transfer import moments, wordings

_FILE_NAMES = {"outline": "breadbox-outline.txt", "qa": "breadbox-qa.txt"}


@dataclass(frozen=True)
class Wanted:
    format: str = "json"
    taught_only: bool = False
    depth: int | None = None
    # Only the branch that leads to this thing.
    thing: str | None = None
    # Whether JSON holds the starter pack's answers too. A table always does.
    with_starter: bool = False


class File(NamedTuple):
    name: str
    data: bytes


class Exports:
    def __init__(self, store: KnowledgeStore, workers: Workers) -> None:
        self._store = store
        self._workers = workers

    async def write(self, owner: str, wanted: Wanted, zip_above: int | None = None) -> File:
        # A table has no tree, and JSON may have the one that is being played. The rest are views of a tree.
        growing: Growing = "if crowded"
        if wanted.format == "csv" or (wanted.format == "json" and self._store.is_regrowing(owner)):
            growing = "never"
        else:
            await self._store.uncrowded(owner)
        return await self._workers.run(_write, self._store.source(owner), wanted, growing, zip_above)


def wordings_of(source: Source) -> list[Change]:
    """Without their votes. They tell what a sum does not: earlier names, and how each scope was taught."""
    return [read_change(text, b"") for text in wordings.changes(source.database, source.owner)]


def _write(source: Source, wanted: Wanted, growing: Growing, zip_above: int | None) -> File:
    if wanted.format in ("json", "csv", "qa") and (wanted.depth is not None or wanted.thing):
        raise Refusal(f"A depth or a branch is for an outline or a picture; {wanted.format} is always whole.")
    # Taken first, so that the file holds all that came before its moment.
    moment = moments.now(source.database, source.owner)
    knowledge = load(source, growing).knowledge
    knowledge.note_reported(
        (report.subject, report.ref) for report in reports.waiting_now(source.database, source.owner)
    )
    with_starter = wanted.format == "csv" or (wanted.format == "json" and wanted.with_starter)
    snapshot = snapshot_of(
        knowledge, wordings_of(source), taught_only=wanted.taught_only, with_starter=with_starter
    )
    snapshot = replace(snapshot, moment=moment)
    branch = None
    if wanted.thing:
        thing = knowledge.things[index_of(knowledge, "thing", wanted.thing)].name
        branch = next((at for at, item in enumerate(snapshot.things) if item.name == thing), None)
        if branch is None:
            raise Refusal(f"Nothing has been taught here about {thing}.")
    title = "What Breadbox was taught" if wanted.taught_only else "Twenty Questions"
    data = write_knowledge(snapshot, wanted.format, title=title, depth=wanted.depth, thing=branch)
    name = _FILE_NAMES.get(wanted.format, f"breadbox.{wanted.format}")
    return File(*compress(name, data)) if zip_above and len(data) > zip_above else File(name, data)
