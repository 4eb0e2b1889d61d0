"""The log as moderators see it: reading, undoing, reviewing and starting over."""

from typing import NamedTuple

from bot.game.tree import NONE
from bot.refusal import Refusal
from bot.services.library import Library
from bot.services.naming import place_of
from storage import entries, owners
from storage.database import Database
from storage.entries import Line

PAGE = 10


class Page(NamedTuple):
    lines: list[Line]
    has_more: bool


class Undone(NamedTuple):
    line: Line
    # The thing that the entry brought, if a later entry keeps it known.
    still_known: str | None


class History:
    def __init__(self, database: Database, library: Library) -> None:
        self._database = database
        self._library = library

    async def page(self, owner: str, page: int, user_id: int | None, thing: str | None) -> Page:
        refs = None
        if thing:
            knowledge = await self._library.knowledge(owner)
            refs = knowledge.things.refs(place_of(knowledge, "thing", thing))
        lines = await entries.lines(
            self._database, owner, PAGE + 1, page * PAGE, user_id=user_id, things=refs
        )
        return Page(lines[:PAGE], len(lines) > PAGE)

    async def undo(self, owner: str, entry: int) -> Undone:
        async with self._library.repairing(owner) as repair:
            if not (line := await entries.line(self._database, owner, entry)):
                raise Refusal(f"There is no entry {entry} here. /20q-mod history lists them.")
            if not await entries.undo(self._database, owner, entry=entry, user_id=None):
                raise Refusal(f"Entry {entry} was already {line.state}.")
            repair.regrow = entry <= repair.through
        things = (await self._library.knowledge(owner)).things
        place = things.at(line.thing) if line.kind == "lesson" and line.thing else NONE
        return Undone(line, things[place].name if place >= things.inherited else None)

    async def undo_user(self, owner: str, user_id: int) -> int:
        async with self._library.repairing(owner) as repair:
            if not (undone := await entries.undo(self._database, owner, entry=None, user_id=user_id)):
                raise Refusal("That user has nothing here to undo.")
            repair.regrow = min(undone) <= repair.through
        return len(undone)

    async def waiting(self, owner: str) -> int:
        return await entries.count_held(self._database, owner)

    async def held(self, owner: str, skip: int) -> Line | None:
        return next(iter(await entries.lines(self._database, owner, 1, skip, state="held")), None)

    async def approve(self, owner: str, entry: int) -> None:
        async with self._library.repairing(owner) as repair:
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
        async with self._library.repairing(owner):
            await self._database.write(*entries.erase(owner, through))
        await self._database.scrub()
