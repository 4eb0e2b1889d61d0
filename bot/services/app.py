"""All of the services, on one database."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.config import Config
from bot.services.exports import Exports
from bot.services.games import Games
from bot.services.history import History
from bot.services.imports import Imports
from bot.services.library import Library
from bot.services.models import Models
from bot.services.players import Players
from bot.services.repairs import Repairs
from bot.services.teaching import Teaching
from bot.services.workers import Workers
from storage import schema
from storage.database import Database, open_database


class App:
    def __init__(
        self, config: Config, database: Database, workers: Workers, clock: Callable[[], float]
    ) -> None:
        self.config = config
        self.database = database
        self.workers = workers
        self.clock = clock
        self.library = library = Library(database, workers, config.starter)
        self.teaching = Teaching(database, library, clock, config.lessons_per_hour)
        self.games = Games(database, library, self.teaching, clock, config.idle_minutes * 60)
        self.exports = Exports(library, workers)
        self.imports = Imports(database, library, workers, clock)
        self.repairs = Repairs(database, library, clock)
        self.history = History(database, library)
        self.players = Players(database, library, self.games, clock)
        self.models = Models(database, workers)


@asynccontextmanager
async def open_app(
    config: Config, clock: Callable[[], float], *, write: bool = True, processes: bool = False
) -> AsyncIterator[App]:
    """Without `write` it works beside a running bot. With `processes`, long work goes to child processes."""
    if not write and not schema.is_current(config.database):
        async with open_app(config, clock):
            pass
    async with open_database(config.database, write=write) as database:
        app = App(config, database, Workers(processes=processes), clock)
        try:
            await app.models.plant()
            yield app
        finally:
            await app.library.close()
            app.workers.close()
