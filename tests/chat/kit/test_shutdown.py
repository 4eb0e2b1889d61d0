import asyncio

import pytest

from bot.chat.kit import shutdown
from bot.refusal import Refusal


@pytest.fixture
def running(monkeypatch):
    monkeypatch.setattr(shutdown, "_FINISH_SECONDS", 0.01)
    return shutdown.RunningInteractions()


async def started(running):
    """A handler whose work never ends. It returns what it would tell the user."""

    async def handle():
        running.admit()
        try:
            await running.unless_stopped(asyncio.Event().wait())
        except Refusal as refusal:
            await asyncio.sleep(0)
            return str(refusal)

    handler = asyncio.create_task(handle())
    await asyncio.sleep(0)
    return handler


async def test_work_that_is_cut_short_leaves_its_handler_time_to_say_so(running):
    handler = await started(running)
    await running.stop()
    assert handler.result() == shutdown.RESTARTING


async def test_any_other_cancellation_ends_the_handler(running):
    handler = await started(running)
    handler.cancel()
    with pytest.raises(asyncio.CancelledError):
        await handler
