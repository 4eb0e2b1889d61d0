import numpy as np
import pytest

from bot.game.knowledge.patched import Patched

SHARED = np.arange(1000, dtype=np.int32)


@pytest.mark.parametrize("shared", [SHARED, None])
@pytest.mark.parametrize(
    "array", [SHARED, SHARED[:10], SHARED[::-1], np.append(SHARED, [7, 8]), np.where(SHARED == 5, -1, SHARED)]
)
def test_any_array_comes_back_whole(array, shared):
    patched = Patched.of(array, shared)
    assert np.array_equal(patched.whole, array)
    assert len(patched) == len(array)
    assert patched.size <= array.nbytes


def test_only_the_differences_take_memory():
    own = np.append(SHARED, np.int32(1))
    own[3] = 0
    assert Patched.of(own, SHARED).size < 20
    assert Patched.of(SHARED.copy(), SHARED).whole is SHARED
