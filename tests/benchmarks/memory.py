"""The memory of the real process, over many games in many servers, on the starter pack.

python tests/benchmarks/memory.py

RSS is the bot's own. PSS adds its workers, and counts the pages that they share once.
"""

import asyncio
import time
from contextlib import suppress
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.figures import check_log, options, print_table
from tests.process.host import hosting
from tests.process.players import Player, World

CHANNELS_AT_ONCE = 100


def megabytes(host):
    """RSS, PSS with the children, and how many of those are workers."""
    bot = psutil.Process(host.process.pid)
    together = 0
    for process in (bot, *bot.children()):
        with suppress(psutil.NoSuchProcess):
            together += process.memory_full_info().pss
    return round(bot.memory_info().rss / 1e6), round(together / 1e6), len(host.workers())


async def measure(host, args):
    await host.start()
    world, began = World.starter(), time.perf_counter()
    rows = [[0, 0, *megabytes(host)]]

    async def channel(games):
        for game in games:
            player = Player(host.discord, world, game % args.servers, seed=game)
            if player.rng.random() < args.stopped:
                await player.press(await player.press(await player.slash("20q play"), "No"), "Stop")
            else:
                await player.play()

    for part in range(args.rows):
        first, last = (args.games * each // args.rows for each in (part, part + 1))
        games = iter(range(first, last))
        await asyncio.gather(*(channel(games) for _ in range(CHANNELS_AT_ONCE)))
        rows.append([last, round(time.perf_counter() - began), *megabytes(host)])
    print_table([f"Games in {args.servers} servers", "Seconds", "RSS, MB", "PSS, MB", "Workers"], rows)
    size = sum(file.stat().st_size for file in host.database.parent.glob("*.db*"))
    print(f"About {args.stopped:.0%} of the games were stopped after one answer, and the rest played out.")
    print(f"{len(host.discord.waits):,} clicks. The database takes {size / 1e6:,.0f} MB.")
    check_log(host)


async def main(args):
    with TemporaryDirectory() as folder:
        async with hosting(folder, servers=args.servers) as host:
            await measure(host, args)


if __name__ == "__main__":
    chosen = options(
        __doc__,
        games=(20_000, "games in all"),
        servers=(500, "servers, which take turns"),
        rows=(10, "how often to measure"),
        stopped=(0.5, "the share that are stopped after one answer; 0 takes about twice as long"),
    )
    asyncio.run(main(chosen))
