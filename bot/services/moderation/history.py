"""The log as moderators see it: reading, undoing, reviewing and starting over."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.formats.knowledge.log_codec import read_change
from bot.game.knowledge.knowledge import Knowledge
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.moderation import undoing
from bot.services.moderation.lookup import index_of
from bot.services.moderation.reset import plan_reset
from storage import owners, players
from storage.database import Database
from storage.log import entries, lines, reports
from storage.log.entries import StoredEntry
from storage.log.lines import About, Line

PAGE = 10


class Page(NamedTuple):
    lines: list[Line]
    has_more: bool


class Undone(NamedTuple):
    # A lesson counts once, with its follow-ups.
    entries: int
    # Things that these entries brought, and that other entries keep known.
    still_known: list[str]


class History:
    def __init__(self, database: Database, store: KnowledgeStore, clock: Callable[[], float]) -> None:
        self._database = database
        self._store = store
        self._clock = clock

    async def page(self, owner: str, page: int, user_id: int | None, thing: str | None) -> Page:
        about = None
        if thing:
            knowledge, log = (
                await self._store.knowledge(owner),
                await entries.but_games(self._database, owner),
            )
            about = await asyncio.to_thread(_about, knowledge, log, thing)
        found = await lines.page(self._database, owner, PAGE + 1, page * PAGE, user_id, about)
        return Page(found[:PAGE], len(found) > PAGE)

    async def undo(self, owner: str, entry: int) -> tuple[Line, Undone]:
        line = await self._line(owner, entry)
        if line.state in ("undone", "rejected"):
            raise Refusal(f"Entry {entry} was already {line.state}.")
        if not (undone := await self._undo(owner, entry=entry)).entries:
            raise Refusal(f"Entry {entry} was already undone.")
        return line, undone

    async def take_back(self, owner: str, entry: int) -> None:
        """Undo a game, if a moderator has not. Play goes on at once, and forgets it a moment later."""
        async with self._store.repairing(owner) as repair:
            await entries.undo(self._database, owner, entry=entry)
            repair.reload = "later"

    async def player_of(self, owner: str, user_id: int) -> int:
        if not (player := await players.player_of(self._database, owner, user_id)):
            raise Refusal("That user has nothing here to undo.")
        return player

    async def undo_player(self, owner: str, player: int) -> Undone:
        return await self._undo(owner, player=player)

    async def waiting(self, owner: str) -> int:
        return await lines.count_held(self._database, owner)

    async def held(self, owner: str, skip: int) -> Line | None:
        return await lines.held(self._database, owner, skip)

    async def approve(self, owner: str, entry: int, *, rejected: bool = False) -> Line | None:
        """Approve an entry that is held, or one that was rejected. If it no longer is, returns its line."""
        async with self._store.repairing(owner) as repair:
            line = await self._line(owner, entry)
            if line.state != ("rejected" if rejected else "held"):
                repair.reload = "never"
                return line
            # What a moderator has read and approved, no report can hide.
            seen = await entries.but_games(self._database, owner, entry=entry)
            keeping = [
                reports.decide(owner, edit.subject, edit.ref, "kept", self._clock())
                for edit in undoing.edits_of([each for each in seen if each.state == line.state])
                if edit.action == "add" and not repair.knowledge.catalogue(edit.subject).knows(edit.ref)
            ]
            await self._database.write(*entries.approve(owner, entry, line.state), *keeping)
            repair.regrow_later = entry <= repair.through
        return None

    async def reject(self, owner: str, entry: int) -> Line | None:
        """If the entry is no longer held, returns its line."""
        async with self._store.repairing(owner) as repair:
            repair.reload = "never"
            return (
                None if await entries.reject(self._database, owner, entry) else await self._line(owner, entry)
            )

    async def reject_through(self, owner: str, entry: int) -> None:
        await entries.reject_through(self._database, owner, entry)

    async def reviews_all(self, owner: str) -> bool:
        return bool((await owners.find(self._database, owner)).review_all)

    async def review_all(self, owner: str, wanted: bool) -> None:
        await owners.set_review_all(self._database, owner, wanted)

    async def newest(self, owner: str) -> int:
        return await entries.newest(self._database, owner)

    async def reset(self, owner: str, through: int) -> str:
        """Erases no more than the export that the moderator was given. Returns what to say of the rest."""
        async with self._store.repairing(owner) as repair:
            later = await entries.later_than(self._database, owner, through)
            plan = plan_reset(repair.knowledge, later)
            await self._database.write(
                *entries.erase(owner, max([through, *(each.id for each in later)]), plan.kept),
                reports.erase(owner, plan.refs),
                *(entries.add(owner, None, self._clock(), plan.carried) if plan.carried else ()),
            )
        await self._database.scrub()
        return plan.remark

    async def _line(self, owner: str, entry: int) -> Line:
        if not (line := await lines.find(self._database, owner, entry)):
            raise Refusal(f"There is no entry {entry} here.")
        return line

    async def _undo(self, owner: str, entry: int | None = None, player: int | None = None) -> Undone:
        database, source = self._database, self._store.source(owner)
        async with self._store.repairing(owner) as repair:
            found = await entries.but_games(database, owner, entry=entry, player=player)
            live = [each for each in found if each.state == "live"]
            await asyncio.to_thread(undoing.check_keeps_apart, source, repair.knowledge, live)
            undone = await entries.undo(database, owner, entry=entry, player=player)
            repair.regrow_later = any(each <= repair.through for each, _ in undone)
        count = len({part_of or each for each, part_of in undone})
        # The undo is saved, so a failure to load must not be reported as its own.
        if not (knowledge := await self._store.knowledge_within(owner, 0)):
            return Undone(count, [])
        survivors = await asyncio.to_thread(undoing.survivors, knowledge, live)
        games = {
            thing: await undoing.games_that_alone_keep(database, owner, knowledge, thing)
            for thing in survivors
        }
        if any(games.values()):
            async with self._store.repairing(owner):
                for game in (game for some in games.values() for game in some):
                    await entries.undo(database, owner, entry=game)
        return Undone(count, [knowledge.things[thing].name for thing in survivors if not games[thing]])


def _about(knowledge: Knowledge, log: Sequence[StoredEntry], typed: str) -> About:
    """The thing may be known, or removed, or named only by entries that are held, undone or rejected."""
    things, key = knowledge.things, knowledge.things.key(typed)
    changes = {entry.id: read_change(entry.change, b"") for entry in log}
    edits = [
        (entry, edit) for entry, change in changes.items() for edit in change.edits if edit.subject == "thing"
    ]
    refs = {
        edit.ref
        for _, edit in edits
        if edit.action == "add" and things.at(edit.ref) == NONE and things.key(edit.names[0]) == key
    }
    index = things.find(typed) if things.find(typed) != NONE else things.removed(typed)
    if index != NONE or not refs:
        refs.update(things.refs(index_of(knowledge, "thing", typed) if index == NONE else index))
    return About(refs, {entry for entry, edit in edits if edit.ref in refs})
