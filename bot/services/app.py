"""All of the services, on one database."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from bot.config import Config
from bot.services.allocator import return_freed_memory
from bot.services.id3.trees import Models, open_with_books_tree
from bot.services.knowledge import starter
from bot.services.knowledge.store import KnowledgeStore
from bot.services.moderation.exports import Exports
from bot.services.moderation.history import History
from bot.services.moderation.imports import Imports
from bot.services.moderation.repairs import Repairs
from bot.services.moderation.reports import Reports
from bot.services.play.games import Games
from bot.services.play.players import Players
from bot.services.play.privacy import Privacy
from bot.services.play.teaching import Teaching
from bot.services.reverse.daily import DailyPuzzle
from bot.services.reverse.games import ReverseGames
from bot.services.reverse.secrets import Secrets
from bot.services.workers import Workers
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)


class App:
    def __init__(
        self, config: Config, database: Database, workers: Workers, clock: Callable[[], float]
    ) -> None:
        self.config = config
        self.database = database
        self.workers = workers
        self.clock = clock
        self.store = store = KnowledgeStore(database, workers, config.starter)
        self.teaching = Teaching(database, store, clock, config.lessons_per_hour)
        self.history = History(database, store, clock)
        self.games = Games(database, store, self.teaching, self.history, clock, config.idle_minutes * 60)
        self.exports = Exports(store, workers)
        self.imports = Imports(database, store, workers, clock)
        self.repairs = Repairs(database, store, clock)
        self.reports = Reports(database, store, self.repairs, clock)
        self.players = Players(database, store, clock)
        self.privacy = Privacy(database, store, self.games, clock)
        self.secrets = Secrets(database, store, self.teaching, clock)
        self.reverse = ReverseGames(database, self.secrets, clock, config.idle_minutes * 60)
        self.daily = DailyPuzzle(database, self.secrets, self.reverse, clock)
        self.models = Models(database, workers)


@asynccontextmanager
async def open_app(
    config: Config,
    clock: Callable[[], float],
    *,
    write: bool = True,
    processes: bool = False,
    progress: Callable[[str], None] = log.info,
) -> AsyncIterator[App]:
    """Without `write` it works beside a running bot. With `processes`, long work goes to child processes."""
    if processes:
        # Long work in this process would be slowed by fetching fresh pages for every large array.
        return_freed_memory()
    if config.starter and not write and not await _has_pack(config):
        # If another process is writing, each run compiles the pack for itself until one can store it.
        with suppress(StorageError):
            async with open_app(config, clock, progress=progress):
                pass
    async with open_with_books_tree(config.database, write=write) as database:
        app = App(config, database, Workers(processes=processes), clock)
        try:
            await app.store.warm_up(progress)
            yield app
        finally:
            await app.store.close()
            app.workers.close()


async def _has_pack(config: Config) -> bool:
    async with open_with_books_tree(config.database, write=False) as database:
        return await starter.is_stored(database)
