import pytest

from tests.services.players import World


@pytest.fixture
async def knowing(server):
    """A server that knows forty things."""
    await server.app.imports.merge(server.owner, "world.csv", World.random(40, 12).table())
    return server
