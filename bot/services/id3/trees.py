"""Each owner's stored trees and forests."""

import hashlib
import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from bot.formats.files.decode import quoted
from bot.formats.id3.header import Header
from bot.formats.id3.values import key_of
from bot.refusal import Refusal
from bot.services import owners
from bot.services.id3 import dialogue, jobs
from bot.services.id3.dialogue import Asking, DialogueMove
from bot.services.id3.jobs import Trained, TrainingOptions, View
from bot.services.id3.lecture import Chart
from bot.services.id3.tastes import Taste, Tastes
from bot.services.id3.verdicts import Answered, WaitBasis
from bot.services.locks import Locks
from bot.services.workers import Workers
from bot.text.wording import listed
from storage import schema, uploads
from storage.database import Database, open_database
from storage.id3 import models

T = TypeVar("T")

RESTAURANT = "restaurant"
# In place of a digest. A person's own tree may be relearned, as its attributes and values never change.
OWN_TREE = "own"
LONGEST_NAME = 32
NAME = re.compile(r"\w[\w .'-]*")
# For each server. The terminal's disk is its user's own.
MAX_SERVER_TREES, MAX_SERVER_BYTES = 25, 64 << 20
# A single tree up to this size is consulted in about a millisecond, far less than it takes to reach a worker.
QUICK_BYTES = 8_000
CHARTS_KEPT = 16
# Writing out more would hold a worker for many seconds, to make a file too large to upload.
MOST_NODES_SHOWN = 50_000


@dataclass(frozen=True)
class Stored:
    owner: str
    name: str
    # The fields from `description` on, as the JSON that is stored.
    summary: str
    size: int
    description: str
    # Short, and different for every tree, so that an old button cannot act on a new one.
    digest: str
    trees: int
    # If this is a person's own tree for /wait.
    taste: Taste | None = None

    @staticmethod
    def own(person: str, taste: Taste) -> "Stored":
        if not taste.opinions:
            raise Refusal(
                "You have no tree of your own. Take the quiz, or say what you would do after a verdict."
            )
        return Stored(person, "Would I wait?", "", len(taste.tree), "", OWN_TREE, 1, taste)

    @property
    def waiting(self) -> WaitBasis | None:
        if self.taste:
            return WaitBasis(opinions=self.taste.opinions)
        return WaitBasis(books_tree=self.built_in) if self.name == RESTAURANT else None

    @property
    def built_in(self) -> bool:
        return self.owner == models.EVERYONE

    def check_deletable(self) -> None:
        if self.built_in:
            raise Refusal("That is the book's own tree, which cannot be deleted.")


class Training(NamedTuple):
    trained: Trained
    # What happened, or what there is to confirm.
    outcome: str
    # The id to confirm, if the tree is not stored yet.
    upload: int | None = None


