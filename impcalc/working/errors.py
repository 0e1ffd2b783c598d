"""The one exception that users see."""

from collections.abc import Iterable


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
    return otherwise or f"Choose from: {', '.join(names[:30])}{', …' if len(names) > 30 else '.'}"


def quoted(text: str) -> str:
    """Users' text for a message, cut short where it would bury the advice."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:40]}…'"


class NothingGiven(InputError):
    """A command has no problem to work on. On a terminal it can still ask for one."""
