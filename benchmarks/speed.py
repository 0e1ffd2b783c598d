"""Time impcalc beside its peers, each as a whole process, and print the table for docs/limits.md.

Needs a POSIX system, and Rscript with data.table, rpart, gbm and ranger.
"""

import argparse
import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

IMPCALC = str(Path(sys.executable).with_name("impcalc"))
CORES = os.cpu_count()
READ = f"library(data.table); d <- fread(commandArgs(TRUE), stringsAsFactors = TRUE, nThread = {CORES}); "
RPART = READ + "library(rpart); f <- rpart(y ~ ., d, maxcompete = 0, maxsurrogate = 0, {}); print(f); {}"
DEEP_RPART = RPART.format("maxdepth = 8, cp = 0, minsplit = 2, minbucket = 1, xval = 0", "")
VALIDATED_RPART = RPART.format("cp = 0.001, xval = 10", "printcp(f)")
GBM = READ + (
    'library(gbm); f <- gbm.fit(as.data.frame(d[, !"y"]), d$y, distribution = "gaussian", n.trees = 500, '
    "interaction.depth = 4, shrinkage = 0.05, n.minobsinnode = 1, bag.fraction = 1, keep.data = FALSE, "
    "verbose = FALSE); print(summary(f, plotit = FALSE))"
)
# ranger refuses missing values, so they become a level, or a number below all the others.
RANGER = READ + (
    "for (j in names(d)) if (anyNA(d[[j]])) "
    "set(d, j = j, value = if (is.factor(d[[j]])) addNA(d[[j]]) else nafill(d[[j]], fill = -1)); "
    'library(ranger); f <- ranger(x = d[, !"y"], y = d$y, num.trees = 500, mtry = 3, min.node.size = 1, '
    'respect.unordered.factors = "order", importance = "impurity", write.forest = FALSE, '
    f"num.threads = {CORES}); print(f); print(importance(f))"
)


class Work(NamedTuple):
    title: str
    command: str
    peer: str = ""
    script: str = ""  # the peer's
    table: str = ""  # a function in tables.py
    rows: int = 0
    runs: int = 11


DEPTH_8 = "grow --max-depth 8"
WORK = {
    "start": Work(
        "`gini 100 300`", "gini 100 300", "Rscript", "p <- c(100, 300) / 400; cat(sum(p * (1 - p)))", runs=31
    ),
    "small": Work("Depth 8, 3,000 policies", DEPTH_8, "rpart", DEEP_RPART, "policies", 3000),
    "policies": Work("Depth 8, 200,000 policies", DEPTH_8, "rpart", DEEP_RPART, "policies", 200_000),
    "continuous": Work(
        "Depth 8, 200,000 continuous rows", DEPTH_8, "rpart", DEEP_RPART, "continuous", 200_000
    ),
    "unrounded": Work("Depth 8, 200,000 unrounded rows", DEPTH_8, "rpart", DEEP_RPART, "unrounded", 200_000),
    "folds": Work(
        "cp 0.001 in 10 folds, 100,000 policies",
        "grow --like rpart --cp 0.001 --folds 10",
        "rpart",
        VALIDATED_RPART,
        "policies",
        100_000,
    ),
    "boost": Work(
        "500 rounds of 4 splits, 20,000 policies",
        "boost --trees 500 --splits 4 --lambda 0.05",
        "gbm",
        GBM,
        "policies",
        20_000,
    ),
    "forest": Work("Forest of 500, m = 3, 4,000 policies", "bag --m 3", "ranger", RANGER, "policies", 4000),
    "million": Work("Depth 8, 1,000,000 policies", DEPTH_8, "rpart", DEEP_RPART, "policies", 10**6, runs=3),
    "million-continuous": Work(
        "Depth 8, 1,000,000 continuous rows", DEPTH_8, "rpart", DEEP_RPART, "continuous", 10**6, runs=3
    ),
}


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def timed(command: list[str]) -> Run:
    """Run a command on a pseudo-terminal, so that it does all the work of printing for a user."""
    screen, terminal = pty.openpty()
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=terminal, stderr=terminal)
    os.close(terminal)
    output = b""
    with suppress(OSError):  # Linux's way to say that the other end has closed
        while piece := os.read(screen, 1 << 16):
            output += piece
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    os.close(screen)
    if status:
        sys.exit(f"{command} failed:\n{output.decode(errors='replace')}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(wall, usage.ru_utime + usage.ru_stime, peak / 1e6)


def write_table(work: Work, path: Path, missing: bool, seed: int) -> None:
    import tables

    getattr(tables, work.table)(path, work.rows, missing, seed)


def race(work: Work, table: Path | None, runs: int, seconds: Callable[[Run], float]) -> list[str]:
    """A row's figures. The two commands take turns, so that a busy moment slows both."""
    ours, theirs = [IMPCALC, *work.command.split()], ["Rscript", "-e", work.script]
    if table:
        ours += [str(table), "--target", "y"]
        theirs.append(str(table))
    our_runs, their_runs = zip(*[(timed(ours), timed(theirs)) for _ in range(runs)])
    our_time, their_time = (statistics.median(map(seconds, found)) for found in (our_runs, their_runs))
    memory = max(run.megabytes for run in our_runs)
    return [
        f"{our_time:.2f} s",
        f"{work.peer}, {their_time:.2f} s",
        f"{their_time / our_time:.2f}×",
        f"{memory:.0f} MB",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(WORK)}; all if none")
    parser.add_argument("--runs", type=int, help="of each command, in place of each row's own number")
    parser.add_argument("--seed", type=int, default=1, help="of the tables")
    parser.add_argument("--cpu", action="store_true", help="compare CPU times, as on a busy machine")
    asked = parser.parse_args()
    if unknown := [name for name in asked.rows if name not in WORK]:
        parser.error(f"no such row: {', '.join(unknown)}")

    def seconds(run: Run) -> float:
        return run.cpu if asked.cpu else run.wall

    print("| work | impcalc | peer | ratio | memory |\n| --- | ---: | --- | ---: | ---: |")
    # A child's peak memory starts from its parent's, so another process makes the tables.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
        for work in (WORK[name] for name in asked.rows or WORK):
            table = Path(folder, "table.csv") if work.table else None
            for missing in (False, True) if table else (False,):
                if table:
                    maker.submit(write_table, work, table, missing, asked.seed).result()
                title = "… with missing values" if missing else work.title
                figures = race(work, table, asked.runs or work.runs, seconds)
                print(f"| {' | '.join([title, *figures])} |", flush=True)


if __name__ == "__main__":
    main()
