"""Long work reports how far it is; whoever runs it may listen."""

from collections.abc import Callable
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]
listener: ContextVar[Listener] = ContextVar("listener", default=lambda what, done: None)


def report_progress(what: str, done: float | None = None) -> None:
    """`done` runs from 0 to 1, where it is known."""
    listener.get()(what, done)
