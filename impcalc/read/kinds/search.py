"""`kind: split` on a table."""

from impcalc.core.cart import Rules
from impcalc.core.table import Levels
from impcalc.read.keys import Keys
from impcalc.read.learning import check_groupings, read_training
from impcalc.read.measures import chosen_measures
from impcalc.read.models import SplitFile
from impcalc.topics.search import SearchProblem


def read_search(file: SplitFile, keys: Keys) -> SearchProblem:
    keys.refuse(("parent", "right"), "with a table, which holds the whole node")
    data, notes, _ = read_training(file, keys)
    measures, extra = chosen_measures(
        file.measure, file.base, responses=not isinstance(data.response, Levels)
    )
    rules = Rules(measures[0], min_leaf=file.min_leaf or 1, multiway=bool(file.multiway))
    check_groupings(data, rules)
    return SearchProblem(data, rules, measures, extra, notes)
