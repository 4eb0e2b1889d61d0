import numpy as np

from bot.arrays import spans


def test_ranges_are_laid_end_to_end_and_an_empty_one_adds_nothing():
    source, numbers = spans(np.array([10, 5, 20]), np.array([2, 0, 3]))
    assert (source.tolist(), numbers.tolist()) == ([0, 0, 2, 2, 2], [10, 11, 20, 21, 22])
