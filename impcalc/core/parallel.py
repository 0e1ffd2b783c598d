"""Independent jobs on several cores, with the results in order."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from multiprocessing.pool import ThreadPool
from typing import Any, TypeVar

Result = TypeVar("Result")
_MOST_WORKERS = 8
_work: Callable[[int], Any]


def in_parallel(work: Callable[[int], Result], jobs: Sequence[int]) -> Generator[Result, None, None]:
    workers = min(os.cpu_count() or 1, len(jobs), _MOST_WORKERS)
    # Threads pass Python's lock between NumPy's many short calls, and can gain almost nothing. A fork shares
    # the table for free, but is safe only on Linux; a fresh process would run the caller's script again.
    if workers > 1 and sys.platform == "linux" and not multiprocessing.current_process().daemon:
        with multiprocessing.get_context("fork").Pool(workers, _adopt, (work,)) as processes:
            yield from processes.imap(_run, jobs)
    else:
        with ThreadPool(workers) as threads:
            yield from threads.imap(work, jobs)


def _adopt(work: Callable[[int], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and ends the workers


def _run(job: int) -> Any:
    return _work(job)
