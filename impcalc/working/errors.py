"""The exceptions that users see: a refusal, or a question."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from impcalc.working.labels import dashed

_MOST_LISTED = 30
_LONGEST_QUOTED, _KEPT_OF_LONG = 60, 40  # characters


class InputError(Exception):
    """Bad input. The message says what to write instead; the place says where."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    from difflib import get_close_matches

    options = {option.casefold(): option for option in known}
    # Several answers' names may hold the word as one of their dotted parts. Then they are the choices.
    names = [option for key, option in options.items() if f".{word.casefold()}." in f".{key}."]
    if len(names) < 2:
        if nearest := get_close_matches(word.casefold()[:100], options, n=1):
            return f"Did you mean '{options[nearest[0]]}'?"
        names = list(options.values())
    ending = ", …" if len(names) > _MOST_LISTED else "."
    return otherwise or f"Choose from: {', '.join(names[:_MOST_LISTED])}{ending}"


def quoted(text: str) -> str:
    """Users' text for a message, cut short where it would bury the advice."""
    return f"'{text}'" if len(text) <= _LONGEST_QUOTED else f"'{text[:_KEPT_OF_LONG]}…'"


class NothingGiven(InputError):
    """A command has no problem to work on. On a terminal it can still ask for one."""


class Offer(NamedTuple):
    """One answer to a question about the input, with the option that gives it."""

    says: str  # a sentence, in the user's own figures
    key: str  # as in a problem file, such as `rows`
    value: str

    @property
    def option(self) -> str:
        return f"{dashed(self.key)} {as_argument(self.value)}"


class Ambiguous(InputError):
    """The input has several sensible readings. A terminal asks which is meant; elsewhere they are listed."""

    def __init__(self, question: str, offers: Sequence[Offer], place: str = "") -> None:
        listed = [f"{number}. {offer.says} Add {offer.option}" for number, offer in enumerate(offers, 1)]
        super().__init__(" ".join([question, *listed]), place)
        self.question, self.offers, self.listed = question, offers, listed


def as_argument(word: str) -> str:
    """A word for advice, as every shell takes it."""
    return word if word.replace("_", "").replace(".", "").replace("-", "").isalnum() else f'"{word}"'