class Models:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self.tastes = Tastes(database)
        # Learning and showing each keep to one worker, which leaves another for clicks.
        self._locks = Locks()
        self._charts: dict[object, Chart] = {}

    async def listing(self, owner: str) -> list[Stored]:
        return [Stored(*row, **json.loads(row[2])) for row in await models.listing(self._database, owner)]

    async def named(self, owner: str, name: str) -> Stored:
        trees = {stored.name: stored for stored in await self.listing(owner)}
        if key_of(name) not in trees:
            raise Refusal(f"There is no tree called {quoted(name)}. There are: {listed(list(trees))}.")
        return trees[key_of(name)]

    async def for_waiting(self, owner: str, person: str) -> Stored:
        """The person's own tree if they use it, and otherwise the owner's restaurant tree."""
        taste = await self.tastes.of(person)
        return Stored.own(person, taste) if taste.in_use else await self.named(owner, RESTAURANT)

    async def with_digest(self, owner: str, digest: str) -> Stored:
        for stored in await self.listing(owner):
            if stored.digest == digest:
                return stored
        raise _changed()

    async def read(self, stored: Stored) -> bytes:
        if stored.taste:
            return stored.taste.tree
        data = await models.read(self._database, stored.owner, stored.name, stored.summary, stored.size)
        if data is None:
            raise _changed()
        return data

    async def check_room(self, owner: str, name: str, size: int = 0) -> None:
        if not NAME.fullmatch(name := key_of(name)) or len(name) > LONGEST_NAME:
            raise Refusal(f"A tree's name is up to {LONGEST_NAME} letters, digits, spaces and hyphens.")
        sizes = [each.size for each in await self.listing(owner) if not each.built_in and each.name != name]
        if owner != owners.TERMINAL and len(sizes) >= MAX_SERVER_TREES:
            raise Refusal(f"A server may have {MAX_SERVER_TREES} trees. Delete one first.")
        if owner != owners.TERMINAL and size + sum(sizes) > MAX_SERVER_BYTES:
            limit = f"A server's trees may take {MAX_SERVER_BYTES >> 20} MiB in all."
            raise Refusal(f"{limit} Delete one, or train a smaller one.")

    async def store(self, owner: str, name: str, trained: Trained) -> str:
        """Return what happened, as a sentence."""
        name = key_of(name)
        await self.check_room(owner, name, len(trained.data))
        before = await self._existing(owner, name)
        await models.save(self._database, owner, name, _summary(name, trained), trained.data)
        if before and before.built_in:
            return f"Stored as {quoted(name)}. Deleting it brings back the book's tree."
        return f"Stored as {quoted(name)}{', in place of the old one' if before else ''}."

    async def train(self, owner: str, name: str, data: bytes, how: TrainingOptions, now: float) -> Training:
        """The tree is stored, unless it would replace another. Then it waits for `confirm`."""
        await self.check_room(owner, name := key_of(name))
        async with self._turn("learning", owner):
            trained = await self._workers.run(jobs.train, data, how)
            old = await self._existing(owner, name)
            if old is None or old.built_in:
                return Training(trained, await self.store(owner, name, trained))
        await self.check_room(owner, name, len(trained.data))
        waiting = json.dumps([name, old.digest, trained.summary, trained.trees])
        upload = await uploads.add(self._database, owner, now, waiting, trained.data)
        loss = f"The old one and its examples cannot be brought back. It is: {old.description}."
        return Training(trained, f"Replace {quoted(name)}?\n{loss}", upload)

    async def confirm(self, owner: str, upload: int) -> str:
        """Store a tree that waits to replace another. Return what happened."""
        async with self._locks[upload]:
            if not (found := await uploads.find(self._database, owner, upload)):
                raise Refusal("That has been done, cancelled, or left for over an hour.")
            name, old_digest, summary, trees = json.loads(found[0])
            if (old := await self._existing(owner, name)) and not old.built_in and old.digest != old_digest:
                raise _changed()
            outcome = await self.store(owner, name, Trained(found[1], summary, trees, [], []))
            await self._database.write(uploads.delete(owner, upload))
            return outcome

    async def _existing(self, owner: str, name: str) -> Stored | None:
        return next((each for each in await self.listing(owner) if each.name == name), None)

    async def classify(
        self, owner: str, stored: Stored, data: bytes, header: Header
    ) -> tuple[bytes, list[str]]:
        async with self._turn("learning", owner):
            return await self._workers.run(jobs.classify_rows, await self.read(stored), data, header)

    async def delete(self, stored: Stored) -> str:
        stored.check_deletable()
        await models.delete(self._database, stored.owner, stored.name)
        restored = " The book's tree is back." if stored.name == RESTAURANT else ""
        return f"Deleted {quoted(stored.name)}.{restored}"

    async def show(self, owner: str, stored: Stored, view: View) -> bytes:
        return await self.examine(owner, stored, jobs.show, stored.name, view, MOST_NODES_SHOWN)

    async def examine(self, owner: str, stored: Stored, job: Callable[..., T], *arguments: object) -> T:
        """Run a short job on the stored tree's bytes."""
        async with self._turn("showing", owner):
            return await self._workers.run(job, await self.read(stored), *arguments)

    async def chart(self, owner: str, stored: Stored, job: Callable[[bytes, bool], Chart]) -> Chart:
        # A server's copy of the book's tree has the same digest, but charts of its own.
        key = stored.owner, stored.digest, job
        if chart := self._charts.get(key):
            return chart
        async with self._turn("learning", owner):
            if key not in self._charts:
                chart = await self._workers.run(job, await self.read(stored), stored.built_in)
                self._charts = dict(list(self._charts.items())[1 - CHARTS_KEPT :]) | {key: chart}
            return self._charts[key]

    async def consult(self, stored: Stored, move: DialogueMove) -> Asking | Answered:
        data, move = await self.read(stored), replace(move, waiting=stored.waiting)
        if len(data) <= QUICK_BYTES and stored.trees == 1 and not move.flip:
            return dialogue.step(data, move)
        return await self._workers.run(dialogue.step, data, move)

    @asynccontextmanager
    async def _turn(self, queue: str, owner: str) -> AsyncIterator[None]:
        """One job at a time. Owners alternate, so that one server's many requests do not delay another's."""
        async with self._locks[f"{queue} {owner}"], self._locks[queue]:
            yield


@asynccontextmanager
async def open_with_books_tree(path: Path, *, write: bool) -> AsyncIterator[Database]:
    """The database, in today's format and with the book's tree in it, even if it is only to be read."""
    if not write and not schema.is_current(path):
        async with open_with_books_tree(path, write=True):
            pass
    async with open_database(path, write=write) as database:
        if write:
            # An earlier release may have stored it otherwise, such as with its ranges out of order.
            # It is passed as text, since detecting an encoding would load 27 MB of models for good.
            book = jobs.train(jobs.shipped(RESTAURANT).decode("utf-8-sig"), TrainingOptions())
            summary = _summary(RESTAURANT, book)
            if not await models.read(database, models.EVERYONE, RESTAURANT, summary, len(book.data)):
                await models.save(database, models.EVERYONE, RESTAURANT, summary, book.data)
        yield database


def _summary(name: str, trained: Trained) -> str:
    digest = hashlib.sha256(name.encode() + trained.data).hexdigest()[:10]
    return json.dumps({"description": trained.summary, "digest": digest, "trees": trained.trees})


def _changed() -> Refusal:
    return Refusal("That tree has since been retrained or deleted. Please use the command again.")
