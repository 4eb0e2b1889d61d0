"""The bot as a real process, and the terminal beside it, with a folder of their own. Linux only."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from tests.process import launcher
from tests.process.stand_in import PATIENCE_SECONDS, TOKEN, StandIn

BREADBOX = ("bot.cli.main:main", "run")
ROOT = Path(__file__).parents[2]


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.02)


class Host:
    def __init__(self, discord, folder, program=BREADBOX, **settings):
        self.discord = discord
        self.folder = Path(folder)
        self.database = self.folder / "data" / "breadbox.db"
        self.process = None
        self.environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(ROOT),
            "HOME": str(folder),
            "DISCORD_TOKEN": TOKEN,
            "BREADBOX_DATABASE": str(self.database),
            **{f"BREADBOX_{key.upper()}": str(value) for key, value in settings.items()},
        }
        self._program = program
        self._log = self.folder / "bot.log"

    @property
    def log(self):
        return self._log.read_text()

    async def launch(self):
        self.discord.gateway.forget()
        with self._log.open("a") as log:
            self.process = await self._spawn(*self._program, stdout=log, stderr=log)

    async def start(self):
        """Launch the bot, and wait until every shard is connected."""
        await self.launch()
        await until(lambda: self.discord.gateway.connected.is_set() or self.process.returncode is not None)
        assert self.process.returncode is None, self.log

    async def stop(self, how=signal.SIGTERM, *, whole_group=False):
        """Returns the exit status. Ctrl-C and systemd signal the whole group."""
        (os.killpg if whole_group else os.kill)(self.process.pid, how)
        return await asyncio.wait_for(self.process.wait(), PATIENCE_SECONDS)

    async def terminal(self, *arguments, **environment):
        """Run `breadbox` with these arguments. Returns its exit status and all that it printed."""
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        process = await self._spawn(BREADBOX[0], *map(str, arguments), environment=environment, **pipes)
        try:
            printed, _ = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
        finally:
            await _end(process)
        return process.returncode, printed.decode()

    def children(self):
        """The command line of each live process that the bot started, by id, even if the bot is gone."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                pid = int(folder.name)
                if pid != self.process.pid and os.getpgid(pid) == self.process.pid:
                    # One that has ended, and only waits to be reaped, has none.
                    found[pid] = (folder / "cmdline").read_text()
        return {pid: line for pid, line in found.items() if line}

    def workers(self):
        return [pid for pid, line in self.children().items() if "spawn_main" in line]

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, parameters).fetchall()

    def is_sound(self):
        return self.query("PRAGMA integrity_check") == [("ok",)] and not self.query(
            "PRAGMA foreign_key_check"
        )

    async def _spawn(self, *arguments, environment=None, **streams):
        return await asyncio.create_subprocess_exec(
            *(sys.executable, launcher.__file__, str(self.discord.port), *arguments),
            env=self.environment | (environment or {}),
            cwd=self.folder,
            stdin=asyncio.subprocess.DEVNULL,
            start_new_session=True,
            **streams,
        )


@asynccontextmanager
async def hosting(folder, *, servers=1, shards=1, tls=None, **settings):
    """A host with a stand-in of its own. The bot is not started yet, and does not outlive this."""
    async with StandIn(servers, shards, tls) as discord:
        host = Host(discord, folder, **settings)
        try:
            yield host
        finally:
            if host.process:
                await _end(host.process)


async def _end(process):
    if process.returncode is None:
        os.killpg(process.pid, signal.SIGKILL)
    await process.wait()
