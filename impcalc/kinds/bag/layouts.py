"""How the predictions of bagged trees are typed or pasted."""

import re
from collections.abc import Mapping, Sequence

from impcalc.core.ensembles import HALF
from impcalc.kinds.bag.values import is_in_bag
from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import (
    EVIDENT,
    LIKELY,
    KeyValues,
    KindInput,
    Layout,
    Reading,
    Readings,
    TextLayout,
    bare,
    named,
    named_as,
    names_of,
    one,
    optional,
    row_names,
    several,
    shown,
)
from impcalc.read.typed.names import is_own_name, same_classes
from impcalc.read.typed.nodes import is_size
from impcalc.read.typed.observations import ObservationsToFit, is_data_to_fit
from impcalc.read.typed.table import TypedColumn, is_blank, is_number, text_of, values_in
from impcalc.read.typed.trees import (
    SEVERAL_TREES,
    TREE_HEADINGS,
    TableOfStumps,
    in_order,
    names_trees,
    rows_of_trees,
)
from impcalc.working.errors import quoted
from impcalc.working.labels import counted, find, fold
from impcalc.working.numbers import as_given, in_full

_OF_FORMULAS = ("variance", "correlation", "p", "mtry", "strong", "rows")  # settings that go with no votes

ByObservation = Mapping[str, Sequence[Raw]]  # each tree's prediction for each observation


def _is_actual(column: TypedColumn) -> bool:
    names_rows = column.means(v.ROW) and column.all_differ and len(column.cells) > 1
    return not column.is_only_a_name and not names_rows


def _is_bag(column: TypedColumn) -> bool:
    return not column.means(v.NAMED_TREE) and not names_trees(column)


class _GivenPredictions(Layout):
    """Beside the trees' predictions may stand the actual values, and what is in or out of each bag."""

    actual: TypedColumn | None = optional(v.ACTUAL, v.AMOUNT, holds=_is_actual, any_length=True)
    bag: TypedColumn | None = optional(v.IN_BAG, v.OUT_OF_BAG, holds=_is_bag, any_length=True)

    def _keys(
        self, predictions: ByObservation, actual: Sequence[Raw], in_bag: Mapping[str, list[str]]
    ) -> KeyValues:
        spelled = iter(same_classes([*(cell for cells in predictions.values() for cell in cells), *actual]))
        lists = {name: [next(spelled) for _ in cells] for name, cells in predictions.items()}
        keys: KeyValues = {"actual": list(spelled)} if actual else {}
        if in_bag or any(is_in_bag(cell) for cells in lists.values() for cell in cells):
            return {"oob": lists, **keys, **({"in_bag": in_bag} if in_bag else {})}
        first, *others = lists.values()
        if others:
            return {"predictions": lists, **keys}
        are_probabilities = self._are_probabilities(first) and not actual and "actual" not in self.options
        return {"probabilities" if are_probabilities else "predictions": first, **keys}

    def _are_probabilities(self, values: Sequence[Raw]) -> bool:
        """Whether the values are probabilities: numbers from 0 to 1 that are not the classes themselves."""
        classes = self.options["classes"].text().split(",") if "classes" in self.options else ["0", "1"]
        are_classes = "threshold" not in self.options and all(find(value.text(), classes) for value in values)
        known = [typed.value for value in values if (typed := value.maybe_typed())]
        are_shares = all(map(is_number, values)) and all(0 <= p <= 1 for p in known)
        return bool(known) and are_shares and not are_classes

    def _trees_in_bag(self, cell: Raw, trees: int) -> list[str]:
        """The trees whose sample holds an observation, from a list of those that do or that do not."""
        indexes = [
            v.heading(member).index or member for member in _members(cell) if not v.means(member, v.TREE)
        ]
        listed = {cell.holding(index).whole(1, trees) for index in indexes}
        return [str(b) for b in range(1, trees + 1) if (b in listed) == self._lists_the_bag()]

    def _lists_the_bag(self) -> bool:
        return not (self.bag and self.bag.means(v.OUT_OF_BAG))


def _members(cell: Raw) -> list[str]:
    """What a cell such as `1, 3` or `T1 and T3` lists."""
    if is_blank(cell) or fold(text_of(cell)) == "none":
        return []
    return [word for word in re.findall(r"\w+", text_of(cell)) if word != "and"]


class BarePredictions(_GivenPredictions):
    """Each tree's prediction, with a slash between one observation's and the next's."""

    name, example = "trees", "410 380 455"

    rows: TypedColumn = one(holds=bare)

    def readings(self) -> Readings:
        predictions = dict(zip(names_of(None, len(self.rows.cells)), map(values_in, self.rows.cells)))
        first = predictions["1"]
        if not self.bag or len(predictions) == 1:
            in_bag = {"1": self._trees_in_bag(self.bag.place, len(first))} if self.bag else {}
            keys = self._keys(predictions, self.actual.filled if self.actual else [], in_bag)
            yield Reading(keys, f"{counted(len(first), 'tree')} predict {shown(first)}")


