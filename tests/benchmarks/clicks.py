"""How fast the real process answers clicks: in a crowd, beside a do-nothing bot, and alone on a large tree.

python tests/benchmarks/clicks.py [--only crowd|lone]
"""

import asyncio
import gc
import itertools
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from tests.benchmarks.figures import check_log, options, print_table
from tests.process.host import hosting
from tests.process.members import Member
from tests.process.players import Player, World, import_file

DO_NOTHING = "tests.benchmarks.do_nothing_bot:main"
# These players are far quicker than people, and would run into the hourly limit.
UNLIMITED = {"lessons_per_hour": 1_000_000}


async def repeat(seconds, *actions):
    """Do each action over and over, all at once, and cut them off when the time is up.

    Returns how often each was finished.
    """
    finished = dict.fromkeys(actions, 0)

    async def again_and_again(action):
        while True:
            await action()
            finished[action] += 1

    tasks = [asyncio.create_task(again_and_again(action)) for action in actions]
    failed, running = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for task in running:
        task.cancel()
    for task in failed:
        task.result()
    return list(finished.values())


class Clicker(Member):
    async def play(self):
        message = await self.slash("count")
        for _ in range(20):
            message = await self.press(message, "More")


async def crowd(args, new_player, **settings):
    """Clicks a second, the bot's CPU seconds for each, and each wait for an acknowledgement."""
    with TemporaryDirectory() as folder:
        async with hosting(folder, servers=args.channels, **settings) as host:
            await host.start()
            players = [new_player(host.discord, number) for number in range(args.channels)]
            bot = psutil.Process(host.process.pid)
            before = sum(bot.cpu_times()[:2])
            await repeat(args.seconds, *(player.play for player in players))
            waits = list(host.discord.waits)
            check_log(host)
            return len(waits) / args.seconds, (sum(bot.cpu_times()[:2]) - before) / len(waits), waits


async def crowds(args):
    world = World.starter()
    runs = {
        "Do-nothing bot": await crowd(args, Clicker, program=(DO_NOTHING, "counter")),
        "The same, with a board's text and buttons": await crowd(
            args, Clicker, program=(DO_NOTHING, "board")
        ),
        "Breadbox, one server": await crowd(args, lambda d, n: Player(d, world, seed=n), **UNLIMITED),
        "Breadbox, a server each": await crowd(args, lambda d, n: Player(d, world, n, seed=n), **UNLIMITED),
    }
    yardstick = runs["Do-nothing bot"][0]
    print_table(
        [f"{args.channels} channels at once", "Clicks a second", "Ratio", "CPU a click", "Median", "Slowest"],
        [
            [
                name,
                round(rate),
                f"{rate / yardstick:.0%}",
                _ms(cpu, 2),
                _ms(np.median(waits)),
                _ms(max(waits)),
            ]
            for name, (rate, cpu, waits) in runs.items()
        ],
    )


async def lone(args, host):
    await host.start()
    world = World.made_up(args.things, args.questions)
    # One member's long jobs would run one at a time.
    moderator, drawer, trainer = (Member(host.discord, moderator=True) for _ in range(3))
    await import_file(moderator, "things.csv", world.table())
    examples = ("examples.csv", World.made_up(20_000, 20).examples())
    seeds = itertools.count(1)

    async def import_and_regrow():
        await import_file(moderator, "more.csv", World.made_up(args.things // 100, seed=next(seeds)).table())

    async def picture():
        assert (await drawer.slash("20q-mod export", format="png")).files

    async def training():
        shown = await trainer.slash("20q-mod train", name="t", file=examples)
        if "Replace it" in shown.buttons:
            shown = await trainer.press(shown, "Replace it")
        assert "Anyone here" in shown.text, shown.text

    rows = []
    for name, seconds, jobs in (
        ("Alone", args.seconds / 2, ()),
        ("Beside long jobs", args.seconds * 2, (import_and_regrow, picture, training)),
    ):
        player = Player(host.discord, world, seed=len(rows), pause=0.01)
        _, *finished = await repeat(seconds, player.play, *jobs)
        rows.append([name, len(player.waits), *map(_ms, np.percentile(player.waits, [50, 99, 100]))])
    check_log(host)
    print_table(
        [f"One player, {args.things:,} things", "Clicks", "Median", "99th percentile", "Slowest"], rows
    )
    print(
        "Meanwhile {} imports with their regrowths, {} pictures and {} trainings were finished.".format(
            *finished
        )
    )


def _ms(seconds, places=1):
    return f"{seconds * 1000:,.{places}f} ms"


async def main(args):
    # The stand-in's own pauses for collection must not count against the bot.
    gc.set_threshold(100_000)
    if args.only != "lone":
        await crowds(args)
    if args.only != "crowd":
        with TemporaryDirectory() as folder:
            async with hosting(folder, starter=False, **UNLIMITED) as host:
                await lone(args, host)


if __name__ == "__main__":
    chosen = options(
        __doc__,
        only=("both", "crowd or lone"),
        channels=(200, "channels in the crowd"),
        seconds=(30.0, "how long each crowd clicks; the lone player takes half of it, then twice it"),
        things=(10_000, "things that the lone player's server knows"),
        questions=(100, "questions that each of them has an answer to"),
    )
    asyncio.run(main(chosen))
