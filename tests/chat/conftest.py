from contextlib import AsyncExitStack

import pytest
import simcord

from tests.chat.server import Server


@pytest.fixture
async def server(config):
    async with AsyncExitStack() as stack:
        server = Server(config.model_copy(update={"backups": 0}))
        stack.push_async_callback(server.close)
        bot = await server.new_bot()
        server.settle_in(await stack.enter_async_context(simcord.run(bot, shard_count=1, settle_timeout=30)))
        yield server