class PredictionsByObservation(_GivenPredictions):
    """A row for each observation and a column for each tree, whose predictions allow for any x."""

    name, example = "columns", "actual=11,4 t1=9,- t2=-,4 t3=12,6"
    takes_target = True

    row: TypedColumn | None = row_names(v.ROW)
    trees: list[TypedColumn] = several(*TREE_HEADINGS, least=2, holds=named)
    x: TypedColumn | None = optional(holds=lambda column: column.name.lower() == "x")

    def readings(self) -> Readings:
        names = names_of(self.row, len(self.trees[0].cells))
        are_observations = all(map(is_own_name, names)) and not (self.row and self.row.means(v.TREE))
        if not are_observations or is_data_to_fit(self.options, self.actual):
            return
        predictions = dict(zip(names, zip(*(tree.cells for tree in in_order(self.trees)))))
        bags = [] if not self.bag else [self.bag.place] if len(names) == 1 else self.bag.cells
        in_bag = {name: self._trees_in_bag(cell, len(self.trees)) for name, cell in zip(names, bags)}
        keys = self._keys(predictions, self.actual.cells if self.actual else [], in_bag)
        yield Reading(
            keys, f"{counted(len(self.trees), 'tree')} predict {counted(len(names), 'observation')}"
        )


def _is_headed_as_predictions(column: TypedColumn) -> bool:
    return column.means(v.OUTPUT, v.VOTE, v.PROBABILITY, v.PREDICTED) and not column.is_only_a_name


def _holds_predictions(column: TypedColumn) -> bool:
    is_heading = _is_headed_as_predictions(column) or is_own_name(column.name)
    return named(column) and not column.told and is_heading


