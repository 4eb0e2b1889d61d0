"""Threads and crowds, which only the real process can show."""

import asyncio

import pytest
from discord import Permissions

from tests.process.host import until
from tests.process.members import Member, Shown
from tests.process.players import World, import_file


@pytest.fixture
async def first(host):
    await host.start()
    await import_file(Member(host.discord, moderator=True), "world.csv", World.made_up(30).table())
    first = Member(host.discord)
    # One of the channels that the gateway has told the bot of.
    first.channel_id = first.server_id + 1
    return first


async def test_a_second_player_gets_a_thread_in_one_press_where_the_bot_may_open_one(host, first):
    discord, second = host.discord, Member(host.discord, beside=first)
    await first.slash("20q play")
    offer = await second.slash("20q play", anyone=True)
    assert offer.private

    discord.most_threads = 0
    assert "cannot open a thread" in (await second.press(offer, "Play in a thread")).text
    discord.most_threads = 1000
    ready = await second.press(await second.slash("20q play", anyone=True), "Play in a thread")
    [thread] = discord.threads
    [(message, _)] = discord.posted[thread]
    assert ready.text.endswith(f"/{thread}/{message['id']})")
    assert discord.thread_members[thread] == {second.user_id}
    assert "Anyone can answer" in message["content"]

    # Asking again brings them back to the same thread, and the same game.
    second.channel_id = thread
    assert "Question 2" in (await second.press(Shown(message, {}, None), "Yes")).text
    second.channel_id = first.channel_id
    await second.press(await second.slash("20q play"), "Play in a thread")
    assert [*discord.threads] == [thread]
    assert "Question 2" in discord.posted[thread][-1][0]["content"]

    # Threads do not nest, so someone who is second in one gets a thread beside it.
    third = Member(discord, beside=first)
    third.channel_id = thread
    await third.press(await third.slash("20q play"), "Play in a thread")
    assert {int(each["parent_id"]) for each in discord.threads.values()} == {first.channel_id}
    assert len(discord.threads) == 2

    discord.permissions[first.channel_id] = Permissions(view_channel=True)
    note = await second.slash("20q play")
    assert [*note.buttons] == ["Try here again"]
    assert "direct message" in note.text
    assert "Traceback" not in host.log


async def test_a_crowds_votes_take_few_edits_and_need_no_permission(host, first):
    discord = host.discord
    discord.permissions[first.channel_id] = Permissions.none()
    board = await first.slash("20q play", vote=True)
    before = discord.versions[board.data["id"]]
    crowd = [Member(discord, beside=first) for _ in range(60)]
    # The stand-in forgets a token that nobody holds.
    _exchanges = await asyncio.gather(*(each.vote(board, "Yes") for each in crowd))
    await until(lambda: any(f"✅ 60 {end}" in first.reread(board).text for end in "·→"))
    assert discord.versions[board.data["id"]] - before <= 10
    assert "Traceback" not in host.log
