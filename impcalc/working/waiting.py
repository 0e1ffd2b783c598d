"""Long work reports how far it is; whoever runs it may listen."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[str, float], None]] = ContextVar("listener", default=lambda what, done: None)


def report_progress(what: str, done: float) -> None:
    """`done` runs from 0 to 1."""
    listener.get()(what, done)