class PredictionsByTree(_GivenPredictions):
    """A row for each tree, and a column for each observation. A row may hold the actual values."""

    name, example = "rows", "A=9,-,12 B=-,4,6 actual=11,4"
    takes_target = True

    tree: TypedColumn | None = optional(holds=names_trees)
    predictions: list[TypedColumn] = several(holds=_holds_predictions)
    actual = optional(v.ACTUAL, holds=_is_actual, any_length=True)

    def readings(self) -> Readings:
        rows, others = rows_of_trees(self.tree, len(self.predictions[0].cells))
        actual = self._actual_values(others)
        is_data = is_data_to_fit(self.options, self.actual)
        if len(rows) < 2 or actual is None or not self._are_by_tree() or is_data:
            return
        lists = {column.name: [column.cells[at] for at in rows] for column in self.predictions}
        in_bag = {name: self._in_bag(name, rows, self.bag) for name in lists} if self.bag else {}
        keys = ({} if in_bag or actual else self._probabilities(lists)) or self._keys(lists, actual, in_bag)
        says = f"{counted(len(rows), 'tree')} predict {named_as(self.predictions)}"
        yield Reading(keys | self._numbered_classes(), says)

    def _numbered_classes(self) -> KeyValues:
        """Under `Predicted class` or `Vote`, 1, 2 and 3 are classes. 0 and 1 are known for that anyway."""
        column, *others = self.predictions
        is_class = not {"class", "vote", "votes"}.isdisjoint(v.words_of(column.name))
        are_codes = column.holds_counts and max(column.numbers, default=0) > 1
        if others or not (is_class and are_codes) or "classes" in self.options:
            return {}
        return {"classes": list(map(in_full, sorted(set(column.numbers))))}

    def _are_by_tree(self) -> bool:
        """Whether the rows are trees. With no column of trees, the headings or the dashes must show it."""
        if len({_is_headed_as_predictions(each) for each in self.predictions if len(each.name) > 1}) > 1:
            return False  # beside `Prediction`, a column of another name is no observation
        have_dashes = all(any(map(is_in_bag, column.cells)) for column in self.predictions)
        are_named = all(
            each.means(v.OUTPUT, v.PROBABILITY) and not each.is_only_a_name for each in self.predictions
        )
        return bool(self.tree) or have_dashes or are_named

    def _actual_values(self, other_rows: Sequence[int]) -> list[Raw] | None:
        """One for each observation, from a row or a column of them; or none. None where they do not fit."""
        if other_rows:
            is_actual = self.tree and [v.means(self.tree.texts[at], v.ACTUAL) for at in other_rows] == [True]
            cells = [each.cells[other_rows[0]] for each in self.predictions]
            return cells if is_actual and not self.actual else None
        values = self.actual.filled if self.actual else []
        if len(self.predictions) == 1 and len(set(map(text_of, values))) == 1:  # the same in every tree's row
            return values[:1]
        return values if len(values) in (0, len(self.predictions)) else None

    def _in_bag(self, observation: str, rows: Sequence[int], bag: TypedColumn) -> list[str]:
        """The trees whose sample holds an observation. A tree's cell says yes or no, or lists a sample."""
        if len(bag.cells) != len(self.predictions[0].cells):
            return self._trees_in_bag(bag.place, len(rows))
        samples, is_listed = [bag.cells[at] for at in rows], self._lists_the_bag()
        flags = dict.fromkeys(("yes", "y", "1"), is_listed) | dict.fromkeys(("no", "n", "0"), not is_listed)
        flags |= {"in": True, "out": False, "oob": False}
        if len(self.predictions) == 1 and all(fold(text_of(cell)) in flags for cell in samples):
            return [str(b) for b, cell in enumerate(samples, 1) if flags[fold(text_of(cell))]]
        own = v.heading(observation).index or observation.rpartition(" ")[2]  # `Obs 3` is 3
        members = list(map(_members, samples))
        if not own.isdigit() and not any(find(own, sample) for sample in members):
            raise samples[0].error(
                f"The samples do not name {quoted(observation)}. Head each column of predictions with its "
                "row, as in 'Obs 3'; or say yes or no for each tree under 'In bag'."
            )
        return [str(b) for b, sample in enumerate(members, 1) if bool(find(own, sample)) == is_listed]

    def _probabilities(self, lists: ByObservation) -> KeyValues:
        """Each tree's probability of a class, perhaps beside the other's or its vote. Else empty."""
        chances = {name: cells for name, cells in lists.items() if self._are_probabilities(cells)}
        voted = [cells for name, cells in lists.items() if name not in chances and v.means(name, v.VOTE)]
        if len(chances) not in (1, 2) or len(voted) > 1 or len(chances) + len(voted) < len(lists):
            return {}
        (name, first), *others = chances.items()
        if others and any(p.number() + q.number() != 1 for p, q in zip(first, others[0][1])):
            return {}
        keys: KeyValues = {"probabilities": first}
        if voted:
            return keys | {"classes": self._voted_classes(name, first, voted[0])}
        are_named = (others or _event(name)) and "classes" not in self.options
        return keys | {"classes": [_event(each) or each for each in chances]} if are_named else keys

    def _voted_classes(self, heading: str, chances: Sequence[Raw], votes: Sequence[Raw]) -> list[str]:
        """Votes beside probabilities must follow from them, and so only name the two classes."""
        threshold = self.options["threshold"].number(0, 1) if "threshold" in self.options else HALF
        names: dict[bool, str] = {}  # by whether the probability reaches the threshold
        for cell, vote in zip(chances, votes):
            name = names.setdefault(cell.number() >= threshold, vote.text())
            if fold(name) != fold(vote.text()) or len(set(map(fold, names.values()))) < len(names):
                raise vote.error(
                    f"This vote does not follow from {cell.text()} at the threshold {as_given(threshold)}. "
                    "Check it, give the question's --threshold, or paste only one of the two columns."
                )
        first = names.get(True) or _event(heading) or f"not {names[False]}"
        return [first, names.get(False, f"not {first}")]


def _event(heading: str) -> str:
    """The class in `P(fraud)` or `Probability of fraud`. Empty where it names none."""
    named_class = v.heading(heading.partition("|")[0].rpartition("=")[2])
    is_probability = v.means(heading, v.PROBABILITY)
    return named_class.without(v.PROBABILITY, v.PREDICTED, v.FILLER) if is_probability else ""


def _is_number_of_votes(column: TypedColumn) -> bool:
    return is_size(column) or (column.holds_counts and column.means(v.VOTES))


def _is_vote(column: TypedColumn) -> bool:
    is_other = column.means(
        v.SIZE, v.VOTES, v.BIAS, v.NOISE, v.NAMED_TREE, v.NEXT_TREE, v.RESIDUAL, v.ACTUAL, v.START, *v.FIGURES
    )
    is_one_count = named(column) and column.holds_counts and len(column.cells) == 1
    return is_one_count and (len(column.name) == 1 or not (is_other or column.heading.has(v.TREE)))


