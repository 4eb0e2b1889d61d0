"""What a terminal command needs: the settings, the services, and whose trees are meant."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import click

from bot.config import Config, load_config
from bot.refusal import Refusal
from bot.services import owners
from storage.errors import StorageError

if TYPE_CHECKING:
    from bot.services.app import App

T = TypeVar("T")


class Run(Protocol):
    def __call__(self, work: Coroutine[Any, Any, T], /) -> T: ...


@dataclass(frozen=True)
class Session:
    app: "App"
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
def opened(opener: Callable[[Config], AbstractAsyncContextManager[T]]) -> Iterator[tuple[T, str, Run]]:
    """What `opener` opens, the owner that the command acts for, and the way to await."""
    server = click.get_current_context().meta.get("server")
    with configured() as config, asyncio.Runner() as runner:
        owner = owners.server(config.shared_by or server) if server else owners.TERMINAL
        if server and config.shared_by not in (None, server):
            whose = f"those of server {config.shared_by}, not {server}'s own"
            click.echo(f"`shared_by` is set, so the trees are {whose}.", err=True)
        stack = AsyncExitStack()
        try:
            yield runner.run(stack.enter_async_context(opener(config))), owner, runner.run
        finally:
            runner.run(stack.aclose())


@contextmanager
def session(*, write: bool) -> Iterator[Session]:
    """All of the services. A session that only reads works while the bot runs."""
    # Imported here so that the ID3 commands, which need only `opened`, do not load the guesser.
    from bot.services.app import open_app

    progress = partial(click.echo, err=True)
    with opened(lambda config: open_app(config, time.time, write=write, progress=progress)) as parts:
        yield Session(*parts)
