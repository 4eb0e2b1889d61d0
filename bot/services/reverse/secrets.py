"""Drawing secrets, understanding players, and counting disputes, in Discord and the terminal alike."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from random import Random, SystemRandom
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from bot.formats.knowledge.log_codec import write_change
from bot.formats.knowledge.phrasebook import read_phrasebook
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import Pack
from bot.game.play.game import ANYTHING
from bot.game.reverse.game import ReverseGame, Secret
from bot.game.reverse.meanings import Meaning, Verdict
from bot.game.reverse.pool import LEAST_PLAYERS, KnownThing, SecretPool, own_game
from bot.game.reverse.question_list import QuestionList
from bot.game.reverse.turns import Referee
from bot.refusal import Refusal
from bot.services.knowledge.replay import pack_of
from bot.services.knowledge.store import KnowledgeStore
from bot.services.locks import Locks
from bot.services.owners import TERMINAL, is_moderated
from bot.services.play.teaching import Teaching
from storage.database import Database
from storage.log.entries import NewEntry
from storage.reverse import games

_building = threading.Lock()


class _Listed(NamedTuple):
    # Which questions could be asked when it was made. Any other change makes a new Knowledge.
    askable: bytes
    questions: QuestionList


class Secrets:
    def __init__(
        self, database: Database, store: KnowledgeStore, teaching: Teaching, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self._store = store
        self._teaching = teaching
        self._clock = clock
        self._pool: SecretPool | None = None
        self._listing = Locks()
        # Both are weak, so that a list leaves memory with its knowledge.
        self._lists: WeakKeyDictionary[Knowledge, _Listed] = WeakKeyDictionary()
        self._latest: WeakValueDictionary[str, Knowledge] = WeakValueDictionary()

    async def warm_up(self) -> None:
        """Make the pack's questions ready, so that autocomplete has them from the start."""
        self._pool = await asyncio.to_thread(lambda: pool_of(pack_of(self._store.source(TERMINAL))))

    async def draw(
        self, owner: str, theme: str, recent: Sequence[str] = (), random: Random | None = None
    ) -> Secret:
        """`recent` are the refs of earlier secrets, newest first. As many are avoided as leaves a choice."""
        knowledge = await self._store.knowledge(owner)
        pool = await self._pool_of(knowledge)
        confirmed = await games.confirmed_things(self._database, owner, LEAST_PLAYERS)
        if not (candidates := pool.candidates(knowledge, theme, confirmed)):
            within = "" if theme == ANYTHING else " in that theme"
            raise Refusal(
                f"I don't know anything{within} well enough yet. Teach me by playing the usual way."
            )
        avoided = {knowledge.things.at(ref) for ref in recent[: len(candidates) * 3 // 4]}
        thing = (random or SystemRandom()).choice([each for each in candidates if each not in avoided])
        secret = await asyncio.to_thread(pool.secret, KnownThing.of(knowledge, thing))
        for game in own_game(knowledge, thing, theme):
            # Other players' clicks go between its turns.
            await asyncio.sleep(0)
            if game.won:
                return replace(secret, own_turns=len(game.turns))
        return secret

    async def referee(self, owner: str) -> Referee:
        knowledge = await self._store.knowledge(owner)
        return Referee(knowledge, await self.questions(owner), (await self._pool_of(knowledge)).clues)

    async def questions(self, owner: str) -> QuestionList:
        knowledge = await self._store.knowledge(owner)
        pool = await self._pool_of(knowledge)
        async with self._listing[owner]:
            askable = knowledge.model.askable
            if knowledge not in self._lists or self._lists[knowledge].askable != askable.tobytes():
                changes = pool.questions.changes_in(knowledge.questions, askable)
                questions = await asyncio.to_thread(pool.questions.with_changes, *changes)
                self._lists[knowledge] = _Listed(askable.tobytes(), questions)
            self._latest[owner] = knowledge
            return self._lists[knowledge].questions

    def complete(self, owner: str, typed: str, count: int, game: ReverseGame | None) -> list[Meaning]:
        """For autocomplete, which cannot wait: it uses whatever is in memory."""
        if not self._pool:
            return []
        knowledge = self._latest.get(owner)
        questions = self._lists[knowledge].questions if knowledge else self._pool.questions
        return (self._pool.clues.in_context(game, questions) if game else questions).nearest(typed, count)

    async def dispute(
        self,
        owner: str,
        user_id: int | None,
        game: ReverseGame,
        move: int,
        verdict: Verdict,
        *,
        private: bool,
    ) -> None:
        """Add the player's answer to the log. If `private`, the history hides what it was about."""
        if await self._teaching.is_blocked(owner, user_id):
            raise Refusal("While you cannot teach me, you cannot dispute an answer.")
        change = (await self.referee(owner)).vote(game, move, verdict)
        summary = f"{game.secret.thing.name} — {game.moves[move].text} {verdict.words}"
        entry = NewEntry(
            "dispute",
            "an answer in the daily puzzle" if private else summary,
            *write_change(replace(change, capped=is_moderated(owner))),
            game.secret.ref,
        )
        await self._store.add(owner, user_id, self._clock(), entry)

    async def _pool_of(self, knowledge: Knowledge) -> SecretPool:
        self._pool = self._pool or await asyncio.to_thread(pool_of, knowledge.pack)
        return self._pool


def pool_of(pack: Pack) -> SecretPool:
    """Blocks the first time, for a fraction of a second."""
    with _building:
        return _built(pack)


@cache
def _built(pack: Pack) -> SecretPool:
    return SecretPool(pack, read_phrasebook(pack.contents.questions))
