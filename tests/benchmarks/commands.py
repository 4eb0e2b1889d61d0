"""Every command, through Discord and the terminal, at a usual size and at ten times that; then every limit.

python tests/benchmarks/commands.py [--only start|sizes|limits]

A size is what one server has on top of the starter pack, and the rows of a table to train on.
"""

import asyncio
import sqlite3
import statistics
import time
from contextlib import asynccontextmanager, closing
from tempfile import TemporaryDirectory

from tests.benchmarks import refusals, terminal
from tests.benchmarks.figures import check_log, options, print_table
from tests.process.host import hosting
from tests.process.members import Member
from tests.process.players import Player, World

COLUMNS, GAMES_PLAYED = 10, 20
CASE = [f"column {number}=red" for number in range(COLUMNS)]
# Words by which a refusal or a fault would show, in place of the answer that is being timed.
COMPLAINTS = ("went wrong", "cut short", "There is no", "I don't know", "too large", "cannot be read")


@asynccontextmanager
async def new_host():
    with TemporaryDirectory() as folder:
        async with hosting(folder) as host:
            yield host


class Timing:
    def __init__(self, host, things, games, rows):
        self.host, self.games = host, games
        self.world = World.made_up(things)
        self.examples = World.made_up(rows, COLUMNS).examples()
        # Traces and incremental induction are for small tables, so they get a fiftieth of the rows.
        self.few_examples = b"\n".join(self.examples.splitlines()[: rows // 50])
        self.moderator = Member(host.discord, moderator=True)
        self.seconds = {}

    async def slash(self, command, label="", /, **options):
        return await self._timed(f"/{command} {label}".strip(), self.moderator.slash(command, **options))

    async def press(self, message, label):
        return await self._timed(f"Button: {label}", self.moderator.press(message, label))

    def run(self, command, *arguments, typed=""):
        """The command is its row's name too."""
        run = terminal.run(self.host, *command.split(), *arguments, typed=typed)
        assert run.status == 0, f"{command}: {run.complaint}"
        self.seconds[f"breadbox {command}"] = run.seconds

    async def fill(self):
        """An import, and a long log, made by playing a few games and copying their entries."""
        host = self.host
        await host.start()
        await self.press(await self.slash("20q-mod import", file=("a.csv", self.world.table())), "Import")
        starter = World.starter()
        await asyncio.gather(*(Player(host.discord, starter, seed=n).play() for n in range(GAMES_PLAYED)))
        await host.stop()
        columns = "owner, kind, state, at, player, thing, summary, change, votes"
        with closing(sqlite3.connect(host.database)) as database, database:
            wins = database.execute(f"SELECT {columns} FROM entries WHERE kind = 'win'").fetchall()
            copies = (wins[number % len(wins)] for number in range(self.games))
            database.executemany(f"INSERT INTO entries ({columns}) VALUES ({', '.join('?' * 9)})", copies)
            database.execute("UPDATE trees SET through = (SELECT max(id) FROM entries)")
        began = time.perf_counter()
        await host.start()
        self.seconds["breadbox run, until connected"] = time.perf_counter() - began

    async def playing(self):
        await self.slash("20q play", "(the first since the start)")
        await self.slash("20q stop")
        board = await self.press(await self.slash("20q play"), "No")
        await self.press(await self.press(board, "Back"), "Stop")
        await self.slash("20q help")
        await self.slash("20q stats")
        await self.slash("20q stats", "this week", period="this week")
        await self.slash("20q me")
        await self.slash("20q-mod check")
        await self.press(await self.press(await self.slash("20q play"), "Animals"), "Stop")
        await self.press(await self.slash("20q play", "vote", vote=True), "Yes")
        await self.slash("20q stop")
        await self.slash("20q play", "theme", theme="food")
        await self.slash("20q stop")
        teacher = Player(self.host.discord, self.world, novelty=1)
        await teacher.play()
        self.seconds["A game and its lesson, the slowest click"] = max(teacher.waits)
        await self._timed("Autocomplete", self.moderator.complete("20q-mod thing show", thing="el"))
        await self.slash("20q-mod history")
        await self.slash("20q-mod history", "user", user=teacher)
        await self.slash("20q-mod review")
        await self.slash("20q-mod block", user=teacher)
        await self.slash("20q-mod unblock", user=teacher)
        await self.press(await self.slash("20q-mod undo", "user", user=teacher), "Undo it all")
        await self._timed(
            "Button: Forget me", teacher.press(await teacher.slash("20q forget-me"), "Forget me")
        )

    async def guessing(self):
        """The reverse game and the daily puzzle. No secret is a made-up thing, so every guess is wrong."""
        user, things = self.moderator, self.world.things
        board = await self.slash("20q reverse")
        await self._timed("Autocomplete for /20q ask", user.complete("20q ask", question="does it ha"))
        await self.slash("20q ask", question="is it alive")
        await self.slash("20q guess", name=things[0])
        await self.press(await self.press(user.reread(board), "Hint"), "Give up")
        await self.press(user.reread(board), "Dispute")
        await self.press(await self.slash("20q reverse", "theme", theme="animals"), "Give up")
        puzzle = await self.slash("20q daily")
        for thing in things[:20]:
            puzzle = await self._timed("Form: Guess", user.fill_in(puzzle, "Guess", text=thing))
        await self.press(puzzle, "Ranking")
        await self.press(puzzle, "Post result")

    async def waiting(self):
        taste = await self.press(
            await self.press(await self.slash("wait", patrons="Some"), "I'd leave"), "My taste"
        )
        quiz = await self.press(taste, "Take the quiz")
        for label in ("I'd wait", "I'd leave") * 4:
            quiz = await self.press(quiz, label)
        await self.press(await self.moderator.press(quiz, "Stop"), "See my tree")
        await self.slash("id3 show", "true-tree", name="restaurant", **{"true-tree": True})

    async def repairing(self):
        things, questions = self.world.things, self.world.questions
        await self.slash("20q-mod thing show", thing=things[0])
        done = await self.slash(
            "20q-mod thing correct", thing=things[0], question=questions[0], answer="PROBABLY"
        )
        await self.slash("20q-mod undo", "entry", entry=int(done.buttons["Undo"].split(":")[1]))
        await self.slash("20q-mod thing rename", thing=things[0], name="a renamed gadget")
        await self.slash("20q-mod thing merge", thing=things[1], into=things[2])
        await self.slash("20q-mod thing remove", thing=things[3])
        await self.slash("20q-mod question reword", question=questions[0], wording="Is it reworded?")
        await self.slash("20q-mod question merge", question=questions[1], into=questions[2])
        await self.slash("20q-mod question remove", question=questions[3])
        for format in ("json", "csv", "qa", "outline", "dot", "svg", "png"):
            assert (await self.slash("20q-mod export", format, format=format)).files
        await self.slash("20q-mod export", "with the starter pack", **{"with-starter": True})
        await self.slash("20q-mod export", "png of a thing", format="png", thing="a dog")
        await self.slash("20q-mod history", "thing", thing="a dog")

    async def learning(self):
        file = ("examples.csv", self.examples)
        await self.slash("20q-mod train", name="plain", file=file)
        await self.slash("20q-mod train", "prune", name="pruned", file=file, prune=True)
        await self.slash("20q-mod train", "forest of 20", name="forest", file=file, forest=20)
        await self.slash("id3 list")
        for format in ("png", "svg", "outline", "rules", "dot", "json"):
            await self.slash("id3 show", format, name="plain", format=format)
        await self.slash("id3 gains", name="plain")
        await self.slash("id3 curve", name="plain")
        await self.slash("id3 overfit", name="plain")
        await self.moderator.slash("20q-mod train", name="few", file=("few.csv", self.few_examples))
        trace = await self.slash("id3 trace", name="few")
        await self.press(await self.press(trace, "Next"), "All as a file")
        await self.slash("id3 classify", "file", name="plain", file=file)
        await self.press(await self.slash("id3 classify", name="plain"), "red")
        await self.press(
            await self.slash("id3 classify", "forest", name="forest", values=",".join(CASE)),
            "What would flip it?",
        )
        await self.press(await self.slash("20q-mod delete-tree", name="forest"), "Delete")

    async def resetting(self):
        self.run("backup", "copy.db")
        await self.press(await self.slash("20q-mod reset"), "Erase it all")
        await self.host.stop()
        self.run("restore", "copy.db")

    def in_the_terminal(self):
        server = ("--server", self.moderator.server_id)
        (self.host.folder / "things.csv").write_bytes(self.world.table())
        (self.host.folder / "examples.csv").write_bytes(self.examples)
        (self.host.folder / "few.csv").write_bytes(self.few_examples)
        self.run("servers")
        self.run("play", *server, typed="n\nquit\n")
        self.run("play --theme food", *server, typed="n\nquit\n")
        self.run("reverse", *server, typed="is it alive\nquit\n")
        self.run("questions", "does it fly", *server)
        self.run("export --with-starter", *server)
        for format in ("json", "csv", "png"):
            self.run(f"export --format {format}", *server)
        self.run("import", "things.csv")
        self.run("undo", self.host.query("SELECT max(id) FROM entries")[0][0])
        self.run("wait", "Patrons=Some")
        self.run("wait --i-would leave", "Patrons=Some")
        self.run("wait --quiz", typed="y\nn\n" * 4 + "quit\n")
        self.run("wait --tree")
        self.run("id3 train --trace", "traced", "few.csv")
        self.run("id3 train", "tree", "examples.csv")
        self.run("id3 list")
        self.run("id3 show", "tree")
        self.run("id3 classify", "tree", *CASE)
        self.run("id3 classify --file", "examples.csv", "tree")
        self.run("id3 test", "tree", "examples.csv")
        for command in ("gains", "validate", "curve", "overfit"):
            self.run(f"id3 {command}", "examples.csv")
        self.run("id3 incremental", "few.csv")
        self.run("id3 example", "restaurant")
        self.run("id3 delete", "tree")
        self.run("forget", self.host.query("SELECT max(user_id) FROM players")[0][0])
        self.run("erase", *server)

    async def _timed(self, name, action):
        began = time.perf_counter()
        shown = await action
        self.seconds[name] = time.perf_counter() - began
        assert not any(words in shown.text for words in COMPLAINTS), f"{name}: {shown.text}"
        return shown


async def start():
    async with new_host() as host:
        helping = statistics.median(terminal.run(host, "--help").seconds for _ in range(9))
        new = terminal.first_question(host)
        again = statistics.median(terminal.first_question(host) for _ in range(5))
    rows = {
        "breadbox --help, median of 9": helping,
        "breadbox play to its first question, on a new database": new,
        "The same, later, median of 5": again,
    }
    print_table(["Starting", "Seconds"], [[name, f"{seconds:.2f}"] for name, seconds in rows.items()])


async def sizes(args):
    header, columns = ["Seconds to the full answer"], []
    for factor in (1, args.factor):
        size = (args.things * factor, args.games * factor, args.rows * factor)
        header.append("{:,} things, {:,} games, {:,} rows".format(*size))
        async with new_host() as host:
            timing = Timing(host, *size)
            games = (timing.playing, timing.guessing, timing.waiting)
            for part in (timing.fill, *games, timing.repairing, timing.learning, timing.resetting):
                await part()
            timing.in_the_terminal()
            check_log(host)
        columns.append(timing.seconds)
    print_table(header, [[name, *(f"{column[name]:.3f}" for column in columns)] for name in columns[0]])


async def main(args):
    if args.only in ("all", "start"):
        await start()
    if args.only in ("all", "sizes"):
        await sizes(args)
    if args.only in ("all", "limits"):
        async with new_host() as host:
            await refusals.measure(host)


if __name__ == "__main__":
    chosen = options(
        __doc__,
        only=("all", "start, sizes or limits"),
        things=(500, "usual number of things of the server's own, with 40 answers each"),
        games=(2000, "usual number of games in its log"),
        rows=(5000, "usual rows of a table, of 10 columns"),
        factor=(10, "how many times larger the second size is"),
    )
    asyncio.run(main(chosen))
