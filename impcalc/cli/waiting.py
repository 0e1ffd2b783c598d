"""A progress bar on standard error, for work that takes over a second."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from impcalc.working.waiting import listener

PATIENCE = 1.0  # seconds


@contextmanager
def progress_bar() -> Iterator[None]:
    started = time.monotonic()
    bar: Any = None

    def update(what: str, done: float) -> None:
        nonlocal bar
        if bar is None:
            if time.monotonic() - started < PATIENCE or not sys.stderr.isatty():
                return
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(
                Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            )
            bar.add_task(what, total=1)
        bar.update(bar.task_ids[0], description=what, completed=done)

    with ExitStack() as stack:
        stack.callback(listener.reset, listener.set(update))
        yield
