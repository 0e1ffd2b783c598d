"""Cross-validation errors by size: as a map, or pasted from R's printcp, summary or cv.tree."""

from collections.abc import Mapping

from impcalc.core.pruning import least
from impcalc.explain.validation import Root, ValidationProblem, rows_by_size
from impcalc.kinds.prune.complexity import read_root
from impcalc.kinds.prune.keys import ValidationErrors
from impcalc.kinds.prune.path import read_price
from impcalc.kinds.prune.sizes import by_size
from impcalc.kinds.prune.subtrees import Subtrees
from impcalc.read.files import text_or_file
from impcalc.read.keys import Keys
from impcalc.read.listings.validation import ValidationListing, read_validation_listing
from impcalc.read.raw import Raw
from impcalc.working.numbers import Exact
from impcalc.working.solution import Problem

_WEIGHTED = (
    "This fit has weights, and its summary does not show their total, which α needs. "
    "For α, paste the output of printcp."
)


def read(file: ValidationErrors, keys: Keys) -> Problem:
    raw = keys.all["cv"]
    if not isinstance(raw.value, str):
        keys.idle(["alpha", "cp", "root_error"], "with validation errors alone")
        errors = by_size(raw, "error")
        return ValidationProblem(rows_by_size(errors, _standard_errors(file.se, errors) if file.se else {}))
    listing = read_validation_listing(text_or_file(raw, keys.inputs))
    subtrees = Subtrees(listing.columns, raw, read_price(file.alpha, file.cp, keys), keys, listing.reading)
    if file.se and "cv" in subtrees.cells:
        spreads = _standard_errors(file.se, dict(zip(subtrees.sizes, subtrees.numbers("cv"))))
        subtrees.spreads = [spreads.get(size) for size in subtrees.sizes]
    return subtrees.problem(_root(listing, file, keys))


def _root(listing: ValidationListing, file: ValidationErrors, keys: Keys) -> Root | None:
    """The root node error, which turns rpart's shares into amounts."""
    if stated := file.root_error or listing.root_error:
        return read_root(stated)
    if listing.is_weighted:
        if "alpha" in keys:
            raise keys.error("alpha", _WEIGHTED)
        keys.warnings.append(_WEIGHTED)
    return None if listing.root_mean is None else Root(listing.root_mean, listing.root_total)


def _standard_errors(raw: Raw, errors: Mapping[int, Exact]) -> dict[int, Exact]:
    found, best = by_size(raw, "standard error"), least(errors)[0]
    if best not in found or found.keys() - errors.keys():
        raise raw.error(
            f"Give standard errors for the sizes under 'cv', and at least for the best one, {best} leaves."
        )
    return found
