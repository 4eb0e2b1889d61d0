"""What a server's log costs when it is long, beside a short one on the same things, on the starter pack.

python tests/benchmarks/long_log.py

One game is played for each thing, by a player who errs as people do. Both logs are made of such games, with
the last few questions drawn afresh, and begin with the same lessons. So the long log has answers in more
cells, as a real one would. Each log is measured in a process of its own, with threads for workers.
"""

import asyncio
import multiprocessing
import sqlite3
import statistics
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from bot.config import Config
from bot.formats.knowledge.log_codec import write_change
from bot.game.knowledge.changes import PICKED, VOTE, Change, Edit, Split
from bot.game.knowledge.refs import taught_ref
from bot.game.play.answers import Answer
from bot.game.play.game import Game
from bot.services.app import open_app
from bot.services.moderation.repairs import Moderator
from tests.benchmarks.figures import options, print_table
from tests.game.starter import play, yes_or_no_answers

OWNER = "server:1"
MODERATOR = Moderator(OWNER, 1)
SHORT = 1000
# Different games, which a longer log repeats under other players' names.
DISTINCT = 20_000


def change_of(knowledge, ref, name, answers, **more):
    votes = [(0, PICKED, 1, 0), *((0, at, yes, 1 - yes) for at, yes in enumerate(answers.values()))]
    asked = [*map(knowledge.questions.ref, answers)]
    return Change(
        [Edit("thing", "add", ref, [name])], [ref], asked, np.array(votes, VOTE), capped=True, **more
    )


def made_up(knowledge, args):
    """Lessons, and then games: each a kind, a thing's ref, a summary, a change and its votes."""
    rng, things = np.random.default_rng(0), knowledge.things
    picked = np.argsort(-knowledge.popularity, kind="stable")[: args.things].tolist()
    rows = dict(zip(picked, knowledge.pack.quarters(np.array(picked)), strict=True))
    paths = {
        thing: [*play(knowledge, thing, yes_or_no_answers(row, rng)).answers(knowledge)]
        for thing, row in rows.items()
    }
    every_question = np.array([question for path in paths.values() for question in path])

    def answers(thing):
        asked = [*paths[thing][: len(paths[thing]) - args.varied], *rng.choice(every_question, args.varied)]
        return dict(zip(map(int, asked), yes_or_no_answers(rows[thing][asked], rng).tolist(), strict=True))

    for number in range(args.lessons):
        ref, said = taught_ref(name := f"a sort {number}", 1), answers(picked[number % len(picked)])
        split = Split(ref, {knowledge.questions.ref(asked): yes for asked, yes in said.items()}, None)
        yield "lesson", ref, name, *write_change(change_of(knowledge, ref, name, said, split=split))
    for number in range(DISTINCT):
        thing = picked[number % len(picked)]
        ref, name = things.ref(thing), things[thing].name
        yield "win", ref, name, *write_change(change_of(knowledge, ref, name, answers(thing)))


def write_log(path, entries, games, args):
    lessons, wins = entries[: args.lessons], entries[args.lessons :]
    chosen = [*lessons, *(wins[number % len(wins)] for number in range(games))]
    players = np.random.default_rng(1).integers(1, args.players + 1, len(chosen)).tolist()
    sql = """INSERT INTO entries (owner, state, at, player, kind, thing, summary, change, votes)
             VALUES (?, 'live', ?, ?, ?, ?, ?, ?, ?)"""
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        database.execute("INSERT INTO owners (owner) VALUES (?)", (OWNER,))
        database.executemany(
            "INSERT INTO players VALUES (?, ?, ?)", [(n, OWNER, n) for n in range(1, args.players + 1)]
        )
        database.executemany(sql, ((OWNER, at, players[at], *each) for at, each in enumerate(chosen)))


async def timed(work):
    """CPU time in milliseconds, of every thread."""
    began = time.process_time()
    await work
    return (time.process_time() - began) * 1000


async def first_question(app):
    app.store.drop_unused()
    app.store.drop_unused()
    Game.begin(await app.store.knowledge(OWNER))


