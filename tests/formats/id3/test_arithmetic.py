import re

import numpy as np
import pytest

from bot.formats.id3.reports import gains_report
from bot.formats.id3.training_table import Reading, read_examples


@pytest.mark.parametrize("seed", range(5))
def test_each_sum_comes_to_its_result_even_with_gaps_and_measurements(seed):
    random = np.random.default_rng(seed)
    values = (list("abc?"), ["0-10", "10-30", ">30"], ["1.5", "2.5", "7.5", "?"], list("pqr"))
    rows = [",".join(random.choice(each) for each in values) for _ in range(40)]
    examples = read_examples("\n".join(["A,B,C,D", *rows]).encode(), Reading()).examples
    worked = gains_report(examples).worked
    assert len(worked) == 4 and "B (0-10, 10-30, >30)" in dict(worked)
    for _, arithmetic in worked:
        python = re.sub("log₂", "np.log2", arithmetic).translate(str.maketrans("−·[]", "-*()"))
        formula, result = python.split(" = ")
        assert eval(formula) == pytest.approx(float(result), abs=0.002)
