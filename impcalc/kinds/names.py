"""Answers' names: in plain words, and found from any part or everyday name that fits just one."""

import re
from collections.abc import Collection, Iterator, Sequence

from impcalc.kinds import KINDS
from impcalc.kinds.answer_names import Named
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import find_column, fold, listed

_OF_ANY_KIND = (Named("choice", "the choice"), Named("x", "x"), Named("x.{K}", "x"))


class Names:
    def __init__(self, kind: str, names: Collection[str], headline: Sequence[str]) -> None:
        self.kind, self.names, self.headline = kind, names, headline

    def _entries(self) -> Iterator[Named]:
        """The kind's own first. A grown tree, say, also has the answers of `tree` and of `prune`."""
        yield from _OF_ANY_KIND
        for kind in sorted(KINDS.values(), key=lambda kind: kind.name != self.kind):
            yield from kind.answers

    def entry(self, name: str) -> Named | None:
        return next((entry for entry in self._entries() if entry.described(name)), None)

    def phrase(self, name: str) -> str:
        entry = self.entry(name)
        return (entry and entry.described(name)) or name

    def find(self, typed: str, place: str) -> str:
        fitting = self.fitting(typed)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise InputError(
                f"{quoted(typed)} fits several answers. Name one: {listed(fitting, 'or')}.", place
            )
        raise InputError(
            f"This problem has no answer named {quoted(typed)}. {suggest(typed, self.names)}", place
        )

    def fitting(self, typed: str) -> list[str]:
        """The answers that a name may stand for: of several, those that the question commonly wants."""
        if exact := typed if typed in self.names else find_column(typed, self.names):
            return [exact]
        wanted = _words(typed)
        if not wanted:
            return []
        found = [name for name in self.names if _words(name) == wanted]
        found = found or self._by_synonym(wanted, whole=True)
        found = found or [name for name in self.names if wanted <= _words(name)]
        found = found or self._by_synonym(wanted, whole=False)
        return [name for name in found if name in self.headline] or found

    def _by_synonym(self, wanted: set[str], whole: bool) -> list[str]:
        """Those whose everyday name is all that was typed or, unless `whole`, a part of it."""
        found = []
        for entry in self._entries():
            others = [wanted - words for words in map(_words, entry.synonyms) if words <= wanted]
            for name in self.names if others else ():
                fits = any(rest <= (set() if whole else _words(name)) for rest in others)
                if fits and entry.described(name) and self.entry(name) == entry:
                    found.append(name)
        return list(dict.fromkeys(found))


def _words(name: str) -> set[str]:
    return set(re.split(r"[\s._-]+", fold(name))) - {"", "the", "of", "in", "for", "index"}
