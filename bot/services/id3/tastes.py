"""Each person's own answers to "would you wait?", and the tree that they give."""

import asyncio
from typing import NamedTuple

from bot.formats.id3.model_file import write_model
from bot.formats.id3.restaurant import read_scenario, write_scenario
from bot.id3.taste.own_tree import learn_taste
from bot.id3.taste.quiz import least_sure
from bot.id3.taste.scenarios import Opinion, Scenario
from bot.refusal import Refusal
from bot.services.locks import Locks
from storage.database import Database
from storage.id3 import tastes

# The scenarios in one round of the quiz.
QUIZ_LENGTH = 10
MAX_OPINIONS = 500


class Taste(NamedTuple):
    opinions: tuple[Opinion, ...] = ()
    tree: bytes = b""
    # /wait answers from this tree.
    in_use: bool = False


class Tastes:
    """A person is an owner: a user's direct messages, which forget-me erases, or the terminal."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks = Locks()

    async def of(self, person: str) -> Taste:
        if not (row := await tastes.find(self._database, person)):
            return Taste()
        opinions = tuple(Opinion(read_scenario(word[:-1]), int(word[-1])) for word in row[0].split())
        return Taste(opinions, row[1], bool(row[2]))

    async def add(self, person: str, opinion: Opinion) -> Taste:
        async with self._locks[person]:
            opinions = (await self.of(person)).opinions
            if opinions[-1:] != (opinion,):
                opinions += (opinion,)
            if len(opinions) > MAX_OPINIONS:
                raise Refusal(f"I keep up to {MAX_OPINIONS} of your answers. Erase them to start again.")
            return await self._learn(person, opinions)

    async def undo(self, person: str, number: int | None = None) -> Taste:
        """Take back the latest opinion. With a number, only if the latest is still that one."""
        async with self._locks[person]:
            opinions = (await self.of(person)).opinions
            if not opinions:
                raise Refusal("You have no answer to take back.")
            if number not in (None, len(opinions)):
                raise Refusal("That is no longer your latest answer.")
            return await self._learn(person, opinions[:-1])

    async def use(self, person: str, own: bool) -> None:
        await tastes.set_in_use(self._database, person, own)

    async def erase(self, person: str) -> None:
        async with self._locks[person]:
            await tastes.delete(self._database, person)

    async def _learn(self, person: str, opinions: tuple[Opinion, ...]) -> Taste:
        if not opinions:
            await tastes.delete(self._database, person)
            return Taste()
        # It takes about 15 ms, so a thread will do, and a click does not queue behind the workers' long jobs.
        tree = await asyncio.to_thread(lambda: write_model(*learn_taste(opinions)))
        words = " ".join(f"{write_scenario(scenario)}{label}" for scenario, label in opinions)
        await tastes.save(self._database, person, words, tree)
        return Taste(opinions, tree, True)


async def next_in_quiz(taste: Taste) -> Scenario:
    return await asyncio.to_thread(least_sure, taste.opinions)
