"""Each owner's stored trees and forests."""

import asyncio
import hashlib
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.formats.files.decode import quoted
from bot.formats.id3.column_types import folded
from bot.refusal import Refusal
from bot.services import owners
from bot.services.id3 import dialogue, jobs
from bot.services.id3.dialogue import Answered, Asking, Move
from bot.services.id3.jobs import Recipe, Trained
from bot.services.locks import Locks
from bot.services.workers import Workers
from bot.text.wording import listed
from storage import models
from storage.database import Database

RESTAURANT = "restaurant"
LONGEST_NAME = 32
NAME = re.compile(r"\w[\w .'-]*")
# For each server. The terminal's disk is its user's own.
MAX_TREES, MAX_BYTES = 25, 64 << 20
# A single tree up to this size is consulted in about a millisecond, far less than it takes to reach a worker.
QUICK_BYTES = 8_000
CURVES_KEPT = 16
# Writing out more would hold a worker for many seconds, to make a file too large to upload.
MOST_NODES_SHOWN = 50_000


@dataclass(frozen=True)
class Stored:
    owner: str
    name: str
    # JSON, with a description, the digest and the number of trees.
    summary: str
    size: int

    @property
    def description(self) -> str:
        return str(json.loads(self.summary)["description"])

    @property
    def digest(self) -> str:
        """Short, and different for every tree, so that an old button cannot act on a new one."""
        return str(json.loads(self.summary)["digest"])

    @property
    def built_in(self) -> bool:
        return self.owner == models.EVERYONE

    def check_deletable(self) -> None:
        if self.built_in:
            raise Refusal("That is the book's own tree, which cannot be deleted.")


class _Queue:
    """One job at a time. Owners take turns, so that one server's many requests do not hold up another's."""

    def __init__(self) -> None:
        self._owners, self._worker = Locks(), asyncio.Lock()

    @asynccontextmanager
    async def turn(self, owner: str) -> AsyncIterator[None]:
        async with self._owners[owner], self._worker:
            yield


class Models:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        # Each queue keeps to one worker, which leaves another for clicks.
        self._learning, self._showing = _Queue(), _Queue()
        self._curves: dict[str, tuple[list[str], bytes]] = {}

    async def plant(self) -> None:
        """Learn and store the book's tree, unless it is there."""
        if self._database.writable and not await self.listing(models.EVERYONE):
            await self.store(models.EVERYONE, RESTAURANT, jobs.train(jobs.shipped(RESTAURANT), Recipe()))

    async def listing(self, owner: str) -> list[Stored]:
        return [Stored(*row) for row in await models.listing(self._database, owner)]

    async def named(self, owner: str, name: str) -> Stored:
        trees = {stored.name: stored for stored in await self.listing(owner)}
        if folded(name) not in trees:
            raise Refusal(f"There is no tree called {quoted(name)}. There are: {listed(list(trees))}.")
        return trees[folded(name)]

    async def with_digest(self, owner: str, digest: str) -> Stored:
        for stored in await self.listing(owner):
            if stored.digest == digest:
                return stored
        raise _changed()

    async def read(self, stored: Stored) -> bytes:
        data = await models.read(self._database, stored.owner, stored.name, stored.summary, stored.size)
        if data is None:
            raise _changed()
        return data

    async def check_room(self, owner: str, name: str, size: int = 0) -> None:
        if not NAME.fullmatch(folded(name)) or len(folded(name)) > LONGEST_NAME:
            raise Refusal(f"A tree's name is up to {LONGEST_NAME} letters, digits, spaces and hyphens.")
        others = [
            each for each in await self.listing(owner) if not each.built_in and each.name != folded(name)
        ]
        if owner != owners.TERMINAL and len(others) >= MAX_TREES:
            raise Refusal(f"A server may have {MAX_TREES} trees. Delete one first.")
        if owner != owners.TERMINAL and size + sum(each.size for each in others) > MAX_BYTES:
            raise Refusal(
                f"A server's trees may take {MAX_BYTES >> 20} MiB in all. Delete one, or train a smaller one."
            )

    async def store(self, owner: str, name: str, trained: Trained) -> str:
        """Return what happened, as a sentence."""
        name = folded(name)
        await self.check_room(owner, name, len(trained.data))
        before = next((each for each in await self.listing(owner) if each.name == name), None)
        digest = hashlib.sha256(name.encode() + trained.data).hexdigest()[:10]
        summary = json.dumps({"description": trained.summary, "digest": digest, "trees": trained.trees})
        await models.save(self._database, owner, name, summary, trained.data)
        if before and before.built_in:
            return f"Stored as {quoted(name)}. Deleting it brings back the book's tree."
        return f"Stored as {quoted(name)}{', in place of the old one' if before else ''}."

    async def train(self, owner: str, name: str, data: bytes, recipe: Recipe) -> tuple[Trained, str]:
        await self.check_room(owner, name)
        async with self._learning.turn(owner):
            trained = await self._workers.run(jobs.train, data, recipe)
            return trained, await self.store(owner, name, trained)

    async def delete(self, stored: Stored) -> str:
        stored.check_deletable()
        await models.delete(self._database, stored.owner, stored.name)
        return f"Deleted {quoted(stored.name)}." + (
            " The book's tree is back." if stored.name == RESTAURANT else ""
        )

    async def show(self, owner: str, stored: Stored, format: str, depth: int | None, number: int) -> bytes:
        async with self._showing.turn(owner):
            return await self._workers.run(
                jobs.show, await self.read(stored), stored.name, format, depth, number, MOST_NODES_SHOWN
            )

    async def gains(self, owner: str, stored: Stored) -> list[str]:
        async with self._showing.turn(owner):
            return await self._workers.run(jobs.stored_gains, await self.read(stored))

    async def curve(self, owner: str, stored: Stored) -> tuple[list[str], bytes]:
        if curve := self._curves.get(stored.digest):
            return curve
        async with self._learning.turn(owner):
            if stored.digest not in self._curves:
                curve = await self._workers.run(jobs.stored_curve, await self.read(stored), stored.built_in)
                self._curves = dict(list(self._curves.items())[1 - CURVES_KEPT :]) | {stored.digest: curve}
            return self._curves[stored.digest]

    async def consult(self, stored: Stored, move: Move) -> Asking | Answered:
        data = await self.read(stored)
        if len(data) <= QUICK_BYTES and json.loads(stored.summary)["trees"] == 1 and not move.flip:
            return dialogue.step(data, move)
        return await self._workers.run(dialogue.step, data, move)


def _changed() -> Refusal:
    return Refusal("That tree has since been retrained or deleted. Please use the command again.")
