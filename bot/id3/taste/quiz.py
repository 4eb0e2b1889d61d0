"""Which scenario to ask a person about next."""

from collections.abc import Sequence

import numpy as np

from bot.id3.taste.scenarios import EVERY, Opinion, Scenario, latest_opinions
from bot.id3.taste.small_trees import SmallTrees
from bot.resources.examples import RESTAURANT

# Chances this close together count as a tie, which is broken at random.
TIE = 0.01
_IN_THE_BOOK = (np.array([*map(len, RESTAURANT.values())])[:, None] > EVERY).all(axis=0)
_PATRONS, _WAIT = (EVERY[list(RESTAURANT).index(name)] for name in ("Patrons", "WaitEstimate"))
# A long wait at an empty restaurant makes an odd question, so it loses a tie.
_ODD = (_PATRONS == 0) & (_WAIT > 0)


def least_sure(opinions: Sequence[Opinion], seed: int = 0) -> Scenario:
    """The scenario on which the small trees that fit are most evenly divided: uncertainty sampling."""
    doubt = -np.abs(SmallTrees(opinions).chances_of_waiting() - 0.5)
    doubt += TIE * (np.random.default_rng([seed, len(opinions)]).random(len(doubt)) - _ODD)
    answered = latest_opinions([each for each in opinions if None not in each.scenario]) >= 0
    return tuple(EVERY[:, np.where(_IN_THE_BOOK & ~answered, doubt, -np.inf).argmax()].tolist())
