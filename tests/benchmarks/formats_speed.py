"""CPU time and size of each format, and the peak memory of each import.

python tests/benchmarks/formats_speed.py [FILE_TO_IMPORT ...]
"""

import csv
import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from bot.formats.files.csv_table import read_grid
from bot.formats.knowledge.read_write import write_knowledge
from bot.game.knowledge.cells import Cells
from bot.game.transfer.snapshot import FileItem, Snapshot
from bot.game.tree.tree import NONE, QuestionTree
from bot.refusal import Refusal

# In a process of its own, so that the peak is the import's alone. Linux only.
IMPORT = """
import pathlib, re, sys, time
from bot.formats.knowledge.detect import read_knowledge
start = time.process_time()
things = len(read_knowledge(pathlib.Path(sys.argv[1]).read_bytes()).snapshot.things)
peak = int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
print(f"import {time.process_time() - start:.2f} s, {things:,} things, peak {peak / 1024:.0f} MiB")
"""


def made(things, questions, each):
    rng = np.random.default_rng(0)
    thing = np.repeat(np.arange(things), each)
    question = (np.tile(np.arange(each), things) + rng.integers(questions, size=things)[thing]) % questions
    yes = rng.integers(5, size=len(thing)) / 4
    node = np.arange(2 * things - 1, dtype=np.int32)
    branches = (node % questions, 2 * node + 1, 2 * node + 2)
    return Snapshot(
        [FileItem(f"a gadget no. {n}") for n in range(things)],
        [FileItem(f"Does it have feature {n}?") for n in range(questions)],
        Cells.summed(thing, question, yes, 1 - yes),
        np.ones(things, np.float32),
        QuestionTree(*(np.where(node < things - 1, column, NONE) for column in branches), node[things - 1 :]),
    )


def timed(function, *args, **options):
    start = time.process_time()
    result = function(*args, **options)
    return result, f"{time.process_time() - start:.2f} s"


def imported(path):
    return subprocess.check_output([sys.executable, "-c", IMPORT, path], text=True).strip()


def in_terminal(folder, *arguments):
    """The whole process, with the real starter pack."""
    environment = os.environ | {"BREADBOX_DATABASE": str(folder / "bot.db"), "BREADBOX_STARTER": "true"}
    command = [sys.executable, "-m", "bot.cli", *arguments]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, env=environment, **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, peak {usage.ru_maxrss / 1024:.0f} MiB"


def full_pack(folder):
    print("The starter pack and one taught thing, through the terminal")
    (folder / "one.csv").write_text("thing,Does it hum?\nzibble,yes\n")
    in_terminal(folder, "import", "one.csv")
    for name in ("a.json", "with-starter.json", "a.csv", "a.qa", "a.txt", "a.png"):
        took = in_terminal(folder, "export", "-o", name, *["--with-starter"] * name.startswith("with"))
        back = f"; import {in_terminal(folder, 'import', name)}" if name.endswith(("json", "csv")) else ""
        print(f"  {name}: export {took}, {(folder / name).stat().st_size / 2**20:.1f} MiB{back}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        full_pack(Path(folder))
    for path in sys.argv[1:]:
        print(path, imported(path))
    cells = np.random.default_rng(0).choice(["red", "green", "blue", "1.25"], (200_000, 20)).tolist()
    text = "\n".join(map(",".join, [[f"c{n}" for n in range(20)], *cells]))
    del cells
    print("200,000 x 20: csv module", timed(lambda: list(csv.reader(io.StringIO(text))))[1], end="; ")
    print("read_grid", timed(read_grid, text)[1])
    for shape in ((1700, 370, 370), (100_000, 5000, 40)):
        snapshot = made(*shape)
        print("{:,} things, {:,} questions, {} answers each".format(*shape))
        for format in ("json", "csv", "qa", "outline", "png"):
            try:
                data, took = timed(write_knowledge, snapshot, format, title="Benchmark")
            except Refusal as refusal:
                print(f"  {format}: {refusal}")
                continue
            with tempfile.NamedTemporaryFile() as file:
                Path(file.name).write_bytes(data)
                back = imported(file.name) if format in ("json", "csv", "qa") else ""
            print(f"  {format}: export {took}, {len(data) / 2**20:.1f} MiB; {back}")


if __name__ == "__main__":
    main()
