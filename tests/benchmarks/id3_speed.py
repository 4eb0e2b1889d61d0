"""How fast ID3 is beside scikit-learn's entropy tree, in CPU time.

    python tests/benchmarks/id3_speed.py TABLES [--commands | --prune | --forest N]

TABLES is a folder with mushroom.csv, nursery.csv and car.csv, class last. Fitting is timed on tables that are
already encoded: one-hot for scikit-learn, with one column for a two-valued attribute. --commands times
whole processes instead, from CSV to a stored tree. --forest is beside scikit-learn's forest, and --prune
beside its plain tree. A table that is past a limit is left out.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from bot.formats.id3.training_table import Reading, read_examples
from bot.id3.learning.model import Method, learn
from bot.refusal import Refusal

RIVAL = """
import pickle, sys, pandas
from sklearn.tree import DecisionTreeClassifier
table = pandas.read_csv(sys.argv[1], keep_default_na=False)
x, y = pandas.get_dummies(table.iloc[:, :-1]), table.iloc[:, -1]
tree = DecisionTreeClassifier(criterion="entropy").fit(x, y)
pickle.dump(tree, open(sys.argv[2], "wb"))
"""


def made_up(rows, columns, values, noise):
    """A class that depends on six of the columns, with some labels flipped. No values means measurements."""
    random = np.random.default_rng(0)
    x = (
        random.integers(values, size=(rows, columns))
        if values
        else random.normal(size=(rows, columns)).round(3)
    )
    high = x > x.mean()
    y = (high[:, 0] & high[:, 1]) ^ (high[:, 2] | high[:, 3] & high[:, 4]) ^ high[:, 5] & high[:, 0]
    y ^= random.random(rows) < noise
    cell = "v{}".format if values else str
    lines = [
        ",".join([*map(cell, row), f"c{label}"]) for row, label in zip(x.tolist(), y.tolist(), strict=True)
    ]
    return "\n".join([",".join([*(f"a{n}" for n in range(columns)), "class"]), *lines]).encode()


def tables(folder):
    for name in ("mushroom", "nursery", "car"):
        yield name, (folder / f"{name}.csv").read_bytes()
    yield "200,000 x 20", made_up(200_000, 20, 4, 0.05)
    yield "deep: 3,000 x 36 binary", made_up(3_000, 36, 2, 0.05)
    yield "deep: 50,000 x 36 binary", made_up(50_000, 36, 2, 0.2)
    yield "20,000 x 10 measurements", made_up(20_000, 10, 0, 0.05)


def quickest(*works):
    """Each one's least time. They take turns, so that a busy spell on the machine slows them alike."""
    times = [[] for _ in works]
    for _ in range(3):
        for work, taken in zip(works, times, strict=True):
            turn = time.process_time()
            while (start := time.process_time()) < turn + 0.15:
                work()
                taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def fits(data, method):
    examples = read_examples(data, Reading()).examples
    if examples.scales:
        x = examples.cases().low.T
    else:
        x = OneHotEncoder(drop="if_binary", sparse_output=False).fit_transform(examples.codes.T)
    x = np.asfortranarray(x, np.float32)
    rival = DecisionTreeClassifier(criterion="entropy", random_state=0)
    if method.forest:
        rival = RandomForestClassifier(method.forest, criterion="entropy", random_state=0)
    return quickest(lambda: learn(examples, method), lambda: rival.fit(x, examples.labels))


def commands(data):
    def timed(*command):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, capture_output=True, env=environment, cwd=folder)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"BREADBOX_DATABASE": f"{folder}/breadbox.db"}
        # Both sides get their bytecode cached by the first run, as after an ordinary install.
        environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        Path(folder, "table.csv").write_bytes(data)
        ours = (Path(sys.executable).with_name("breadbox"), "id3", "train", "timed", "table.csv")
        rival = (sys.executable, "-c", RIVAL, "table.csv", "tree.pickle")
        return min(timed(*ours) for _ in range(3)), min(timed(*rival) for _ in range(3))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--commands", action="store_true")
    kind.add_argument("--prune", action="store_true")
    kind.add_argument("--forest", type=int, default=0)
    options = parser.parse_args()
    method = Method(prune=options.prune, forest=options.forest)
    ratios = {}
    print(f"{'':26}{'breadbox':>12}{'scikit-learn':>14}{'times as fast':>15}")
    for name, data in tables(options.tables):
        try:
            ours, theirs = commands(data) if options.commands else fits(data, method)
        except Refusal as refusal:
            print(f"{name:26}  Left out. {refusal}")
            continue
        ratios[name] = theirs / ours
        print(f"{name:26}{ours * 1000:9.1f} ms{theirs * 1000:11.1f} ms{ratios[name]:15.1f}", flush=True)
    print(f"Geometric mean of {len(ratios)} tables: {statistics.geometric_mean(ratios.values()):.1f}")


if __name__ == "__main__":
    main()
