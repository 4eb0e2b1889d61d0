import pytest
import simcord

from tests.chat.server import Server


@pytest.fixture
async def server(config):
    server = Server(config.model_copy(update={"backups": 0}))
    env = simcord.Env(await server.new_bot(), shard_count=1, settle_timeout=30)
    try:
        await env.start()
        server.settle_in(env)
        yield server
    finally:
        # simcord never closes the bot, so the database is ours to close.
        await env.shutdown()
        await server.close()
