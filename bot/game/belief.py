"""What the answers so far say about the thing, and what is worth asking next."""

import numpy as np

from bot.entropy import binary_entropy
from bot.game.cells import Floats, Ints
from bot.game.odds import Odds


def worth(odds: Odds, things: Ints, weights: Floats) -> Floats:
    yes, noise = odds.expected(things, weights / weights.sum())
    return np.where(odds.askable, binary_entropy(yes) - noise, -1).astype(np.float32)
