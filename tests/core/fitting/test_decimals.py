"""Converting a column at once gives what converting each cell gives."""

import random
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from impcalc.core.fitting.decimals import as_floats, typed_decimals


@pytest.mark.parametrize("widest", [1, 4, 9, 10, 16, 19, 24])
def test_a_decimal_is_read_as_python_reads_it_and_nothing_else_is_read(widest):
    draw = random.Random(widest)
    signs = "0123456789" * 5 + "...--+e \0a"
    cells = ["".join(draw.choices(signs, k=draw.randint(0, widest))).rstrip("\0") for _ in range(5000)]
    cells += [cell[:widest] for cell in ("9" * 24, "-0", "-.", "9007199254740993", str(2**64 + 5))]
    for cell, found in zip(cells, as_floats(np.array(cells, np.bytes_)).tolist()):
        if not re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", cell):
            assert np.isnan(found), cell
        elif abs(int(cell.replace(".", ""))) < 2**53 or not np.isnan(found):
            assert repr(found) == repr(float(cell))


@pytest.mark.parametrize("figures", [16, 17, 18])
def test_a_long_decimal_gets_the_nearest_float(figures):
    draw = np.random.default_rng(figures)
    values = draw.uniform(1, 10, 5000) * 10.0 ** draw.integers(-3, 9, 5000)
    values = np.append(values, np.nextafter(2.0 ** np.arange(-9, 30), [[0], [np.inf]]))
    between = [Decimal(value) + Decimal(np.spacing(value)) / 2 for value in values]
    cells = [f"{Decimal(f'{value:.{figures}g}'):f}" for value in (*values, *between)]
    found, expected = as_floats(np.array(cells, np.bytes_)), np.array(list(map(float, cells)))
    assert np.isnan(found).mean() < 0.02
    assert ((found == expected) | np.isnan(found)).all()


def test_a_float_stands_for_the_shortest_decimal_that_reads_back_as_it():
    draw = np.random.default_rng(1)
    values = np.append(draw.normal(size=2000) * 10.0 ** draw.integers(-30, 30, 2000), [0, -0.0, 0.1, 1e16])
    whole, places = typed_decimals(values)
    found = [top / Fraction(10) ** power for top, power in zip(whole.tolist(), places.tolist())]
    assert found == [Fraction(repr(value)) for value in values.tolist()]
