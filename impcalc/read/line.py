"""A problem on one line: bare values are its main list, `NAME=a,b,c` a column, `NAME=value` a figure."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property

from impcalc.read.arguments import ARGUMENTS, argument, bare_values, grouped_words, typed_list
from impcalc.read.fields import key_named
from impcalc.read.raw import Raw
from impcalc.working.errors import quoted
from impcalc.working.labels import counted, keyword

Entries = dict[str, Raw]  # the keys that a problem file would have


class Line:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.whole = Raw(" ".join(words), ARGUMENTS)  # the place of an error in no one word

    @cached_property
    def _parts(self) -> list[list[str]]:
        first, *rivals = grouped_words(self.words)
        if rivals:
            raise self.whole.error("vs stands between candidate splits. For those, use: impcalc split")
        return first

    @cached_property
    def groups(self) -> list[list[Raw]]:
        """The bare values, in a list for each part between slashes. Empty where there are none."""
        return [values for values in bare_values(self._parts) if values]

    @cached_property
    def named(self) -> Entries:
        """Each `NAME=…` with its text, under the name as typed."""
        found: Entries = {}
        for word in (word for part in self._parts for word in part if "=" in word):
            name, _, value = (piece.strip() for piece in word.partition("="))
            if not name or name in found:
                raise argument(word).error("The name is empty or comes twice. Give each once, as in: n=10")
            found[name] = argument(word, value.rstrip(","))
        return found

    def figures(self, keys: Collection[str]) -> Entries:
        """Those of the named values that are among these keys, by key or by the textbook's name for it."""
        return {key: raw for name, raw in self.named.items() if (key := key_named(name, keys))}

    def columns(self, besides: Collection[str] = ()) -> dict[str, list[Raw]]:
        """The named values as lists, but for those that are figures among the keys `besides`."""
        lists = {name: raw for name, raw in self.named.items() if not key_named(name, besides)}
        return {name: typed_list(raw, "values with commas between them") for name, raw in lists.items()}

    def table(self, options: Mapping[str, Raw], besides: Collection[str] = ()) -> Entries:
        """The columns as `data`, with the last as the target unless an option names one, and the figures."""
        # A list such as depth=2,5,3 is a column, but for a list of classes that is shorter than the columns.
        most = max((raw.text().count(",") for raw in self.named.values()), default=0)
        figures = {
            key: raw
            for key, raw in self.figures(besides).items()
            if raw.text().count(",") < (most if key == "classes" else 1)
        }
        columns = self.columns(figures)
        if self.groups or len(columns) < 2:
            raise self.whole.error("Name each column, with the response last, as in: x=1,2,3 y=3,5,4")
        first, *_, last = columns
        for name, values in columns.items():
            if len(values) != len(columns[first]):
                meant = get_close_matches(keyword(name), besides, 1) if len(values) == 1 else []
                advice = f"Did you mean {meant[0]}?" if meant else "Give each row one."
                sizes = f"{counted(len(values), 'value')}, and {quoted(first)} has {len(columns[first])}"
                raise self.named[name].error(f"This column has {sizes}. {advice}")
        data = {name: self.named[name].holding(values) for name, values in columns.items()}
        entries = {"data": self.whole.holding(data)}
        if not {"target", "count"} & {*options, *figures}:
            entries["target"] = self.whole.holding(last)
        return entries | figures
