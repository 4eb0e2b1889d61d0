"""Starts that fail, and every way of coming to a stop."""

import asyncio
import resource
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.process.host import until
from tests.process.members import Member
from tests.process.players import Player, World, import_file, missing
from tests.process.stand_in import UNKNOWN_INTERACTION, Failed, Fault


@pytest.mark.parametrize(("token", "advice"), [("", "There is no token"), ("wrong-one", "does not accept")])
async def test_without_a_good_token_it_exits_with_advice(host, token, advice):
    status, printed = await host.terminal("run", DISCORD_TOKEN=token)
    assert status == 1
    assert advice in printed
    assert "Reset Token" in printed
    assert "Traceback" not in printed
    assert "wrong-one" not in printed


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
async def test_a_signal_closes_the_database_and_ends_a_busy_worker(host, how):
    await host.start()
    await until(lambda: "Backed up" in host.log)
    moderator = Member(host.discord, moderator=True)
    await moderator.slash("20q play")
    # Once it has answered, the worker is past its own start.
    assert (await moderator.slash("20q-mod export")).files
    noise = ("noise.csv", World.made_up(5000).examples())
    training = asyncio.create_task(moderator.slash("20q-mod train", name="slow", file=noise, forest=1000))
    await until(lambda: len(host.discord.waits) == 3 and not host.discord.attachments)
    assert host.workers()
    assert not training.done()

    assert await host.stop(how, whole_group=how is signal.SIGINT) == 0
    training.cancel()
    await until(lambda: not host.children())
    assert not list(host.database.parent.glob("*-wal"))
    assert "Traceback" not in host.log
    assert host.query("SELECT count(*) FROM games") == [(1,)]


async def test_a_kill_loses_nothing_and_the_old_buttons_work(host):
    await host.start()
    world, moderator = World.made_up(200, 20), Member(host.discord, moderator=True)
    await import_file(moderator, "things.csv", world.table())
    teacher = Player(host.discord, world, novelty=1)
    await teacher.play()
    level, behind = Member(host.discord), Member(host.discord)
    level_board = await level.press(await level.slash("20q play"), "Yes")
    stale_board = await behind.slash("20q play")
    host.discord.faults.append(Fault(404, UNKNOWN_INTERACTION))
    with pytest.raises(Failed):
        await behind.press(stale_board, "Yes")
    assert host.workers()

    await host.stop(signal.SIGKILL)
    await until(lambda: not host.children())
    await host.start()
    assert host.is_sound()
    assert not missing(host, [teacher])
    [lesson] = teacher.lessons
    assert "Yes" in (await moderator.slash("20q-mod thing show", thing=lesson)).text
    assert "Question 3 " in (await level.press(level_board, "No")).text
    caught_up = await behind.press(stale_board, "No")
    assert "Question 2 " in caught_up.text
    assert "✅" in caught_up.text
    assert "Question 3 " in (await behind.press(caught_up, "No")).text

    assert await host.stop() == 0
    assert not list(host.database.parent.glob("*-wal"))


@pytest.fixture
def full_disk(tmp_path):
    """Fills a small file system. Where none may be mounted, caps the size of the bot's files instead."""
    folder = tmp_path / "data"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
    mounted = shutil.which("mount") and subprocess.run(mount, capture_output=True).returncode == 0

    @contextmanager
    def filled(host):
        with suppress(OSError):
            (folder / "filler").write_bytes(bytes(8 << 20))
        yield
        (folder / "filler").unlink()

    @contextmanager
    def capped(host):
        _, most = before = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
        size = (folder / "breadbox.db-wal").stat().st_size
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (size, most))
        yield
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, before)

    yield filled if mounted else capped
    if mounted:
        subprocess.run(["umount", "--lazy", folder], check=True)


async def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(full_disk, host):
    host.environment |= {"BREADBOX_BACKUPS": "0"}
    await host.start()
    player = Member(host.discord, moderator=True)
    await import_file(player, "world.csv", World.made_up(30).table())
    board = await player.slash("20q play")
    with full_disk(host):
        # The write-ahead log may still have room that it took earlier.
        while not (refusal := await player.press(board, "Yes")).private:
            if (board := await player.press(refusal, "Back")).private:
                board, refusal = refusal, board
                break
    assert "disk that holds the database is full" in refusal.text
    assert "disk that holds the database is full" in host.log
    after = await player.press(board, "No")
    assert (after.text.count("✅"), after.text.count("❌")) == (board.text.count("✅"), 1)
    assert await host.stop() == 0
    assert host.is_sound()
    assert "Traceback" not in host.log
