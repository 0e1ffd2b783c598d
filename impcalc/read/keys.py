"""A problem's top-level keys, from its file and from options, and the kind of problem that they make."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from impcalc.read.models import ALL_KEYS, KINDS
from impcalc.read.raw import Raw
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import fold

# The first kind with one of its keys present is the file's kind.
_TELLING_KEYS = {
    "boost": ("shrinkage", "outputs", "start"),
    "node": ("node",),
    "split": ("left", "right", "children", "splits", "parent"),
    "prune": ("alpha", "sizes", "cv", "se"),
    "tree": ("tree",),
    "score": ("confusion", "predicted"),
    "bag": ("predictions", "probabilities", "oob", "rounds", "variance", "correlation", "rows", "p", "mtry"),
    "grow": ("like", "max_depth", "min_split", "min_decrease", "cp", "root", "folds", "test", "records"),
    "importance": ("trees",),
}

# The keys that only say how to read `data`.
TABLE_KEYS = ("target", "count", "predictors", "categorical", "decimal", "sheet")
_DEFAULTS = {"base": "e", "seed": "1"}


class Keys:
    """An option wins over the file's key of the same name."""

    def __init__(self, document: Raw, in_file: Mapping[str, Raw], options: Mapping[str, Raw]) -> None:
        self.document = document
        self.in_file = {key: raw for key, raw in in_file.items() if raw.value is not None}
        self.options = options
        self.all = {**in_file, **options}
        self.inputs: list[Path] = []  # the files read, which no output may overwrite

    def __contains__(self, key: str) -> bool:
        return key in self.all and self.all[key].value is not None

    def get(self, key: str) -> Raw | None:
        return self.all[key] if key in self else None

    def error(self, key: str, message: str) -> InputError:
        return self.all.get(key, self.document).error(message)

    def overridden(self, key: str) -> bool:
        """Whether an option gives the key another value than the file does."""
        ours, theirs = self.all.get(key), self.in_file.get(key)
        return ours is not None and _spelled(ours) != (_spelled(theirs) if theirs else _DEFAULTS.get(key))

    def one_of(self, *keys: str, example: str) -> str:
        present = [key for key in keys if key in self]
        if len(present) > 1:
            raise self.error(
                present[1], f"'{present[0]}' and '{present[1]}' do not go together. Keep one of them."
            )
        if not present:
            raise self.document.error(
                f"Nothing to work on. Give {' or '.join(map(repr, keys))}, as in: {example}"
            )
        return present[0]

    def refuse(self, keys: Sequence[str], reason: str) -> None:
        """A key that would be ignored is an error: its author expects it to do something."""
        for key in keys:
            if key in self:
                raise self.error(key, f"'{key}' has no use {reason}. Leave it out.")

    def kind(self, allowed: Sequence[str]) -> str:
        """The kind to solve as. `allowed` holds the command's kinds, and is empty for any."""
        kind = self.own_kind()
        if allowed and kind not in allowed:
            if (kind, allowed[0]) == ("tree", "prune"):
                return "prune"
            fitting = [name for name in allowed if set(self.all) <= set(KINDS[name].__struct_fields__)]
            if kind and ("kind" in self or (not fitting and set(self.all) <= ALL_KEYS)):
                raise self.error("kind", f"This is a problem of the kind '{kind}'. Use: impcalc {kind} FILE")
            return (fitting or allowed)[0]
        if kind is None:
            for key in sorted(self.all.keys() - ALL_KEYS):
                raise self.error(key, f"Unknown key {quoted(key)}. {suggest(key, sorted(ALL_KEYS))}")
            raise self.document.error(f"Add a line such as 'kind: split'. The kinds are {', '.join(KINDS)}.")
        return kind

    def own_kind(self) -> str | None:
        """The kind that the file states, or that its keys settle."""
        if "kind" in self:
            return self.all["kind"].word(KINDS)
        kind = next((kind for kind, keys in _TELLING_KEYS.items() if any(key in self for key in keys)), None)
        if kind == "tree" and isinstance(root := self.all["tree"].value, dict) and "loss" in map(fold, root):
            return "prune"
        return kind or (
            "importance" if "data" in self and "target" not in self and "count" not in self else None
        )


def _spelled(raw: Raw) -> str:
    """A value in one spelling, whether it is a file's list or an option's text."""
    items = (
        [str(item.value) for item in raw.value] if isinstance(raw.value, list) else str(raw.value).split(",")
    )
    return ",".join(map(fold, items))
