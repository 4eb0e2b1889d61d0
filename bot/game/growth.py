"""Growing the tree afresh from all that is known."""

import numpy as np

from bot.game.belief import worth
from bot.game.odds import Odds
from bot.game.tree import NONE, Tree


def grow(odds: Odds) -> Tree:
    nodes = [[NONE, NONE, NONE]]
    leaf = np.full(len(odds.popularity), NONE, np.int32)
    stack = [(0, np.flatnonzero(odds.popularity > 0).astype(np.int32))]
    while stack:
        node, things = stack.pop()
        leaf[things] = node
        if len(things) < 2:
            continue
        gains = worth(odds, things, odds.popularity[things])
        for question in np.argsort(-gains, kind="stable")[:10]:
            yes = odds.chances(question)[things] > 0.5
            if gains[question] > 0 and yes.any() and not yes.all():
                nodes[node] = [question, len(nodes), len(nodes) + 1]
                stack += [(len(nodes), things[yes]), (len(nodes) + 1, things[~yes])]
                nodes += [[NONE] * 3, [NONE] * 3]
                break
    asks, yeses, noes = np.array(nodes, np.int32).T.copy()
    return Tree(asks, yeses, noes, leaf)


def regrowth_due(changes: int, things: int) -> bool:
    return changes >= max(5, things // 50)
