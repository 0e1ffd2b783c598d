"""What the command line adds to a grown tree: --explain, --save, --format rpart, and the command itself."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from impcalc.cli.command import Options
from impcalc.cli.saving import saving
from impcalc.kinds.grow.solution import GrowProblem
from impcalc.kinds.task import Task
from impcalc.read.files import LARGEST_TEXT
from impcalc.read.raw import Raw
from impcalc.show.escape import printable
from impcalc.working.errors import InputError
from impcalc.working.labels import dashed

# A saved tree must fit the limits on problem files, so that it opens again.
MOST_SAVED_LEAVES = 25_000
_LONGEST_COMMAND = 120


def _grown(task: Task) -> GrowProblem:
    if not isinstance(task.problem, GrowProblem):
        raise InputError(
            "Only a tree grown from a table has rival splits to explain. Leave this out.", "--explain"
        )
    return task.problem


def explain_node(task: Task, node: Raw) -> None:
    """Have the solution work the node that --explain names."""
    number = 1 if node.text().lower() == "root" else node.whole(1)
    _grown(task).explain = number


def remember_command(task: Task, words: Sequence[str], options: Options) -> None:
    """Let the output repeat the command, where that is short and means the same in every shell."""
    typed_words = list(words)
    for key, value in vars(options).items():
        if value is True:
            typed_words.append(dashed(key))
        elif value:
            for raw in value if isinstance(value, list) else [value]:
                typed_words += [dashed(key), raw.text()]
    command = " ".join(word if re.fullmatch(r"[\w./=-]+", word) else f'"{word}"' for word in typed_words)
    is_plain = all(re.fullmatch(r"[\w ./=,:<>()-]+", word) for word in typed_words)
    if words and is_plain and len(command) <= _LONGEST_COMMAND and isinstance(task.problem, GrowProblem):
        task.problem.command = f"impcalc grow {command}"


def saving_tree(task: Task, path: Path) -> AbstractContextManager[None]:
    """Write the tree as a problem file, once the output has succeeded."""
    from impcalc.show.export.problem_file import is_unedited, saved_tree

    problem = _grown(task)
    tree, data = problem.grown.tree, problem.data
    if len(tree.leaves) <= MOST_SAVED_LEAVES:
        content = saved_tree(tree, problem.rules.measure, data.target, data.levels)
        if len(content) <= LARGEST_TEXT:
            return saving({path: content}, task.keys.inputs, is_unedited, receipts=False)
    message = f"The tree is too large for a problem file ({MOST_SAVED_LEAVES:,} leaves at most)."
    raise InputError(f"{message} Add --max-depth or --cp.", "--save")


def listing(task: Task) -> str:
    """The grown tree as rpart prints it."""
    from impcalc.show.export.rpart import rpart_listing

    problem = _grown(task)
    return "".join(f"{printable(line)}\n" for line in rpart_listing(problem.grown.tree, problem.dropped))
