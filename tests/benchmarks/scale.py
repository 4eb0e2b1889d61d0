"""CPU time and memory of the guessing engine on large knowledge.

    python tests/benchmarks/scale.py [THINGS ...] [--questions N]

The knowledge is made up as games would leave it: each thing has 40 answers, ten to questions that all share
and the rest to those of its family. Half of the players don't know the first answer, so that every later
question is chosen from the whole belief. The peak memory is the process's so far: give sizes in rising order.
"""

import argparse
import resource
import time

import numpy as np

from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Cells
from bot.game.play.answers import Answer, Asked, Missed
from bot.game.play.rules import Ask, next_move
from bot.game.tree.grow import grow

SHARED, OWN, FAMILY_QUESTIONS = 10, 30, 45
GAMES, LESSONS = 30, 300


def knowledge(things, questions, rng):
    broad = rng.random((things, SHARED)) < 0.5
    family = broad @ (1 << np.arange(SHARED))
    pools = np.array([rng.choice(questions - SHARED, FAMILY_QUESTIONS, False) for _ in range(1 << SHARED)])
    narrow = SHARED + pools[family[:, None], rng.random((things, FAMILY_QUESTIONS)).argsort()[:, :OWN]]
    question = np.hstack([np.tile(np.arange(SHARED), (things, 1)), np.sort(narrow)]).astype(np.int32)
    yes = np.hstack([broad, rng.random((things, OWN)) < 0.35]).astype(np.float32).ravel()
    return Cells(np.arange(things, dtype=np.int32).repeat(SHARED + OWN), question.ravel(), yes, 1 - yes)


def timed(times, function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    times.append(time.process_time() - start)
    return result


def row_of(cells, thing):
    return cells[thing * (SHARED + OWN) : (thing + 1) * (SHARED + OWN)]


def measure(things, questions):
    rng = np.random.default_rng(0)
    cells, askable = knowledge(things, questions, rng), np.ones(questions, bool)
    popularity = (1 + 100 / (1 + rng.permutation(things)) ** 0.7).astype(np.float32)
    growth, revisions, picks = [], [], []
    model = timed(growth, AnswerModel.fit, cells, popularity, askable)
    tree = timed(growth, grow, model)
    for thing in rng.choice(things, LESSONS):
        model = timed(revisions, model.revised, row_of(cells, thing), popularity, askable)
    for game, thing in enumerate(rng.choice(things, GAMES)):
        row, transcript = row_of(cells, thing), []
        answers = dict(zip(row.question.tolist(), row.yes.tolist(), strict=True))
        while move := timed(picks, next_move, model, tree, transcript):
            if isinstance(move, Ask):
                said = answers.get(move.question, 0.0) if transcript or game % 2 else 0.5
                transcript.append(Asked(move.question, Answer(said)))
            elif move.thing == thing:
                break
            else:
                transcript.append(Missed(move.thing))
    print(f"{things:,} things by {questions:,} questions")
    print(f"  regrowth: {growth[0]:.2f} s to fit and {growth[1]:.2f} s to grow")
    for name, times in ("choosing a move", picks), ("learning a game", revisions):
        median, slowest = np.percentile(times, [50, 100]) * 1000
        print(f"  {name}: median {median:.1f} ms, slowest {slowest:.1f} ms")
    print(f"  peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("things", nargs="*", type=int, default=[10_000, 100_000])
    parser.add_argument("--questions", type=int, default=5000)
    args = parser.parse_args()
    for things in args.things:
        measure(things, args.questions)


if __name__ == "__main__":
    main()
