"""A moderator's changes to things and questions. Each is one entry in the log."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bot.formats.knowledge.log_codec import write_change
from bot.game.guessing import tuning
from bot.game.knowledge.changes import VOTE, Change, Edit, Subject
from bot.game.knowledge.inventory import Inventory
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.answers import Answer
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import NONE
from bot.refusal import Refusal
from bot.services.knowledge.replay import pack_of
from bot.services.knowledge.store import KnowledgeStore
from bot.services.moderation.lookup import candidates, index_of
from bot.text.validate import as_typed, checked_question, checked_thing
from storage.database import Database
from storage.log import entries

# A small log loads sooner than this, and then even the first letter typed finds what was taught.
_SECONDS_TO_COMPLETE = 0.2


class Moderator(NamedTuple):
    owner: str
    user_id: int


class Done(NamedTuple):
    entry: int
    summary: str


class Beliefs(NamedTuple):
    thing: Item
    # Yes first, no last.
    answers: list[tuple[str, Answer]]


# The summary, the change, and the ref of the thing that it is about.
_Planned = tuple[str, Change, str | None]


class Repairs:
    def __init__(self, database: Database, store: KnowledgeStore, clock: Callable[[], float]) -> None:
        self._database = database
        self._store = store
        self._clock = clock

    async def complete(self, owner: str, subject: Subject, typed: str, limit: int) -> list[str]:
        """Discord cannot wait for this, so while the owner's knowledge loads, the pack's names must do."""
        known = await self._store.knowledge_within(owner, _SECONDS_TO_COMPLETE)
        inventory = known or Inventory(pack_of(self._store.source(owner)))
        return await asyncio.to_thread(candidates, inventory, subject, typed, limit)

    async def beliefs(self, owner: str, typed: str) -> Beliefs:
        knowledge = await self._store.knowledge(owner)
        thing = index_of(knowledge, "thing", typed)
        shares = knowledge.beliefs(thing).items()
        answers = [(knowledge.questions[question].name, Answer.nearest(share)) for question, share in shares]
        return Beliefs(knowledge.things[thing], sorted(answers, key=lambda pair: -pair[1].value))

    async def rename(self, by: Moderator, subject: Subject, typed: str, wanted: str) -> Done:
        def planned(knowledge: Knowledge) -> _Planned:
            catalogue, index = knowledge.catalogue(subject), index_of(knowledge, subject, typed)
            old = catalogue[index].name
            name = checked_thing(wanted) if subject == "thing" else checked_question(wanted)
            if subject == "thing" and catalogue.key(wanted) == catalogue.key(old):
                # Only the article or the case is being put right, so tidying would undo the repair.
                name = as_typed(wanted)
            if (holder := catalogue.find(name)) not in (NONE, index):
                raise Refusal(f"“{name}” already means “{catalogue[holder].name}”. Merge the two instead.")
            if name == old:
                raise Refusal(f"It is “{old}” already.")
            return _edit(
                f"Changed “{old}” to “{name}”", Edit(subject, "rename", catalogue.ref(index), [name])
            )

        return await self._repair(by, planned, regrow=False)

    async def merge(self, by: Moderator, subject: Subject, typed: str, into: str) -> Done:
        def planned(knowledge: Knowledge) -> _Planned:
            catalogue = knowledge.catalogue(subject)
            goes, stays = index_of(knowledge, subject, typed), index_of(knowledge, subject, into)
            if goes == stays:
                raise Refusal(f"Those are one {subject} already: “{catalogue[goes].name}”.")
            summary = f"Merged “{catalogue[goes].name}” into “{catalogue[stays].name}”"
            # Adding it again keeps the two one, if the entry that brought it is undone.
            keeping = Edit(subject, "add", catalogue.ref(stays), [catalogue[stays].name])
            return _edit(summary, keeping, Edit(subject, "merge", catalogue.ref(goes), [keeping.ref]))

        return await self._repair(by, planned)

    async def remove(self, by: Moderator, subject: Subject, typed: str) -> Done:
        def planned(knowledge: Knowledge) -> _Planned:
            catalogue, index = knowledge.catalogue(subject), index_of(knowledge, subject, typed)
            return _edit(f"Removed “{catalogue[index].name}”", Edit(subject, "remove", catalogue.ref(index)))

        return await self._repair(by, planned)

    async def correct(self, by: Moderator, typed_thing: str, typed_question: str, answer: Answer) -> Done:
        def planned(knowledge: Knowledge) -> _Planned:
            thing = index_of(knowledge, "thing", typed_thing)
            question = index_of(knowledge, "question", typed_question)
            vote = np.array(
                [
                    (
                        0,
                        0,
                        tuning.CORRECTION_WEIGHT * answer.value,
                        tuning.CORRECTION_WEIGHT * (1 - answer.value),
                    )
                ],
                VOTE,
            )
            ref = knowledge.things.ref(thing)
            summary = (
                f"Corrected {knowledge.things[thing].name}: "
                f"{knowledge.questions[question].name} {answer.word.capitalize()}"
            )
            return summary, Change((), [ref], [knowledge.questions.ref(question)], vote, corrections=1), ref

        return await self._repair(by, planned)

    async def _repair(
        self, by: Moderator, planned: Callable[[Knowledge], _Planned], *, regrow: bool = True
    ) -> Done:
        async with self._store.repairing(by.owner) as repair:
            summary, change, thing = planned(repair.knowledge)
            entry = entries.NewEntry("repair", summary, *write_change(change), thing)
            if any(edit.subject == "question" and edit.action != "remove" for edit in change.edits):
                # The knowledge is loaded again: a merge changes the answers of every thing, which takes too
                # long for the event loop, and reverse games list the wordings once for each Knowledge.
                [(entry_id, _)] = await self._database.write(*entries.add(*by, self._clock(), entry))
            else:
                entry_id, repair.reload = await self._store.add(*by, self._clock(), entry), "never"
            repair.regrow_later = regrow
        return Done(entry_id, summary)


def _edit(summary: str, *edits: Edit) -> _Planned:
    return summary, Change(edits), edits[-1].ref if edits[-1].subject == "thing" else None
