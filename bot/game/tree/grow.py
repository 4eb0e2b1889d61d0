"""Growing the tree afresh from all that is known.

Each node asks what a game would ask after the answers that lead to it. So besides the things that belong
under it, it weighs the strays that a wrong answer or two would bring there. Many nodes are split at once.
"""

from dataclasses import dataclass, replace
from itertools import compress
from math import sqrt

import numpy as np
from scipy import sparse

from bot.entropy import Reals, binary_entropy
from bot.game.guessing import tuning
from bot.game.guessing.matrix import Indices, Matrix
from bot.game.guessing.model import AnswerModel
from bot.game.guessing.next_question import question_scores
from bot.game.guessing.settled import Settled
from bot.game.knowledge.cells import Bools, Floats
from bot.game.play.answers import Answer
from bot.game.tree.tree import NONE, QuestionTree

# How many node and question pairs are weighed at once. More takes memory; fewer takes time.
BATCH = 1_000_000
# No game gets near this depth, and things that each have a question of their own would go on for ever.
DEEPEST = 100


@dataclass(frozen=True, eq=False)
class _Frontier:
    """Nodes that are yet to be split, and the things that each one weighs."""

    depth: int
    nodes: Indices
    # For each node, the answers that lead to it.
    paths: list[dict[int, Answer]]
    # These four are parallel. `at` is an index in `nodes`, and a member is a thing whose leaf is below it.
    at: Indices
    row: Indices
    weight: Floats
    member: Bools

    def only(self, nodes: Bools, keep: Bools | bool = True) -> "_Frontier":
        keep = nodes[self.at] & keep
        at = (nodes.cumsum() - 1)[self.at[keep]]
        return _Frontier(
            self.depth,
            self.nodes[nodes],
            [*compress(self.paths, nodes)],
            at,
            self.row[keep],
            self.weight[keep],
            self.member[keep],
        )

    def total(self, values: Floats | Bools) -> Floats:
        return np.bincount(self.at, values, len(self.nodes)).astype(np.float32)

    def matrix(self, values: Floats | Bools, things: int) -> Matrix:
        """The values as a table of nodes by things."""
        some = values > 0
        cells = values[some].astype(np.float32), (self.at[some], self.row[some])
        return sparse.csr_array(cells, shape=(len(self.nodes), things))


def grow(model: AnswerModel) -> QuestionTree:
    things = np.flatnonzero(model.popularity > 0)
    chances = model.of(things)
    entropies, says_yes = chances.mapped(binary_entropy), chances.mapped(lambda chance: chance.round())
    question, yes, no = np.full((3, max(2 * len(things) - 1, 1)), NONE, np.int32)
    leaf = np.where(model.popularity > 0, 0, NONE).astype(np.int32)
    size = 1
    rows = np.arange(len(things))
    scopes = model.scopes
    # (things, scopes)
    holding = sparse.csr_array(scopes.holding(chances.columns(scopes.deciding)), dtype=np.float32)
    settled = Settled(model)
    is_starter = things < (len(model.starter.things) if model.starter else 0)
    least_stray = np.where(is_starter, tuning.LEAST_STARTER_STRAY, tuning.LEAST_STRAY)
    root = _Frontier(
        0, np.array([0]), [{}], rows * 0, rows, model.prior[things] ** tuning.TEMPERING, rows >= 0
    )
    stack = [_pruned(root, least_stray)] if len(things) > 1 and model.askable.any() else []
    while stack:
        level = stack.pop()
        if len(level.nodes) > max(BATCH // len(model.askable), 1):
            first = np.arange(len(level.nodes)) < len(level.nodes) // 2
            stack += [level.only(first), level.only(~first)]
            continue
        # A question must send at least one member each way.
        yeses = says_yes.summed(level.matrix(level.member, len(things)))
        splits = model.askable & (yeses > 0) & (yeses < level.total(level.member)[:, None])
        weights = level.matrix(level.weight, len(things))
        in_scope = (weights @ holding).toarray()
        scores = question_scores(chances, entropies, weights, scopes.worth(in_scope))
        scores[~splits] = -np.inf
        best = np.array([_best(row, path, settled) for row, path in zip(scores, level.paths, strict=True)])
        divisible = best != NONE
        level, best = level.only(divisible), best[divisible]
        if not len(best):
            continue
        children = size + np.arange(2 * len(best))
        size += len(children)
        question[level.nodes] = best
        yes[level.nodes], no[level.nodes] = children.reshape(2, -1)
        chance = chances.at(level.row, best[level.at])
        below = _divided(level, children, best, chance)
        leaf[things[below.row[below.member]]] = children[below.at[below.member]]
        below = _pruned(below, least_stray)
        if len(below.nodes) and below.depth < DEEPEST:
            stack.append(below)
    return QuestionTree(question[:size].copy(), yes[:size].copy(), no[:size].copy(), leaf)


def regrowth_due(changes: int, things: int) -> bool:
    """Whether enough games and lessons have come since the last growth. A small tree changes fastest."""
    return changes >= max(tuning.LEAST_REGROWTH_INTERVAL, tuning.REGROWTH_INTERVAL * sqrt(things))


def _best(scores: Floats, path: dict[int, Answer], settled: Settled) -> int:
    """The best question that the answers on the way have not settled, or NONE. It overwrites `scores`."""
    while scores[question := int(scores.argmax())] > -np.inf:
        if not settled.by(path, question):
            return question
        scores[question] = -np.inf
    return NONE


def _divided(level: _Frontier, children: Indices, questions: Indices, chance: Floats) -> _Frontier:
    """Each thing goes both ways, weighted by the chance of that answer; it is a member on the likelier."""
    asked = [*zip(level.paths, questions.tolist(), strict=True)]
    return _Frontier(
        level.depth + 1,
        children,
        [path | {question: answer} for answer in (Answer.YES, Answer.NO) for path, question in asked],
        np.append(level.at, level.at + len(level.nodes)),
        np.tile(level.row, 2),
        np.tile(level.weight, 2) * np.append(chance, 1 - chance) ** tuning.TEMPERING,
        np.append(level.member & (chance > 0.5), level.member & (chance <= 0.5)),
    )


def _pruned(level: _Frontier, least_stray: Reals) -> _Frontier:
    """Without the nodes that have one member, or the strays that weigh too little beside the members."""
    members = level.total(level.member)
    heavy = level.weight > least_stray[level.row] * (level.total(level.weight) / members)[level.at]
    level = level.only(members > 1, level.member | heavy)
    return replace(level, weight=level.weight / level.total(level.weight)[level.at])