async def regrowth(app):
    async with app.store.repairing(OWNER) as repair:
        repair.regrow = True


async def prepare(config):
    async with open_app(config, time.time) as app:
        summing = await timed(app.store.knowledge(OWNER))
        await regrowth(app)
        await app.store.regrown()
        return summing


async def measure(config, repeats):
    async with open_app(config, time.time) as app:
        # The regrowth that a repair leaves to the background has a row of its own.
        app.store.regrows_in_background = False
        knowledge = await app.store.knowledge(OWNER)
        thing = knowledge.things[int(knowledge.popularity.argmax())].name
        resident = psutil.Process().memory_info().rss / 1e6

        async def undo():
            await app.history.undo(OWNER, await app.history.newest(OWNER))

        async def undo_oldest_game():
            sql = "SELECT id FROM entries WHERE +state = 'live' AND +kind = 'win' ORDER BY id LIMIT 1"
            [(entry,)] = await app.database.read(sql)
            await app.history.undo(OWNER, entry)

        steps = {
            "First question": lambda: first_question(app),
            "Rename": lambda: app.repairs.rename(MODERATOR, "thing", thing, "a wibbleflop"),
            "Undo of that": undo,
            "Undo of the oldest game": undo_oldest_game,
            "Correction": lambda: app.repairs.correct(
                MODERATOR, thing, knowledge.questions[0].name, Answer.NO
            ),
            "History": lambda: app.history.page(OWNER, 0, None, None),
            "History of a thing": lambda: app.history.page(OWNER, 0, None, thing),
            "History of a user": lambda: app.history.page(OWNER, 0, 2, None),
            "Regrowth": lambda: regrowth(app),
        }
        times = {name: [] for name in steps}
        for _ in range(repeats):
            for name, step in steps.items():
                times[name].append(await timed(step()))
        figures = {f"{name}, ms": statistics.median(each) for name, each in times.items()}
        for name in ("First question", "Rename", "Undo of that", "Regrowth"):
            tracemalloc.start()
            await steps[name]()
            figures[f"{name}, peak MB allocated"] = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
        return figures | {"Resident MB once loaded": resident, "Cells": knowledge.own_cells}


def run(work, *arguments):
    return asyncio.run(work(*arguments))


def in_new_process(*job):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(run, *job).result()


async def make_up(config, args):
    async with open_app(config, time.time) as app:
        return [*made_up(await app.store.knowledge(OWNER), args)]


def main(args):
    with TemporaryDirectory() as temporary:
        folder = Path(args.keep or temporary)
        configs = {
            games: Config(database=folder / f"{games}.db", starter=True) for games in (SHORT, args.games)
        }
        if not configs[SHORT].database.exists():
            entries = asyncio.run(make_up(configs[SHORT], args))
            configs[args.games].database.write_bytes(configs[SHORT].database.read_bytes())
            for games, config in configs.items():
                write_log(config.database, entries, games, args)
        for games, config in configs.items():
            seconds, size = in_new_process(prepare, config) / 1000, config.database.stat().st_size / 1e6
            print(
                f"{games:,} games: summed in {seconds:.1f} s. The database takes {size:,.0f} MB.", flush=True
            )
        short, long = (in_new_process(measure, config, args.repeats) for config in configs.values())
    print_table(
        ["", *(f"{games:,} games" for games in configs), "Ratio"],
        [
            [name, f"{short[name]:,.1f}", f"{long[name]:,.1f}", f"{long[name] / short[name]:.2f}"]
            for name in short
        ],
    )


if __name__ == "__main__":
    main(
        options(
            __doc__,
            games=(1_000_000, "games in the long log"),
            things=(300, "the pack's things that are played"),
            lessons=(200, "things that were taught first"),
            players=(1000, "players"),
            varied=(3, "questions drawn afresh in each game"),
            repeats=(5, "times that each step is measured"),
            keep=("", "a folder in which to keep the databases for another run"),
        )
    )
