"""Input just past each stated limit, for commands.py. Each must be refused, in words that name the limit."""

from bot.chat.id3 import training
from bot.chat.moderation import transfer
from bot.formats.files import workbook
from bot.formats.files.zip import compress
from bot.formats.id3 import header, training_table
from bot.formats.knowledge import limits
from bot.id3 import incremental
from bot.id3.learning import grow, model
from bot.text.validate import MAX_NAME, MAX_QUESTION
from tests.benchmarks import terminal
from tests.benchmarks.figures import print_table
from tests.formats.files.samples import CYCLE, xlsx
from tests.process.members import Member
from tests.process.players import World

MEMORY_CAP = 2 << 30
IMPORT, TRAIN = ("import",), ("id3", "train", "tree")


def _table(first, rows, columns):
    names = ",".join([first, *(f"Is it {number}?" for number in range(columns))])
    return "\n".join([names, *(f"item {number}{',y' * columns}" for number in range(rows))]).encode()


def _json(things, questions):
    thing = '{"name":"item %d","popularity":1,"questions":[],"yes":[],"no":[]}'
    all_things = ",".join(thing % number for number in range(things))
    all_questions = ",".join(f'{{"text":"Is it {number}?"}}' for number in range(questions))
    return f'{{"format":1,"questions":[{all_questions}],"things":[{all_things}]}}'.encode()


def _chain(length):
    """Its leaves' depths add up to half the square of its length."""
    return "".join([*(f"Q:Is it {n}?\nA:item {n}\n" for n in range(length)), "A:the last\n"]).encode()


def _column(rows, cell):
    return "\n".join(["x,class", *(f"{cell % n},{'ab'[n % 2]}" for n in range(rows))]).encode()


def _files():
    """Each limit, the command that meets it, and a file that is past it."""
    yield "Import: bytes of JSON", IMPORT, _json(1, 1).ljust(limits.MAX_BYTES + 1)
    yield "Import: bytes in a zip", IMPORT, compress("a.json", _json(1, 1).ljust(limits.MAX_BYTES + 1))[1]
    yield "Import: bytes of a table", IMPORT, _table("thing", limits.MAX_TEXT_BYTES // 200, 100)
    yield "Import: things in JSON", IMPORT, _json(limits.MAX_THINGS + 1, 1)
    yield "Import: questions in JSON", IMPORT, _json(1, limits.MAX_QUESTIONS + 1)
    yield "Import: things in a table", IMPORT, _table("thing", limits.MAX_THINGS + 1, 2)
    yield "Import: questions in a table", IMPORT, _table("thing", 2, limits.MAX_QUESTIONS + 1)
    yield "Import: answers in a table", IMPORT, _table("thing", limits.MAX_ANSWERS // 100 + 1, 100)
    yield "Import: answers in a Q:/A: tree", IMPORT, _chain(int((2 * limits.MAX_ANSWERS) ** 0.5) + 1)
    yield "Import: a name", IMPORT, b"thing,Is it red?\n" + b"x" * (MAX_NAME + 1) + b",y"
    yield "Import: a question", IMPORT, b"thing," + b"x" * MAX_QUESTION + b"?\ndog,y"
    yield "Train: bytes", TRAIN, _column(2, "%d").ljust(header.MAX_TABLE_BYTES + 1)
    yield "Train: bytes in a workbook", TRAIN, compress("mimetype", bytes(workbook.MAX_UNPACKED_MB << 20))[1]
    yield "Train: extent of a sheet", TRAIN, xlsx(CYCLE, XFD1048576="x")
    yield "Train: rows", TRAIN, _column(header.MAX_ROWS + 1, "%d")
    yield "Train: columns", TRAIN, _table("name", 2, header.MAX_COLUMNS)
    yield "Train: cells", TRAIN, _table("name", header.MAX_CELLS // 100 + 1, 99)
    many_values = _column(training_table.MAX_VALUES + 1, "v%d")
    yield "Train: values of a column", (*TRAIN, "--categories", "x"), many_values
    yield "Train: depth", (*TRAIN, "--numeric", "x"), _column(2 * grow.MAX_DEPTH, "%d")
    yield "Train: trees", (*TRAIN, "--forest", model.MAX_TREES + 1), _column(2, "%d")
    large = World.made_up(model.MAX_FOREST_CELLS // model.MAX_TREES // 20 + 1, 20).examples()
    yield "Train: size of a forest", (*TRAIN, "--forest", model.MAX_TREES), large
    long = World.made_up(incremental.MAX_EXAMPLES + 1, 5).examples()
    yield "Incremental: examples", ("id3", "incremental"), long
    yield "Incremental: ORs", ("id3", "incremental"), World.made_up(incremental.MAX_EXAMPLES, 20).examples()


async def measure(host):
    rows = []
    for limit, command, data in _files():
        (host.folder / "input").write_bytes(data)
        run = terminal.run(host, *command, "input", memory_cap=MEMORY_CAP)
        refused = run.status in (1, 2) and "Traceback" not in run.complaint and "memory" not in run.complaint
        said = run.complaint.rpartition("\n")[2].removeprefix("Error: ")
        rows.append(
            [limit, f"{run.seconds:.2f}", run.megabytes, said[:90] if refused else f"NOT REFUSED: {said}"]
        )

    await host.start()
    moderator = Member(host.discord, moderator=True)
    for command, limit, more in (
        ("import", transfer.MOST_BYTES, {}),
        ("train", training.MOST_BYTES, {"name": "t"}),
    ):
        reply = await moderator.slash(f"20q-mod {command}", file=("a.csv", bytes(limit + 1)), **more)
        rows.append([f"/20q-mod {command}: bytes", f"{moderator.waits[-1]:.2f}", "", reply.text[:90]])
    print_table(
        [f"Limit, with {MEMORY_CAP >> 30} GiB of address space", "Seconds", "Peak MB", "It says"], rows
    )
