"""Wins and turns beside a plain tree, on any file that `breadbox import` reads.

    python tests/benchmarks/guessing.py FILE [--games N] [--slips SHARE] [--seed N]

The player picks each thing equally often and says yes with the chance
in its cell, but differs from a firm cell on --slips of the answers, and does not know where a cell is blank.
The plain tree is the same tree, followed to a leaf with no second thoughts.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from bot.formats.knowledge.read_write import read_knowledge
from bot.game.guessing.model import AnswerModel
from bot.game.play.answers import Answer, Asked, Missed
from bot.game.play.rules import GUESSES, TURNS, Ask, next_move
from bot.game.tree.grow import grow
from bot.game.tree.tree import NONE


def sheet(cells, thing, slips, rng):
    row = cells[slice(*np.searchsorted(cells.thing, [thing, thing + 1]))]
    yes = rng.random(len(row)) < row.share.clip(slips, 1 - slips)
    return dict(zip(row.question.tolist(), map(Answer, yes.astype(float)), strict=True))


def game(model, tree, thing, answers):
    """The winning turn, or 0."""
    transcript = []
    while move := next_move(model, tree, transcript):
        if isinstance(move, Ask):
            transcript.append(Asked(move.question, answers.get(move.question, Answer.MAYBE)))
        elif move.thing == thing:
            return len(transcript) + 1
        else:
            transcript.append(Missed(move.thing))
    return 0


def plain_game(tree, thing, answers):
    leaf, passed = tree.reached(answers)
    guesses = tree.things_at(leaf).tolist()[:GUESSES]
    turn = len(passed) + guesses.index(thing) + 1 if thing in guesses else 0
    return turn if turn <= TURNS else 0


def depths(tree):
    depth = np.zeros(len(tree.question), int)
    # Growth numbers a node before its children.
    for node in np.flatnonzero(tree.question != NONE):
        depth[[tree.yes[node], tree.no[node]]] = depth[node] + 1
    return depth[tree.leaf]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--slips", type=float, default=0.05)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    snapshot = read_knowledge(args.file.read_bytes()).snapshot
    cells = snapshot.cells

    start = time.process_time()
    model = AnswerModel.fit(cells, snapshot.popularity, np.ones(len(snapshot.questions), bool))
    tree = grow(model)
    seconds, depth = time.process_time() - start, depths(tree)
    print(
        f"{len(snapshot.things):,} things by {len(snapshot.questions):,} questions, grown in {seconds:.2f} s"
    )
    print(f"mean depth {depth.mean():.1f}; {(depth < TURNS).mean():.1%} of things lie within {TURNS} turns")

    rng = np.random.default_rng(args.seed)
    results = []
    for thing in np.resize(rng.permutation(len(snapshot.things)), args.games).tolist():
        answers = sheet(cells, thing, args.slips, rng)
        results.append((game(model, tree, thing, answers), plain_game(tree, thing, answers)))
    for name, turns in zip(("Breadbox", "plain tree"), np.transpose(results), strict=True):
        print(
            f"{name:<11}{(turns > 0).mean():6.1%} won, in {turns.sum() / max((turns > 0).sum(), 1):.1f} turns"
        )


if __name__ == "__main__":
    main()
