"""Pruned trees beside Weka's J48, and forests of 100 beside scikit-learn's, on the same 10 folds.

    python tests/benchmarks/id3_accuracy.py prune|forest TABLE... [--repeats N] [--weka JAR]

A TABLE is a file, or the name of a set that comes with scikit-learn: wine, digits or breast_cancer.
The class is each table's last column. Both sides see the columns as Breadbox reads them.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier

from bot.formats.id3.training_table import Reading, read_examples
from bot.id3.evaluate import cross_validate, folds
from bot.id3.learning.model import Method


def read(path):
    if path.suffix:
        return read_examples(path.read_bytes(), Reading()).examples
    frame = getattr(datasets, f"load_{path}")(as_frame=True).frame
    return read_examples(frame.to_csv(index=False).encode(), Reading()).examples


def arff(examples):
    def kind(attribute):
        return (
            "numeric" if attribute.numeric else "{" + ",".join(map(str, range(len(attribute.values)))) + "}"
        )

    header = [f"@attribute a{n} {kind(a)}" for n, a in enumerate([*examples.attributes, examples.target])]
    rows = np.vstack([examples.cases().low, examples.labels]).T.tolist()
    lines = [",".join("?" if cell == -np.inf else f"{cell:.12g}" for cell in row) for row in rows]
    return "\n".join(["@relation table", *header, "@data", *lines])


def j48(train, test, jar):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "train.arff").write_text(arff(train))
        Path(folder, "test.arff").write_text(arff(test))
        command = ["java", "-XX:TieredStopAtLevel=1", "-cp", jar, "weka.classifiers.trees.J48", "-o", "-v"]
        report = subprocess.check_output(
            [*command, "-t", "train.arff", "-T", "test.arff"], cwd=folder, text=True
        )
    return int(re.search(r"Correctly Classified Instances\s+(\d+)", report)[1])


def one_hot(examples):
    values = examples.cases().low
    columns = [
        [np.where(np.isinf(values[n]), np.nan, values[n])]
        if attribute.numeric
        else [examples.codes[n] == code for code in np.unique(examples.codes[n])]
        for n, attribute in enumerate(examples.attributes)
    ]
    return np.vstack([column for group in columns for column in group]).T


def rival(examples, options, seed):
    fold, x, y, right = folds(examples.labels, 10, seed), one_hot(examples), examples.labels, 0
    for held in range(10):
        train, test = np.flatnonzero(fold != held), np.flatnonzero(fold == held)
        if options.kind == "prune":
            right += j48(examples.take(train), examples.take(test), options.weka)
        else:
            forest = RandomForestClassifier(100, random_state=seed).fit(x[train], y[train])
            right += (forest.predict(x[test]) == y[test]).sum()
    return right / len(examples)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["prune", "forest"])
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--weka", default="/usr/share/java/weka.jar")
    options = parser.parse_args()
    prune, results = options.kind == "prune", []
    print(f"{'':20}{'breadbox':>10}{'J48' if prune else 'scikit-learn':>14}")
    for path in options.tables:
        examples, scores = read(path), []
        for seed in range(options.repeats):
            predicted = cross_validate(
                examples, Method(prune=prune, forest=0 if prune else 100, seed=seed), 10
            )
            scores.append((np.mean(predicted == examples.labels), rival(examples, options, seed)))
        results.append(100 * np.mean(scores, axis=0))
        print("{:20}{:10.1f}{:14.1f}".format(path.stem, *results[-1]), flush=True)
    print("{:20}{:10.2f}{:14.2f}".format("mean", *np.mean(results, axis=0)))


if __name__ == "__main__":
    main()
