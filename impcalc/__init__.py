"""Worked solutions to decision-tree problems."""

from collections.abc import Mapping
from os import PathLike

from impcalc.working.errors import InputError

__version__ = "0.1.0"
__all__ = ["InputError", "__version__", "solve"]


def solve(problem: str | PathLike[str] | Mapping[str, object]) -> dict[str, object]:
    """Solve a problem file, a shipped problem or a mapping with a file's keys.

    Returns the answers by name, as `--format json` prints them. Raises InputError for bad input.
    """
    from impcalc.read.task import read_task
    from impcalc.show.json_form import plain_answers
    from impcalc.study.report import Report

    return plain_answers(Report(read_task(problem)).answers)
