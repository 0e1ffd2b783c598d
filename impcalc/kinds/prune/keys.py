"""The forms of `kind: prune`."""

from typing import Annotated

from impcalc.kinds.tree.keys import GivenTree, TreeWithTable
from impcalc.read import fields as f
from impcalc.read.forms import Form, MeasureKey, about


class BySizeValue(f.Flexible):
    schema = f.map_of(f.NUMBER)


class ValidationValue(f.Flexible):
    schema = f.either(BySizeValue.schema, {"type": "string"})


class ColumnsValue(f.Flexible):
    schema = f.map_of(f.either(f.list_of(f.LABEL), f.LABEL))


AlphaKey = Annotated[f.Amount | None, about("The cost of each leaf.")]
CpKey = Annotated[f.Amount | None, about("As alpha, on rpart's scale: a share of the root's RSS or errors.")]
RootErrorKey = Annotated[f.NumberValue | None, about("rpart's root node error, as in 68/200.")]


class TreeToPrune(GivenTree, kw_only=True):
    reader = "tree"

    alpha: AlphaKey = None
    cp: CpKey = None


class TreeToPruneOnTable(TreeWithTable, kw_only=True):
    reader = "tree"

    alpha: AlphaKey = None
    cp: CpKey = None


class LossBySize(Form, kw_only=True):
    marks = ("sizes",)
    reader = "sizes"

    sizes: Annotated[BySizeValue, about("Each number of leaves, with its RSS or errors.")]
    measure: MeasureKey = None
    alpha: AlphaKey = None
    cp: CpKey = None


class ValidationErrors(Form, kw_only=True):
    marks = ("cv",)
    reader = "validation"

    cv: Annotated[ValidationValue, about("Error by leaves, or the output of printcp or cv.tree.")]
    se: Annotated[BySizeValue | None, about("Each number of leaves, with its standard error.")] = None
    alpha: AlphaKey = None
    cp: CpKey = None
    root_error: RootErrorKey = None


class SubtreeTable(Form, kw_only=True):
    marks = ("subtrees",)
    reader = "subtrees"

    subtrees: Annotated[ColumnsValue, about("A list under each heading, such as leaves, rss, cv and se.")]
    measure: MeasureKey = None
    alpha: AlphaKey = None
    cp: CpKey = None
    root_error: RootErrorKey = None


class BranchTable(Form, kw_only=True):
    marks = ("branches",)
    reader = "branches"

    branches: Annotated[ColumnsValue, about("Inner nodes' RSS or errors: under node, branch and leaves.")]
    alpha: AlphaKey = None


FORMS = (TreeToPrune, TreeToPruneOnTable, LossBySize, ValidationErrors, SubtreeTable, BranchTable)
