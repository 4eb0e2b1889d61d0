import numpy as np
import pytest

from bot.game.guessing.scopes import EVERYTHING, NOTHING, Scopes


@pytest.mark.parametrize("things", [0, 1, 63, 64, 65, 200])
def test_a_thing_is_in_a_scope_if_it_meets_all_of_any_clause(things):
    by_question = [EVERYTHING, NOTHING, (((0, True),),), (((0, False), (1, True)), ((2, False),))]
    scopes = Scopes(by_question)
    chances = np.random.default_rng(things).choice([0.05, 0.5, 0.95], (things, 3))

    def meets(row, clause):
        return all(row[asked] == 0.5 or (row[asked] > 0.5) == yes for asked, yes in clause)

    expected = [[any(meets(row, clause) for clause in scope) for scope in by_question] for row in chances]
    assert scopes.holding(chances)[:, scopes.index].tolist() == expected
