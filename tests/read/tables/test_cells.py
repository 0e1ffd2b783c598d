"""A column's cells as one array."""

import numpy as np
import pytest

from impcalc.read.tables.cells import Cells


@pytest.mark.parametrize("levels", [1, 20, 5000])
def test_each_row_keeps_its_own_text_among_few_levels_or_many(levels):
    column = [f"L{code}" for code in np.random.default_rng(1).integers(levels, size=10_000)]
    texts, codes = Cells(np.array(column, np.bytes_), []).distinct()
    assert sorted(texts) == sorted(set(column))
    assert [texts[code] for code in codes] == column
