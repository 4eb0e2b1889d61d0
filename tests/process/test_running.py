"""One bot, as a host first starts it, serves all of these tests. Each has channels of its own."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio

from tests.process import payloads
from tests.process.host import hosting, until
from tests.process.members import Member
from tests.process.players import Player, World, import_file, missing
from tests.process.stand_in import TOKEN, UNKNOWN_INTERACTION, Failed, Fault

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def host(tmp_path_factory):
    async with hosting(tmp_path_factory.mktemp("host"), servers=2, shards=2, log_level="debug") as host:
        await host.start()
        yield host
        assert await host.stop() == 0
        assert TOKEN not in host.log
        assert "Traceback" not in host.log


def steps(host, member):
    """The answers that count in the channel's newest game."""
    sql = "SELECT version - 1 FROM games WHERE channel_id = ? ORDER BY id DESC"
    return host.query(sql, member.channel_id)[0][0]


async def test_a_first_start_gives_the_invite_link_registers_the_commands_and_backs_up(host):
    assert "https://discord.com/oauth2/authorize?client_id=1&" in host.log
    assert {command["name"] for command in host.discord.commands} == {"20q", "20q-mod", "wait", "id3"}
    await until(lambda: "Backed up" in host.log)
    assert len(list(host.database.parent.glob("backups/breadbox-*.db"))) == 1


async def test_it_opens_as_many_shards_as_discord_asks_for(host):
    members = [Member(host.discord, server) for server in (0, 1)]
    assert len({host.discord.gateway.session_of(member.server_id) for member in members}) == 2
    for member in members:
        assert "Question 1 " in (await member.slash("20q play")).text


async def test_managing_a_channel_that_the_bot_cannot_view_is_not_moderating(host):
    manager, moderator = Member(host.discord, moderator="here"), Member(host.discord, moderator=True)
    manager.channel_id = moderator.channel_id = manager.server_id + payloads.HIDDEN
    assert "whole server" in (await manager.slash("20q-mod reset")).text
    assert "History" in (await moderator.slash("20q-mod history")).text


async def test_nobody_moderates_a_server_that_added_the_commands_without_the_bot(host):
    manager = Member(host.discord, server=7, moderator="here")
    assert "cannot see this server's roles" in (await manager.slash("20q-mod reset")).text


async def test_two_who_start_at_once_get_one_game_and_a_link_to_it(host):
    first = Member(host.discord)
    second = Member(host.discord, beside=first)
    replies = await asyncio.gather(first.slash("20q play"), second.slash("20q play"))
    link, board = sorted(replies, key=lambda reply: len(reply.buttons))
    assert f"/{first.channel_id}/{board.data['id']}" in link.text
    assert host.query("SELECT count(*) FROM games WHERE channel_id = ?", first.channel_id) == [(1,)]


async def test_two_presses_at_once_make_one_step_and_both_are_acknowledged(host):
    first = Member(host.discord)
    second = Member(host.discord, beside=first)
    board = await first.slash("20q play", anyone=True)
    one, other = await asyncio.gather(first.press(board, "Yes"), second.press(board, "No"))
    assert one.text == other.text
    assert "Question 2 " in one.text
    assert steps(host, first) == 1


@pytest.mark.parametrize("fault", [Fault(429), Fault(500), Fault(502, carried_out=True)], ids=repr)
async def test_a_reply_that_must_be_sent_again_makes_one_step(host, fault):
    player = Member(host.discord)
    board = await player.slash("20q play")
    host.discord.faults.append(fault)
    board = await player.press(board, "No")
    assert "Question 2 " in board.text
    assert "Question 3 " in (await player.press(board, "No")).text
    assert steps(host, player) == 2


async def test_after_a_lost_reply_the_next_press_only_brings_the_board_up_to_date(host):
    player = Member(host.discord)
    board = await player.slash("20q play")
    host.discord.faults.append(Fault(404, UNKNOWN_INTERACTION))
    with pytest.raises(Failed):
        await player.press(board, "No")
    assert "Question 2 " in (await player.press(board, "No")).text
    assert steps(host, player) == 1


async def test_a_board_that_never_showed_does_not_jam_its_channel(host):
    first = Member(host.discord)
    host.discord.faults.append(Fault(404, UNKNOWN_INTERACTION))
    with pytest.raises(Failed):
        await first.slash("20q play")
    assert "Question 1 " in (await Member(host.discord, beside=first).slash("20q play")).text


async def test_a_press_while_the_gateway_is_down_makes_one_step(host):
    player = Member(host.discord)
    board = await player.press(await player.slash("20q play"), "No")
    host.discord.gateway.drop()
    assert "Question 3 " in (await player.press(board, "No")).text
    assert steps(host, player) == 2


async def test_an_import_while_twenty_channels_play_loses_nothing(host):
    world, imported = World.starter(), World.made_up(30, 5)
    players = [Player(host.discord, world, seed=n, novelty=0.5, pause=0.1) for n in range(20)]
    moderator = Member(host.discord, moderator=True)
    importing = asyncio.create_task(import_file(moderator, "more.csv", imported.table()))

    async def play(player):
        while not importing.done() and player.games < 15:
            await player.play()

    await asyncio.gather(importing, *map(play, players))
    lessons = [name for player in players for name in player.lessons]
    held = "\n".join(text for (text,) in host.query("SELECT summary FROM entries WHERE state = 'held'"))
    assert lessons
    assert not missing(host, players)
    # The database has them all. So must the knowledge in memory, which was swapped meanwhile.
    for name in (name for name in (*lessons, *imported.things) if name not in held):
        offered = await moderator.complete("20q-mod thing show", thing=name)
        assert name in [choice["name"] for choice in offered.data["choices"]]


async def test_a_second_writer_is_refused_while_readers_work(host):
    player = Member(host.discord, 1)
    board = await player.slash("20q play")
    (host.folder / "more.csv").write_bytes(World.made_up(2, 2).table())
    second_bot, importing, exporting, backing_up = await asyncio.gather(
        host.terminal("run"),
        host.terminal("import", "more.csv"),
        host.terminal("export", "--server", player.server_id, "-o", "tree.json"),
        host.terminal("backup", "copy.db"),
    )
    for status, printed in (second_bot, importing):
        assert status == 1
        assert "Another Breadbox is using the database" in printed
    assert exporting[0] == backing_up[0] == 0
    assert len(json.loads((host.folder / "tree.json").read_text())["things"]) > 1000
    with closing(sqlite3.connect(host.folder / "copy.db")) as copy:
        assert copy.execute("SELECT 1 FROM games WHERE channel_id = ?", [player.channel_id]).fetchall()
    assert "Question 2 " in (await player.press(board, "No")).text
