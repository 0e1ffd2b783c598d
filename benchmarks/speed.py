"""Time impcalc beside its peers, each as a whole process.

    python benchmarks/speed.py [start] [prune] [tree] [forest]

Needs Rscript with rpart and randomForest, scikit-learn, and a POSIX system (for peak memory).
"""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

IMPCALC = shutil.which("impcalc", path=Path(sys.executable).parent)
RPART = """library(rpart); d <- read.csv("{path}"); {factor}
print(rpart(y ~ ., d, control = rpart.control(maxdepth = 8, cp = 0, minsplit = 2, xval = 0,
                                              maxcompete = 0, maxsurrogate = 0)))"""
RANDOM_FOREST = """suppressMessages(library(randomForest)); d <- read.csv("{path}"); {factor}
f <- randomForest(d[1:10], d$y, ntree = 500, mtry = 3); print(f); print(importance(f))"""
SKLEARN = """import numpy as np
from sklearn.ensemble import RandomForest{kind} as Forest
d = np.loadtxt("{path}", delimiter=",", skiprows=1)
f = Forest(500, max_features=3, oob_score=True, n_jobs=2, random_state=1).fit(d[:, :10], d[:, 10])
print(f.oob_score_, f.feature_importances_)"""
# A small parent, because a child's peak memory starts from that of the process that forked it.
MEASURE = """import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
sys.exit(status != 0)"""


def race(label, runs, ours, **peers):
    """Alternate the commands, so that a busy moment slows them all; report medians."""
    commands = {"impcalc": [IMPCALC, *map(str, ours)], **peers}
    results = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            output = subprocess.check_output([sys.executable, "-S", "-c", MEASURE, *command])
            results[name].append(list(map(float, output.split())))
    seconds = {name: statistics.median(run[0] for run in found) for name, found in results.items()}
    memory = max(run[1] for run in results["impcalc"])
    times = ", ".join(f"{name} {value:.3f} s" for name, value in seconds.items())
    ratio = f"{min(seconds[name] for name in peers) / seconds['impcalc']:.2f}x, " if peers else ""
    print(f"{label}: {ratio}{memory:.0f} MB ({times})", flush=True)


def table(folder, rows, classes):
    """Ten uniform predictors to six decimals, and Friedman's first test function with noise."""
    generator = np.random.default_rng(1)
    x = generator.random((rows, 10))
    y = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + 10 * x[:, 3] + 5 * x[:, 4]
    y += 3 * generator.standard_normal(rows)
    path = folder / "table.csv"
    header = ",".join([*(f"x{j}" for j in range(10)), "y"])
    formats = ["%.6f"] * 10 + ["%d" if classes else "%.4f"]
    np.savetxt(
        path, np.column_stack([x, y > 14.4 if classes else y]), formats, ",", header=header, comments=""
    )
    return {"path": path, "factor": "d$y <- factor(d$y)" if classes else ""}


def start(folder):
    sum_in_r = "p <- c(100, 300) / 400; cat(sum(p * (1 - p)))"
    race("gini 100 300", 41, ["gini", 100, 300], Rscript=["Rscript", "-e", sum_in_r])


def prune(folder):
    def branch(low, high):
        if high - low == 1:
            return f"[{random.randint(0, 40)}, {random.randint(1, 40)}]"
        cut = random.randint(low + 1, high - 1)
        return f"{{x < {cut}: {branch(low, cut)}, else: {branch(cut, high)}}}"

    random.seed(1)
    (folder / "tree.yaml").write_text(f"alpha: 2\ntree: {branch(0, 1000)}\n")
    race("prune, 1,000 leaves", 11, ["prune", folder / "tree.yaml"])


def tree(folder, sizes=((3000, 31), (100_000, 5), (500_000, 3), (1_000_000, 3))):
    for rows, runs in sizes:
        for classes in (True, False):
            data = table(folder, rows, classes)
            ours = ["grow", data["path"], "--target", "y", "--max-depth", 8]
            label = f"depth 8, {rows:,} rows, {'classes' if classes else 'regression'}"
            race(label, runs, ours, rpart=["Rscript", "-e", RPART.format(**data)])


def forest(folder):
    for classes in (True, False):
        data = table(folder, 3000, classes)
        race(
            f"forest of 500, 3,000 rows, {'classes' if classes else 'regression'}",
            5,
            ["bag", data["path"], "--target", "y", "--mtry", 3],
            randomForest=["Rscript", "-e", RANDOM_FOREST.format(**data)],
            sklearn=[
                sys.executable,
                "-c",
                SKLEARN.format(kind="Classifier" if classes else "Regressor", **data),
            ],
        )


if __name__ == "__main__":
    benchmarks = {"start": start, "prune": prune, "tree": tree, "forest": forest}
    with tempfile.TemporaryDirectory() as scratch:
        for chosen in sys.argv[1:] or benchmarks:
            benchmarks[chosen](Path(scratch))