class CountedVotes(Layout):
    """How many trees vote for each class; or for one class, out of all."""

    name, example = "votes", "yes=6 no=4"

    label: TypedColumn | None = optional(holds=lambda column: v.means(column.texts[0], v.VOTES, v.FREQUENCY))
    votes: list[TypedColumn] = several(holds=_is_vote)
    total: TypedColumn | None = optional(holds=_is_number_of_votes)

    def readings(self) -> Readings:
        tally = {column.name: column.cells[0] for column in self.votes}
        first, options = self.votes[0], dict(self.options)
        if not options.keys().isdisjoint(_OF_FORMULAS):
            return
        total = self.total.cells[0] if self.total else options.pop("rounds", None)
        rest = total.number() - sum(sum(column.numbers) for column in self.votes) if total else 0
        if total and (rest < 0 or (rest > 0 and len(tally) > 1)):
            raise total.error("The votes do not add up to this total. Give each class its votes.")
        if total and len(tally) == 1:
            tally["no" if first.means(v.YES) else f"not {first.name}"] = total.holding(in_full(rest))
        if len(tally) > 1:
            says = f"{first.texts[0]} trees vote for {first.name}"
            yield Reading({"votes": tally}, says, EVIDENT if self.label else LIKELY, options=options)
        if self._may_be_trees() and not total:
            cells = list(tally.values())
            says = f"they name {counted(len(cells), 'tree')}, which predict {shown(cells)}"
            asks = f"Are {named_as(self.votes)} trees?"
            yield Reading({"predictions": cells}, says, name="trees", asks=asks)

    def _may_be_trees(self) -> bool:
        """Whether the names are I, II, III, by which questions number trees as well as classes."""
        are_numerals = all(set(column.name.upper()) <= set("IVX.()") for column in self.votes)
        return are_numerals and len(self.votes) > 1 and "classes" not in self.options


class StandardDeviation(Layout):
    """One tree's standard deviation, in place of its variance."""

    name, example = "sd", "B=50 variance=4 rho=0.5"

    sd: TypedColumn = one(v.SD)

    def readings(self) -> Readings:
        if "variance" in self.options:
            raise self.sd.place.error("The variance is given too. Keep one of the two.")
        if len(self.sd.numbers) == 1:
            variance = self.sd.place.holding(in_full(self.sd.numbers[0] ** 2))
            yield Reading({"variance": variance}, f"one tree's variance is {variance.text()}")


class BiasAndNoise(Layout):
    """The parts of the expected test MSE: a bias beside the variance, or some fits beside the truth."""

    name, example = "bias", "bias=3 variance=50 noise=16"

    bias: TypedColumn | None = optional(v.BIAS, any_length=True)
    fits: TypedColumn | None = optional(v.FITS, any_length=True)
    truth: TypedColumn | None = optional(v.TRUTH, any_length=True)
    noise: TypedColumn = one(v.NOISE, any_length=True)

    def readings(self) -> Readings:
        figures = self.given("bias", "truth", "noise")
        if bool(self.bias) != bool(self.fits) and all(len(each.filled) == 1 for each in figures.values()):
            keys: KeyValues = {key: column.filled[0] for key, column in figures.items()}
            yield Reading(keys | {"fits": self.fits.filled} if self.fits else keys, "these make the test MSE")


class ForestRows(Layout):
    """The out-of-bag error of forests that differ in m or B."""

    name, example = "forests", "m=2,4,8 oob=0.21,0.18,0.19"

    forest: TypedColumn | None = row_names(v.SUBTREE)
    mtry: TypedColumn | None = optional(v.SETTINGS["mtry"])
    rounds: TypedColumn | None = optional(v.SETTINGS["rounds"])
    oob: TypedColumn = one(
        v.OUT_OF_BAG_ERROR, holds=lambda column: column.holds_numbers and not column.heading.more_is_better
    )

    def readings(self) -> Readings:
        if self.mtry or self.rounds:
            forests = {key: column.cells for key, column in self.given("mtry", "rounds", "oob").items()}
            yield Reading({"forests": forests}, f"these are {counted(self.height, 'forest')}", EVIDENT)


def _summary_of_a_forest(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    """What R prints of a fitted forest holds its out-of-bag confusion matrix."""
    is_summary = "OOB estimate of" in str(text.value) and "Confusion matrix" in str(text.value)
    return Reading({"confusion": text}, kind="score") if is_summary else None


INPUT = KindInput(
    layouts=(
        BarePredictions,
        PredictionsByObservation,
        PredictionsByTree,
        CountedVotes,
        StandardDeviation,
        BiasAndNoise,
        ForestRows,
        TableOfStumps,
        ObservationsToFit,
    ),
    text_layouts=(TextLayout(_summary_of_a_forest, is_certain=True), *SEVERAL_TREES),
    settings=(
        *("rounds", "variance", "correlation", "rows", "p", "mtry", "strong", "threshold", "classes"),
        *("measure", "base", "target", "max_depth", "min_leaf", "seed"),
    ),
)
