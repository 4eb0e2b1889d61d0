import time

import pytest

from bot.services.app import open_app


@pytest.fixture
async def app(config):
    async with open_app(config, time.time) as app:
        yield app
