import pytest

from tests.chat.reverse.small_world import teach_world


@pytest.fixture
async def server(server):
    await teach_world(server.app, server.owner)
    return server
