"""What a terminal command needs: the settings, the services, and whose trees are meant."""

import asyncio
import time
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import click

from bot.config import Config, load_config
from bot.refusal import Refusal
from bot.services import owners
from bot.services.app import App, open_app
from storage.errors import StorageError

T = TypeVar("T")


class Run(Protocol):
    def __call__(self, work: Coroutine[Any, Any, T], /) -> T: ...


@dataclass(frozen=True)
class Session:
    app: App
    owner: str
    # The loop runs only within these calls, so a command can wait for input in the ordinary way.
    run: Run


@contextmanager
def configured() -> Iterator[Config]:
    """The settings. A fault of the database within is reported with its path."""
    config = load_config(click.get_current_context().meta.get("config"))
    try:
        yield config
    except StorageError as error:
        raise Refusal(f"{error} ({config.database})") from error


@contextmanager
def session(*, write: bool) -> Iterator[Session]:
    """One that only reads works while the bot runs."""
    server = click.get_current_context().meta.get("server")
    with configured() as config, asyncio.Runner() as runner:
        owner = owners.server(config.shared_by or server) if server else owners.TERMINAL
        stack = AsyncExitStack()
        try:
            app = runner.run(stack.enter_async_context(open_app(config, time.time, write=write)))
            yield Session(app, owner, runner.run)
        finally:
            runner.run(stack.aclose())
