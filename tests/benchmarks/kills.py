"""Kill the real process at random, and look for losses.

python tests/benchmarks/kills.py [--only play|upkeep]

"Play" is games, votes, lessons, reverse games, the daily puzzle, imports and regrowths, all at once.
"Upkeep" is the migration, the first compile of the starter pack, and the summing of a log: see upkeep.py.
"""

import asyncio
import itertools
import json
import random
import signal
import sys
import time
from collections import Counter
from tempfile import TemporaryDirectory

from tests.benchmarks import upkeep
from tests.benchmarks.figures import check_log, options, print_table
from tests.process.host import hosting, until
from tests.process.members import Member
from tests.process.players import Player, Voters, World, import_file, missing
from tests.process.reverse_players import ReversePlayer, reverse_losses

SERVERS = 3
# The share of kills that come while the bot is starting.
EARLY = 0.1


class Trial:
    def __init__(self, host, args):
        self.host, self.args = host, args
        self.rng = random.Random(args.seed)
        self.world = World.starter() if args.starter else World.made_up(200, 30)
        self.players = [
            Player(host.discord, self.world, number % SERVERS, seed=number, novelty=0.3, pause=0.03)
            for number in range(args.channels)
        ]
        self.voters = [Voters(host.discord, number % SERVERS, seed=number) for number in range(args.voting)]
        self.guessers = [
            ReversePlayer(host.discord, self.world, number % SERVERS, seed=number)
            for number in range(args.reverse)
        ]
        self.moderator = Member(host.discord, moderator=True)
        # The things of each import that was begun, and the imports that were acknowledged.
        self.begun, self.imported = {}, []
        self.file_numbers = itertools.count(1)
        self.trees = set()
        self.counts, self.faults = Counter(), []

    async def prepare(self):
        began = time.perf_counter()
        await self.host.start()
        self.start_seconds = time.perf_counter() - began
        for server in range(0 if self.args.starter else SERVERS):
            await import_file(Member(self.host.discord, server, moderator=True), "w.csv", self.world.table())
        await self.host.stop()

    async def kill_once(self):
        host, tasks = self.host, []
        if self.rng.random() < EARLY:
            self.counts["Kills while starting"] += 1
            await host.launch()
            life = self.start_seconds
        else:
            life = self.args.seconds
            await host.start()
            actions = [self._import, *(player.play for player in (*self.players, *self.guessers))]
            actions += [voters.turn for voters in self.voters]
            tasks = [asyncio.create_task(_until_killed(action)) for action in actions]
        await asyncio.sleep(self.rng.uniform(0, life))
        self.counts["Kills"] += 1
        self.counts["Kills with workers alive"] += bool(host.workers())
        await host.stop(signal.SIGKILL)
        try:
            await until(lambda: not host.children())
        except TimeoutError:
            self.faults.append(f"Workers outlived the bot: {host.children()}")
        # What the bot sent with its last breath was acknowledged too.
        await asyncio.sleep(0.05)
        self.faults += [f"A player was failed: {task.exception()!r}" for task in tasks if not task.cancel()]
        self._inspect()

    async def finish(self):
        """Every open game is played out, and all that was learned must be in an export."""
        await self.host.start()
        await asyncio.gather(*(player.play() for player in (*self.players, *self.guessers)))
        await asyncio.gather(*(voters.turn() for voters in self.voters))
        held = "\n".join(
            text for (text,) in self.host.query("SELECT summary FROM entries WHERE state = 'held'")
        )
        for server in range(SERVERS):
            export = await Member(self.host.discord, server, moderator=True).slash("20q-mod export")
            known = {thing["name"] for thing in json.loads(export.files["breadbox.json"])["things"]}
            due = [name for player in self.players[server::SERVERS] for name in player.lessons]
            for file, things in self.begun.items() if server == 0 else ():
                # One that was cut off may have landed, but only whole.
                due += things if file in self.imported or known.intersection(things) else []
            self.faults += [f"Not known: {name}" for name in due if name not in known and name not in held]
        await self.host.stop()
        self._inspect()
        self.faults += [f"Left behind: {path.name}" for path in self.host.database.parent.rglob(".*")]

    async def _import(self):
        number = next(self.file_numbers)
        file, more = f"file-{number}.csv", World.made_up(10, 3, seed=number)
        self.begun[file] = more.things
        await import_file(self.moderator, file, more.table())
        self.imported.append(file)

    def _inspect(self):
        host = self.host
        if not host.is_sound():
            self.faults.append("The database is damaged.")
        imports = {
            text.split(":")[0] for (text,) in host.query("SELECT summary FROM entries WHERE kind = 'import'")
        }
        lost = missing(host, self.players) + [file for file in self.imported if file not in imports]
        lost += [vote for voters in self.voters for vote in voters.missing(host)]
        lost += reverse_losses(host, self.guessers)
        self.counts["Votes left open"] += host.query("SELECT count(closes_at) FROM games")[0][0]
        self.faults += [f"Lost: {each}" for each in lost]
        self.trees.update(host.query("SELECT owner, through FROM trees"))
        versions = dict(host.query("SELECT id, version FROM games"))
        for player in self.players:
            if player.board and (button := player.reread(player.board).buttons.get("Yes")):
                _, game, version, _ = button.split(":")
                self.counts["Boards left open"] += 1
                self.counts["Boards left a step behind"] += versions[int(game)] > int(version)


async def _until_killed(action):
    while True:
        await action()


async def under_play(args):
    """Returns the faults."""
    with TemporaryDirectory() as folder:
        settings = {"starter": bool(args.starter), "lessons_per_hour": 1_000_000}
        async with hosting(folder, servers=SERVERS, **settings) as host:
            trial = Trial(host, args)
            await trial.prepare()
            for _ in range(args.kills):
                await trial.kill_once()
            await trial.finish()
            faults = dict.fromkeys(trial.faults)
            rows = [
                *sorted(trial.counts.items(), key=lambda row: row[0][0] != "K"),
                ("Clicks acknowledged", sum(len(player.waits) for player in trial.players)),
                ("Lessons acknowledged", sum(len(player.lessons) for player in trial.players)),
                ("Turns voted on", sum(len(voters.shown) for voters in trial.voters)),
                ("Reverse turns acknowledged", sum(sum(each.turns.values()) for each in trial.guessers)),
                ("Reverse games and daily puzzles ended", sum(len(each.ended) for each in trial.guessers)),
                ("Daily results", host.query("SELECT count(*) FROM daily_results")[0][0]),
                ("Imports acknowledged", len(trial.imported)),
                ("Imports cut off", len(trial.begun) - len(trial.imported)),
                ("Trees grown, at least", len(trial.trees)),
                ("Losses, damage, stuck boards and orphans", len(faults)),
            ]
            print_table(["What", "Count"], rows)
            check_log(host)
    return [*faults]


async def main(args):
    faults = await under_play(args) if args.only != "upkeep" else []
    if args.only != "play":
        faults += await upkeep.measure(args.upkeep_kills, random.Random(args.seed))
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    chosen = options(
        __doc__,
        only=("both", "play or upkeep"),
        kills=(100, "how many times under play"),
        upkeep_kills=(15, "how many times in each kind of upkeep"),
        seconds=(2.5, "the longest that the bot lives once it is connected"),
        channels=(12, "channels that play"),
        voting=(3, "more channels, in which three members vote"),
        reverse=(3, "more channels, which play the reverse game and the daily puzzle"),
        starter=(0, "1 for the starter pack, which needs more --seconds for an import to finish"),
        seed=(0, "for the moments"),
    )
    asyncio.run(main(chosen))
