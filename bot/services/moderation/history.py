"""The log as moderators see it: reading, undoing, reviewing and starting over."""

from typing import NamedTuple

from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.moderation.lookup import index_of
from storage import entries, owners, players
from storage.database import Database
from storage.entries import Line

PAGE = 10


class Page(NamedTuple):
    lines: list[Line]
    has_more: bool


class Undone(NamedTuple):
    entries: int
    # Things that these lessons brought, and that other entries keep known.
    still_known: list[str]


class History:
    def __init__(self, database: Database, store: KnowledgeStore) -> None:
        self._database = database
        self._store = store

    async def page(self, owner: str, page: int, user_id: int | None, thing: str | None) -> Page:
        """Won games would crowd out the rest, so they show only under a filter."""
        refs = None
        if thing:
            knowledge = await self._store.knowledge(owner)
            things = knowledge.things
            removed = things.removed(thing) if things.find(thing) == NONE else NONE
            refs = things.refs(index_of(knowledge, "thing", thing) if removed == NONE else removed)
        but_not = None if thing or user_id else "win"
        lines = await entries.lines(
            self._database, owner, PAGE + 1, page * PAGE, user_id=user_id, things=refs, but_not=but_not
        )
        return Page(lines[:PAGE], len(lines) > PAGE)

    async def undo(self, owner: str, entry: int) -> tuple[Line, Undone]:
        if not (line := await entries.line(self._database, owner, entry)):
            raise Refusal(f"There is no entry {entry} here.")
        if line.state in ("undone", "rejected"):
            raise Refusal(f"Entry {entry} was already {line.state}.")
        return line, await self._undo(owner, entry=entry)

    async def player_of(self, owner: str, user_id: int) -> int:
        if not (player := await players.player_of(self._database, owner, user_id)):
            raise Refusal("That user has nothing here to undo.")
        return player

    async def undo_player(self, owner: str, player: int) -> Undone:
        return await self._undo(owner, player=player)

    async def waiting(self, owner: str) -> int:
        return await entries.count_held(self._database, owner)

    async def held(self, owner: str, skip: int) -> Line | None:
        return next(iter(await entries.lines(self._database, owner, 1, skip, state="held")), None)

    async def approve(self, owner: str, entry: int) -> None:
        async with self._store.repairing(owner) as repair:
            approved = await entries.decide(self._database, owner, entry, "live")
            repair.regrow = approved and entry <= repair.through

    async def reject(self, owner: str, entry: int) -> None:
        await entries.decide(self._database, owner, entry, "rejected")

    async def reject_through(self, owner: str, entry: int) -> None:
        await entries.reject_through(self._database, owner, entry)

    async def reviews_all(self, owner: str) -> bool:
        return bool((await owners.find(self._database, owner)).review_all)

    async def review_all(self, owner: str, wanted: bool) -> None:
        await owners.set_review_all(self._database, owner, wanted)

    async def newest(self, owner: str) -> int:
        return await entries.newest(self._database, owner)

    async def reset(self, owner: str, through: int) -> None:
        """Erases no more than the export that the moderator was given."""
        async with self._store.repairing(owner):
            await self._database.write(*entries.erase(owner, through))
        await self._database.scrub()

    async def _undo(self, owner: str, entry: int | None = None, player: int | None = None) -> Undone:
        async with self._store.repairing(owner) as repair:
            undone = await entries.undo(self._database, owner, entry=entry, player=player)
            repair.regrow = any(each <= repair.through for each, _, _ in undone)
        things = (await self._store.knowledge(owner)).things
        indices = {things.at(thing) for _, kind, thing in undone if kind == "lesson" and thing}
        return Undone(
            len(undone), [things[index].name for index in sorted(indices) if index >= things.inherited]
        )
