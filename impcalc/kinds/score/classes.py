"""Which class is the positive one. The wrong one would turn every measure round."""

import re
from collections.abc import Collection, Mapping, Sequence
from operator import mul

from impcalc.read import vocabulary as v
from impcalc.read.vocabulary import DENIAL, EVENT, NEGATIVE, NO, NON_EVENT, POSITIVE, YES
from impcalc.working.errors import Ambiguous, InputError, Offer, quoted, suggest
from impcalc.working.labels import find, fold, listed
from impcalc.working.numbers import Exact

Labels = tuple[str, str]  # the positive class, and the negative one
SIGNS = ("positive", "negative")
# For --reading, where probabilities of an unknown class rank the classes backwards.
SAME = Offer("it is scored as it stands, though it does worse than chance", "reading", "same")
OPPOSITE = Offer("it is of the other class, so each is taken from 1", "reading", "opposite")
_MOST_OFFERED = 9  # a question takes one key
_STEM = 4  # letters, which `purchase` and `Purchased` share

_COUNT_OF = re.compile(r"^(?:(?:number|count|no\.?|#) of|number|policies) (?:with )?")
_ONE_LESS = re.compile(r"1 ?[-−–] ?(\D.*)")
_OF_A_CLASS = re.compile(r"\w\(| of ")
_DENIAL = re.compile(rf"(?:{'|'.join(DENIAL.names)})[ _-]|non(?=[a-z]{{4}})")


def is_positive(label: str) -> bool:
    """Whether a label is a word for yes, such as Y, 1 or positive."""
    return fold(label) in YES.names | POSITIVE.names


def is_negative(label: str) -> bool:
    """Whether a label is a word for no, or denies something: N, 0, `no claim`, `number of non-claims`."""
    name = _COUNT_OF.sub("", fold(label))
    return name in NO.names | NEGATIVE.names | {"-"} or bool(_DENIAL.match(name))


def evident_positive(labels: Sequence[str], events: Collection[str] = ()) -> str | None:
    """The positive class, where the names of the two leave no doubt.

    `events` are names such as `fraud`. Give them only where the output shows which class was taken.
    """
    named = [label for label in labels if is_positive(label) or fold(label) in events]
    if len(named) == 1 and len(labels) <= 2:
        return named[0]
    # Beside M or S, the letters F and N are no words for no.
    not_negative = [label for label in labels if not is_negative(label) or fold(label) in ("f", "n")]
    return not_negative[0] if len(not_negative) == 1 and len(labels) == 2 else None


def positive_class(
    labels: Sequence[str],
    given: str | None,
    events: Collection[str] = (),
    sizes: Mapping[str, Exact] | None = None,
) -> str:
    """The class that is named, or else evident, or else asked for. `sizes` has each one's observations."""
    if given:
        known = find(given, labels)
        if known is None and (len(labels) > 1 or is_positive(labels[0])):
            raise InputError(f"The table has no class {quoted(given)}. {suggest(given, labels)}")
        return known or given
    if evident := evident_positive(labels, events):
        return evident
    if all(map(is_negative, labels)):
        return "1" if labels[0] == "0" else "Yes"
    question = "Which is the positive class, the one that the model looks for?"
    if not 2 <= len(labels) <= _MOST_OFFERED:
        raise InputError(f"{question} The classes are {listed(labels)}. Add --positive CLASS.")
    sizes = sizes or {}
    held = {name: f", with {size} of the {sum(sizes.values())}" for name, size in sizes.items()}
    raise Ambiguous(question, [Offer(f"{name}{held.get(name, '')}.", "positive", name) for name in labels])


def is_of_the_other_class(column: str, labels: Labels, target: str = "") -> bool:
    """Whether a column's heading gives the probability of the negative class, as `P(no claim)` does.

    `target` heads the actual classes, and so says what their yes or 1 stands for.
    """
    if complement := _ONE_LESS.fullmatch(column):
        return not is_of_the_other_class(complement[1], labels, target)
    subject = _class_in(column, target)
    if not subject:
        return False
    if label := find(subject, labels):
        return label != labels[0]
    are_signs = any(map(is_positive, labels))
    is_yes = not are_signs or is_positive(labels[0])
    if v.means(subject, YES, NO, POSITIVE, NEGATIVE):
        return are_signs and len(subject) > 1 and is_positive(subject) != is_yes
    event = target if are_signs else labels[0]
    if _is_outcome(subject) and _is_outcome(event):
        return (_is_absence(subject) != _is_absence(event)) == is_yes
    # `P(no sale)` denies a class, but `Probability (no interactions)` describes a model.
    is_class = _is_outcome(subject) or _OF_A_CLASS.search(column)
    return bool(is_class) and (is_negative(subject) != is_negative(event)) == is_yes


def is_of_an_unknown_class(column: str, labels: Labels, target: str = "") -> bool:
    """Whether a heading names a class that could be either of the two, as `P(stay)` does beside `Left`."""
    subject = _class_in(column, target)
    event = target if any(map(is_positive, labels)) else labels[0]
    names_a_class = (" " not in subject or _OF_A_CLASS.search(column)) and not v.means(subject, v.MODEL)
    if not subject or not names_a_class or not v.heading(event).without(v.RESPONSE, v.ACTUAL, v.CLASS):
        return False
    is_known = find(subject, labels) or v.means(subject, YES, NO, POSITIVE, NEGATIVE)
    is_same_word = any(word[:_STEM] in fold(event) for word in v.words_of(subject) if len(word) >= _STEM)
    return not (is_known or is_same_word or (_is_outcome(subject) and _is_outcome(event)))


def ranks_backwards(scores: Sequence[Exact], positives: Sequence[Exact], negatives: Sequence[Exact]) -> bool:
    """Whether some probabilities are lower, on average, for the positives than for the negatives."""
    of_positives, of_negatives = (sum(map(mul, scores, counts)) for counts in (positives, negatives))
    are_probabilities = all(0 <= score <= 1 for score in scores)
    return are_probabilities and of_positives * sum(negatives) < of_negatives * sum(positives)


def _class_in(column: str, target: str) -> str:
    """What a heading says is predicted: the `No` of `P(No)`, or the 0 of `P(Y = 0 | X)`."""
    if not v.heading(column).has(v.PREDICTED):
        return ""
    before, sign, after = column.partition("|")[0].rpartition("=")
    if sign and not {"y", *v.words_of(target)} & set(v.words_of(before)):
        return ""
    subject = v.heading(after).without(v.PREDICTED, v.FILLER, v.PERCENT, v.CLASS_NOUN)
    numbers_a_model = subject.isdigit() and not sign and not _OF_A_CLASS.search(column)
    return "" if numbers_a_model else subject


def _is_outcome(text: str) -> bool:
    return v.heading(text).has(EVENT, NON_EVENT)


def _is_absence(outcome: str) -> bool:
    """`No lapse` and `Renewed` are, and `Not renewed` is not."""
    return is_negative(outcome) != v.heading(outcome).has(NON_EVENT)


def labels_of(positive: str, classes: Sequence[str]) -> Labels:
    """The names of the positive class and of all the others together."""
    others = [name for name in classes if fold(name) != fold(positive)]
    if len(others) == 1:
        return positive, others[0]
    return SIGNS if is_positive(positive) else (positive, f"not {positive}")
