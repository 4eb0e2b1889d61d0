import asyncio
from unittest.mock import Mock

import aiohttp
import discord
import pytest

from bot.chat.kit import replies
from bot.chat.kit.shutdown import RunningInteractions


@pytest.mark.parametrize("fault", [aiohttp.ServerDisconnectedError(), ConnectionResetError(), TimeoutError()])
async def test_work_is_reported_as_done_though_the_network_lost_its_acknowledgement(monkeypatch, fault):
    monkeypatch.setattr(replies, "DEFER_AFTER_SECONDS", 0)
    tried = asyncio.Event()

    async def defer(**options):
        tried.set()
        raise fault

    async def work():
        await tried.wait()
        return "saved"

    interaction = Mock(
        client=Mock(running=RunningInteractions(), long_jobs=()),
        response=Mock(defer=defer, is_done=lambda: False),
        created_at=discord.utils.utcnow(),
    )
    assert await replies.defer_if_slow(interaction, work(), in_place=True) == "saved"
