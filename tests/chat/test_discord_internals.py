"""These fail if an upgrade of discord.py changes the private parts that the bot relies on."""

import asyncio
import gc
import socket
import sys
import weakref

import discord
import pytest

from bot.chat.discord_internals import release, skip_unused_parsing
from bot.chat.kit.replies import Screen
from bot.chat.kit.routes import button
from tests.process import launcher
from tests.process.members import Member, next_shown
from tests.process.stand_in import TOKEN, Fault, StandIn

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The stand-in is only tried on Linux")

SCREEN = Screen("Pressed", rows=[[button("Again", "again")]])


@pytest.fixture
async def stand_in(monkeypatch):
    async with StandIn() as stand_in:
        # Set to themselves, so that they are put back afterwards.
        for owner, name in (
            (socket.socket, "connect"),
            (socket, "getaddrinfo"),
            (discord.http.Route, "BASE"),
            (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"),
        ):
            monkeypatch.setattr(owner, name, getattr(owner, name))
        launcher.confine(stand_in.port)
        launcher.redirect(stand_in.port, "http")
        yield stand_in


@pytest.fixture
async def press(stand_in):
    """Presses a button. Returns what `handle` made of the interaction, and the stand-in's record of it."""
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), guild_ready_timeout=0)

    async def serve():
        skip_unused_parsing(client)
        await client.start(TOKEN)

    async def press(handle):
        handled = asyncio.get_running_loop().create_future()

        @client.event
        async def on_interaction(interaction):
            try:
                handled.set_result(await handle(interaction))
            except Exception as error:
                handled.set_exception(error)

        member = Member(stand_in)
        rows = SCREEN.parts()["view"].to_components()
        message = stand_in.post(member.channel_id, {"content": "Press it", "components": rows})
        data = {"component_type": 2, "custom_id": "again"}
        exchange = await member.deliver(discord.InteractionType.component, data, message=message)
        return await asyncio.wait_for(handled, 30), exchange

    async with client:
        serving = asyncio.create_task(serve())
        await asyncio.wait_for(stand_in.gateway.connected.wait(), 30)
        yield press
    await serving


async def test_the_pressed_message_comes_without_its_components(press):
    async def message(interaction):
        return interaction.message

    pressed, _ = await press(message)
    assert (pressed.content, pressed.components) == ("Press it", [])


async def test_an_edit_is_not_sent_back_and_is_still_retried(press, stand_in):
    async def edit(interaction):
        await interaction.response.edit_message(**SCREEN.parts())
        return interaction.response.type

    stand_in.faults.append(Fault(429))
    answered_as, exchange = await press(edit)
    shown = await next_shown(exchange)
    assert answered_as is discord.InteractionResponseType.message_update
    assert (shown.text, shown.buttons) == ("Pressed", {"Again": "again"})
    assert not exchange.wants_response


async def test_a_new_message_tells_its_id_and_the_library_keeps_no_view(press):
    async def send(interaction):
        sent = await interaction.response.send_message(**SCREEN.parts("files"), ephemeral=True)
        await interaction.followup.send(**SCREEN.parts("files"), ephemeral=True, wait=True)
        await interaction.edit_original_response(**SCREEN.parts())
        return sent.message_id, interaction.client.persistent_views

    (message_id, kept), exchange = await press(send)
    assert (str(message_id), [*kept]) == (exchange.message_id, [])
    assert [(await next_shown(exchange)).buttons for _ in range(3)] == [{"Again": "again"}] * 3


async def test_a_released_interaction_is_freed_without_the_garbage_collector(press):
    async def edit(interaction):
        await interaction.response.edit_message(**SCREEN.parts())
        release(interaction)
        # An interaction takes no weak reference itself.
        interaction.extras["marker"] = marker = asyncio.Event()
        return weakref.ref(marker)

    gc.disable()
    try:
        marker, _ = await press(edit)
        assert marker() is None
    finally:
        gc.enable()
