"""Steps of a solver that can be swapped out. A known mistake is the real solver with one step replaced."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Trial(NamedTuple):
    """One run of a solver: the steps it took, and for the replaced one each (right, wrong) result."""

    step: object
    replacement: Callable[..., Any] | None
    taken: set[object]
    results: list[tuple[Any, Any]]


_trial: ContextVar[Trial | None] = ContextVar("trial", default=None)


class Step(Generic[Arguments, Result]):
    """Decorator for a function that learners get wrong."""

    def __init__(self, right: Callable[Arguments, Result]) -> None:
        self.right = right

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        result = self.right(*args, **kwargs)
        run = _trial.get()
        if run is None:
            return result
        run.taken.add(self)
        if run.step is not self or run.replacement is None:
            return result
        wrong: Result | None = run.replacement(*args, **kwargs)
        if wrong is None:  # the mistake cannot be made with these numbers
            return result
        run.results.append((result, wrong))
        return wrong


@contextmanager
def trial(step: object = None, replacement: Callable[..., Any] | None = None) -> Iterator[Trial]:
    run = Trial(step, replacement, set(), [])
    token = _trial.set(run)
    try:
        yield run
    finally:
        _trial.reset(token)
