"""How a classic Q:/A: tree plays once it is regrown, beside the file itself.

    python tests/benchmarks/classic_tree.py FILE [--games N]

Each sampled leaf is a player. They give the answers on that leaf's path, otherwise what the rest of the file
says of the same thing, otherwise "don't know". The file wins a leaf's game if it lies within twenty turns.
"""

import random
import re
from pathlib import Path

import click
import numpy as np

from bot.formats.knowledge.read_write import read_knowledge
from bot.game.guessing.model import AnswerModel
from bot.game.play.answers import Answer
from bot.game.play.rules import TURNS
from bot.game.tree.grow import grow
from bot.text.keys import question_key, thing_key
from bot.text.validate import phrase
from tests.benchmarks.guessing import depths, game


def leaves(text):
    """Each leaf's name, and the questions and answers that lead to it."""
    paths = [[]]
    for kind, words in re.findall(r"^([QA]):\s*(.*)", text, re.MULTILINE):
        path = paths.pop()
        if kind == "Q":
            paths += [[*path, (words, Answer.NO)], [*path, (words, Answer.YES)]]
        else:
            yield words, path


@click.command(help=__doc__)
@click.argument("file", type=Path)
@click.option("--games", default=1000)
def main(file, games):
    snapshot = read_knowledge(file.read_bytes()).snapshot
    cells = snapshot.cells
    model = AnswerModel.fit(cells, snapshot.popularity, np.ones(len(snapshot.questions), bool))
    tree = grow(model)
    depth = depths(tree)
    print(f"{len(depth):,} things, {(depth < TURNS).mean():.1%} within reach, mean depth {depth.mean():.1f}")

    things = {thing_key(item.name): at for at, item in enumerate(snapshot.things)}
    questions = {question_key(item.name): at for at, item in enumerate(snapshot.questions)}
    every = list(leaves(file.read_text(errors="replace")))
    won = []
    for name, path in random.Random(0).sample(every, min(games, len(every))):
        thing = things.get(thing_key(phrase(name)), -1)
        row = cells[cells.thing == thing]
        answers = dict(zip(row.question.tolist(), map(Answer.nearest, row.share.tolist()), strict=True))
        answers |= {questions.get(question_key(asked)): said for asked, said in path}
        won.append(game(model, tree, thing, answers) > 0)
    in_file = np.mean([len(path) < TURNS for _, path in every])
    print(f"{len(won):,} of {len(every):,} leaves: {np.mean(won):.1%} won. The file wins {in_file:.1%}.")


if __name__ == "__main__":
    main()
