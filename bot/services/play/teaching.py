"""Learning from finished games, in Discord and the terminal alike."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.formats.knowledge.log_codec import write_change
from bot.game.play.game import Game
from bot.game.play.lesson_changes import Contribution, Difference, differences, game_about
from bot.game.play.lesson_dialogue import Draft, Lesson, Reply
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.owners import is_moderated
from bot.text.screening import is_rude
from storage import owners, players
from storage.database import Database
from storage.log import entries
from storage.log.entries import NewEntry

HOUR = 3600
_BANS = {
    "blocked": "A moderator has turned off teaching for you here.",
    "forgotten": "You have had your games forgotten twice in a day, so you can teach again tomorrow.",
}


class Win(NamedTuple):
    differences: tuple[Difference, ...] = ()
    # The player whose lesson made it possible.
    teacher: int | None = None
    contribution: Contribution | None = None


class Teaching:
    """The user is None in the terminal."""

    def __init__(
        self, database: Database, store: KnowledgeStore, clock: Callable[[], float], per_hour: int
    ) -> None:
        self._database = database
        self._store = store
        self._clock = clock
        self._per_hour = per_hour

    async def win(self, owner: str, play: Game) -> Win:
        """What there is to say about a won game, and to learn from it."""
        knowledge = await self._store.knowledge(owner)
        if (thing := knowledge.things.at(play.turns[-1].ref)) == NONE:
            return Win()
        found = tuple(differences(knowledge, play, thing))
        return Win(found, knowledge.teachers.get(thing), game_about(knowledge, play, thing))

    async def entry_for(self, owner: str, user_id: int | None, win: Win) -> NewEntry | None:
        """What a win adds to the log, if anything. The caller has checked that the user is not blocked."""
        if win.contribution is None:
            return None
        is_own = win.teacher and await players.user_of(self._database, win.teacher) == user_id
        return _entry(owner, win.contribution)._replace(teacher=None if is_own else win.teacher)

    async def record_win(self, owner: str, user_id: int | None, win: Win) -> None:
        if not await self.is_blocked(owner, user_id) and (entry := await self.entry_for(owner, user_id, win)):
            await self._store.add(owner, user_id, self._clock(), entry)

    async def advance(self, owner: str, user_id: int | None, play: Game, draft: Draft, reply: Reply) -> Draft:
        """Take one step of a lesson, and commit what it teaches."""
        await self.check_may_teach(owner, user_id)
        draft, entry = await self.next_step(owner, user_id, play, draft, reply)
        if entry:
            await self._store.add(owner, user_id, self._clock(), entry)
        return draft

    async def next_step(
        self, owner: str, user_id: int | None, play: Game, draft: Draft, reply: Reply
    ) -> tuple[Draft, NewEntry | None]:
        """The next draft, and the log entry that the caller must commit before showing it.

        The caller has checked that the user may teach.
        """
        knowledge = await self._store.knowledge(owner)
        before = draft
        draft, contribution = Lesson(knowledge, play).advance(draft, reply)
        if contribution is None:
            return draft, None
        entry = _entry(owner, contribution)
        if before.was_known:
            draft = replace(draft, entry=draft.entry or await self._first_entry(owner, user_id, draft))
            entry = entry._replace(part_of=draft.entry)
        if contribution.kind == "lesson" and not before.saved:
            await self.check_hourly_limit(owner, user_id)
        if contribution.kind == "lesson" and is_moderated(owner):
            edits = contribution.change.edits
            new_text = [
                edit.names[0] for edit in edits if knowledge.catalogue(edit.subject).at(edit.ref) == NONE
            ]
            if any(map(is_rude, new_text)) or (
                user_id and (await owners.find(self._database, owner)).review_all
            ):
                draft, entry = Draft("done", draft.thing, held=True), entry._replace(state="held")
        return draft, entry

    async def runners_up(self, owner: str, play: Game, count: int) -> list[Item]:
        knowledge = await self._store.knowledge(owner)
        return [knowledge.things[thing] for thing in play.runners_up(knowledge, count)]

    async def _first_entry(self, owner: str, user_id: int | None, draft: Draft) -> int | None:
        """The entry that named a lesson's thing. Until it has a part, it is the user's newest on it."""
        return await entries.newest_about(self._database, owner, user_id, draft.thing_ref)

    async def is_blocked(self, owner: str, user_id: int | None) -> bool:
        return user_id is not None and bool(await players.teaching_ban(self._database, owner, user_id))

    async def check_may_teach(self, owner: str, user_id: int | None) -> None:
        if user_id is not None and (ban := await players.teaching_ban(self._database, owner, user_id)):
            raise Refusal(f"{_BANS[ban]} You can still play.")

    async def check_hourly_limit(self, owner: str, user_id: int | None) -> None:
        """It limits lessons that bring text. One that has begun may be finished."""
        if user_id is None:
            return
        now = self._clock()
        times = await entries.times_by(self._database, owner, user_id, "lesson", now - HOUR)
        if len(times) >= self._per_hour:
            minutes = math.ceil((times[-self._per_hour] + HOUR - now) / 60)
            raise Refusal(
                f"You have reached the limit of {self._per_hour} lessons an hour. "
                f"Teach me this one in {minutes} min; the button will still work."
            )


def _entry(owner: str, contribution: Contribution) -> NewEntry:
    # The cap stops one player from outvoting the others, so a tree with a single user needs none.
    change = contribution.change if is_moderated(owner) else replace(contribution.change, capped=False)
    return NewEntry(contribution.kind, contribution.summary, *write_change(change), contribution.thing_ref)
