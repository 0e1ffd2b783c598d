"""The options that only a grown tree has: --explain, --save and --format rpart."""

from pathlib import Path

from impcalc.cli.call import Call
from impcalc.cli.output import save, write
from impcalc.read.files import LARGEST_TEXT
from impcalc.read.learning import known_levels
from impcalc.read.task import Task
from impcalc.show.escape import printable
from impcalc.topics.grow import GrowProblem
from impcalc.working.errors import InputError

# A saved tree must fit the limits on problem files, so that it opens again.
MOST_SAVED_LEAVES = 25_000


def prepare(task: Task, call: Call) -> None:
    if not isinstance(task.problem, GrowProblem):
        raise InputError(
            "Only a tree grown from a table has rival splits to explain. Leave this out.", "--explain"
        )
    for key in ("folds", "test", "record", "explain", "mine") if call.format() == "rpart" else ():
        if option := call.get(key):
            raise option.error(
                "rpart's listing shows only the tree. Leave out this option, or --format rpart."
            )
    if node := call.get("explain"):
        task.problem.explain = 1 if node.text().lower() == "root" else int(node.number(1, whole=True))


def save_tree(task: Task, path: Path) -> None:
    from impcalc.export.problem_file import is_unedited, saved_tree

    problem = task.problem
    assert isinstance(problem, GrowProblem)
    tree = problem.grown.tree
    content = (
        b""
        if len(tree.leaves) > MOST_SAVED_LEAVES
        else saved_tree(tree, problem.rules.measure, problem.data.target, known_levels(problem.data))
    )
    if not 0 < len(content) <= LARGEST_TEXT:
        raise InputError(
            f"The tree is too large for a problem file ({MOST_SAVED_LEAVES:,} leaves at most). "
            "Add --max-depth or --cp.",
            "--save",
        )
    save(path, content, task.keys.inputs, replaces=is_unedited)


def print_listing(task: Task) -> None:
    from impcalc.export.rpart import rpart_listing

    assert isinstance(task.problem, GrowProblem)
    write(
        "".join(
            f"{printable(line)}\n" for line in rpart_listing(task.problem.grown.tree, task.problem.dropped)
        )
    )
