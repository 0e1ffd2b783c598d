"""The tables that the benchmarks are timed on, as CSV files. The response is always `y`."""

import csv
from pathlib import Path

import numpy as np

MISSING = 0.05  # of the cells in the columns that have any


def policies(path: Path, rows: int, missing: bool = False, seed: int = 1) -> None:
    """A motor file: four quoted text columns, five of whole numbers, an exposure and a gamma severity."""
    random = np.random.default_rng(seed)

    def levels(prefix: str, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Levels of unequal frequency, and the effect of each row's level."""
        codes = random.choice(count, rows, p=random.dirichlet(np.full(count, 3.0)))
        names = np.array([f"{prefix}{k + 1}" for k in range(count)])
        return names[codes], random.normal(0, 0.1, count)[codes]

    text = {
        name: levels(name[0].upper(), count)
        for name, count in (("fuel", 2), ("area", 6), ("brand", 11), ("region", 22))
    }
    numbers = {
        "power": random.integers(4, 16, rows),
        "vehicle_age": random.poisson(7, rows),
        "driver_age": random.integers(18, 91, rows),
        "bonus": 50 + random.geometric(0.08, rows),
        "density": np.exp(random.uniform(0, 9, rows)).astype(int),
        "exposure": random.uniform(0.01, 1, rows).round(2),
    }
    log_mean = 7 + sum(effect for _, effect in text.values()) + 0.4 * (numbers["driver_age"] < 26)
    log_mean += 0.008 * (numbers["bonus"] - 50) + 0.03 * numbers["power"] + 0.03 * np.log(numbers["density"])
    columns = {name: names for name, (names, _) in text.items()} | numbers
    columns["y"] = random.gamma(2, np.exp(log_mean) / 2).round(2)
    _write(path, columns, ("brand", "vehicle_age", "driver_age", "density") if missing else (), random)


def continuous(path: Path, rows: int, missing: bool = False, seed: int = 1, places: int = 6) -> None:
    """Ten uniform predictors to six decimals, and Friedman's first test function with noise."""
    random = np.random.default_rng(seed)
    x = random.uniform(0.001, 1, (10, rows)).round(places)
    y = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]
    columns = {f"x{j}": x[j] for j in range(10)} | {"y": (y + random.normal(0, 3, rows)).round(places - 2)}
    _write(path, columns, ("x0", "x3", "x5", "x8") if missing else (), random)


def unrounded(path: Path, rows: int, missing: bool = False, seed: int = 1) -> None:
    """The same to 15 decimals, about as R and pandas write what they have computed."""
    continuous(path, rows, missing, seed, places=15)


class _Missing(float):
    """As a number, it is written without quotes."""

    def __repr__(self) -> str:
        return "NA"


def _write(
    path: Path, columns: dict[str, np.ndarray], with_gaps: tuple[str, ...], random: np.random.Generator
) -> None:
    cells = {name: column.astype(object) for name, column in columns.items()}
    for name in with_gaps:
        cells[name][random.random(len(cells[name])) < MISSING] = _Missing()
    with path.open("w", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow(cells)
        writer.writerows(zip(*cells.values()))
