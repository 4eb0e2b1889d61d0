import numpy as np
import pytest

from bot.game.guessing import matrix, neighbours, smoothing, tuning
from bot.game.guessing.model import AnswerModel
from tests.game.tables import BLANK, cells_of, chances, pack_of, world


@pytest.mark.parametrize("blank", [0.5, 0.96], ids=["dense products", "sparse products"])
@pytest.mark.parametrize("inherited", [0, 50])
def test_what_is_borrowed_does_not_depend_on_how_the_work_is_divided(monkeypatch, inherited, blank):
    rng = np.random.default_rng(0)
    table = np.where(rng.random((90, 200)) < blank, BLANK, rng.random((90, 200)))
    cells = cells_of(table, 1, inherited + np.arange(90))
    starter = pack_of(world(inherited, 150)).model.starter if inherited else None
    everything = np.ones(inherited + 90, np.float32), np.ones(200, bool)
    monkeypatch.setattr(tuning, "LEAST_FILL", 0)
    at_once = chances(AnswerModel.fit(cells, *everything, None, starter))
    for module, name, value in [
        (matrix, "AT_ONCE", 300),
        (neighbours, "AT_ONCE", 300),
        (neighbours, "_COMPARED", 40),
        (smoothing, "_BATCH", 70),
    ]:
        monkeypatch.setattr(module, name, value)
    divided = chances(AnswerModel.fit(cells, *everything, None, starter))
    # Rounding may tip a chance into the next code.
    assert np.allclose(divided, at_once, atol=0.011)
    assert np.mean(divided != at_once) < 0.001


def test_a_thing_with_none_of_the_packs_questions_borrows_from_all_over_the_pack():
    pack = pack_of([[1]] * 1000 + [[0]] * 1000).model
    cells = cells_of([[BLANK, 1]], 1, [2000])
    server = AnswerModel.fit(cells, np.ones(2001, np.float32), np.ones(2, bool), None, pack.starter)
    assert 0.4 < chances(server)[2000, 0] < 0.6
