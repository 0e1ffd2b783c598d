"""How a table to grow a tree from is typed or pasted."""

from impcalc.read.typed.layouts import DataSets, KindInput
from impcalc.read.typed.observations import Observations

INPUT = KindInput(
    layouts=(Observations,),
    settings=(
        *("like", "max_depth", "min_split", "min_leaf", "min_decrease"),
        *("cp", "leaves", "folds", "prune", "seed"),
        *("root", "measure", "base", "classes", "target"),
    ),
    data_sets=DataSets.ALWAYS,
)
