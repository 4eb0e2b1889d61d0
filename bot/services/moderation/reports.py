"""Players' reports. One hides a thing or question that a member taught, until a moderator decides."""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from bot.game.knowledge.changes import Subject
from bot.game.knowledge.knowledge import Knowledge
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.locks import Locks
from bot.services.moderation.repairs import Done, Moderator, Repairs
from bot.services.owners import is_moderated
from storage import players
from storage.database import Database
from storage.log import reports
from storage.log.reports import ReportRow

DAY = 24 * 3600
# How many reports one user may make in a day or have waiting, and how many may wait in one server.
# More lets a few members hide more of what the others taught.
A_USER, A_SERVER = 3, 20
# The characters of a code that are enough to tell a server's items apart, nearly always.
SHORT_CODE = 4


class Taught(NamedTuple):
    """A thing or question that a member brought."""

    subject: Subject
    ref: str
    name: str

    @property
    def code(self) -> str:
        """It stands for the ref in a button, which has no room for that."""
        return urlsafe_b64encode(hashlib.sha256(f"{self.subject} {self.ref}".encode()).digest()[:12]).decode()


class Waiting(NamedTuple):
    report: ReportRow
    item: Taught


class Reports:
    def __init__(
        self, database: Database, store: KnowledgeStore, repairs: Repairs, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._store = store
        self._repairs = repairs
        self._clock = clock
        self._locks = Locks()

    async def reportable(
        self, owner: str, shown: Iterable[tuple[Subject, str]], name: str = ""
    ) -> list[Taught]:
        """Those of these refs, and of the thing with this name, that a member taught."""
        if not is_moderated(owner):
            return []
        knowledge = await self._store.knowledge(owner)
        indices = [(subject, knowledge.catalogue(subject).at(ref)) for subject, ref in shown]
        if name:
            indices.append(("thing", knowledge.things.find(name)))
        return [
            _taught(knowledge, subject, index)
            for subject, index in dict.fromkeys(indices)
            if index in knowledge.catalogue(subject).from_members
        ]

    async def with_codes(self, owner: str, codes: Collection[str]) -> list[Taught]:
        """The items whose codes begin with these, in the order of the codes."""
        knowledge = await self._store.knowledge(owner)
        subjects: list[Subject] = ["thing", "question"]
        starts = tuple(codes)
        items = {
            item.code: item
            for subject in subjects
            for index in knowledge.catalogue(subject).from_members
            if knowledge.catalogue(subject).successor(index) == index
            and (item := _taught(knowledge, subject, index)).code.startswith(starts)
        }
        found = [item for start in codes for code, item in items.items() if code.startswith(start)]
        if not found:
            raise Refusal("That has been removed already.")
        return found

    async def report(self, owner: str, user_id: int, code: str) -> Taught:
        database, now = self._database, self._clock()
        async with self._locks[owner]:
            item, *_ = await self.with_codes(owner, [code])
            if earlier := await reports.about(database, owner, item.subject, item.ref):
                raise Refusal(
                    "That has been reported already, and is hidden until a moderator decides."
                    if earlier.state == "waiting"
                    else "A moderator has looked at that and kept it, so a report cannot hide it."
                )
            if await players.teaching_ban(database, owner, user_id):
                raise Refusal("While you cannot teach me, you cannot report either. Please tell a moderator.")
            waiting = [each.report for each in await self.waiting(owner)]
            today = await reports.made_by(database, owner, user_id, now - DAY)
            if len({*today, *(each for each in waiting if each.user_id == user_id)}) >= A_USER:
                raise Refusal(
                    f"You have {A_USER} reports waiting or under a day old, which is the most. "
                    "Please tell a moderator about this one."
                )
            if len(waiting) >= A_SERVER:
                raise Refusal("Too many reports are waiting here. Please tell a moderator about this one.")
            await reports.add(database, owner, item.subject, item.ref, user_id, now)
            await self._store.hide_reported(owner)
        return item

    async def waiting(self, owner: str) -> list[Waiting]:
        """Oldest first. A report lapses while its item is removed, merged or undone."""
        if not (rows := await reports.waiting(self._database, owner)):
            return []
        knowledge = await self._store.knowledge(owner)
        return [
            Waiting(row, _taught(knowledge, row.subject, index))
            for row in rows
            if (index := knowledge.catalogue(row.subject).members_item(row.ref)) != NONE
        ]

    async def decide(self, by: Moderator, report: int, *, keep: bool) -> Done | None:
        """Returns the removal, if that was the decision."""
        async with self._locks[by.owner]:
            item = next((item for row, item in await self.waiting(by.owner) if row.id == report), None)
            if not item:
                row = await reports.find(self._database, by.owner, report)
                raise Refusal(
                    f"A moderator has kept that already. /20q-mod {row.subject} remove still removes it."
                    if row and row.state == "kept"
                    else "That has been removed already. /20q-mod history has the entry, to undo it."
                )
            done = None if keep else await self._repairs.remove(by, item.subject, item.name)
            decision: reports.Decision = "kept" if keep else "removed"
            await self._database.write(
                reports.decide(by.owner, item.subject, item.ref, decision, self._clock())
            )
            await self._store.hide_reported(by.owner)
        return done


def _taught(knowledge: Knowledge, subject: Subject, index: int) -> Taught:
    catalogue = knowledge.catalogue(subject)
    return Taught(subject, catalogue.ref(index), catalogue[index].name)
