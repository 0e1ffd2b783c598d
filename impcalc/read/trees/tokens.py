"""A condition's tokens (words, signs, commas, quoted names), and the sign that each phrase stands for."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

ORDER_SIGNS = ("<", "<=", ">", ">=")
SIGNS = (*ORDER_SIGNS, "=", "!=")

_SPELLINGS = {"≤": "<=", "≥": ">=", "=<": "<=", "=>": ">=", "==": "=", "≠": "!=", "<>": "!=", "∈": "in"}
# Compiled on first use, since most commands read no condition.
_TOKEN = r"""(?x)
      "(?:[^"]|"")*"                            # a name in quotes
    | <= | >= | =< | => | <> | != | ==
    | (?: [^\s<>=≤≥≠∈∉,;!] | !(?!=) | (?<=\d),(?=\d) )+   # a word, or a number with its commas
    | \S
"""


def _signs_by_phrase(phrases_by_sign: dict[str, str]) -> dict[str, str]:
    return {phrase: sign for sign, phrases in phrases_by_sign.items() for phrase in phrases.split(", ")}


BEFORE_CUT = _signs_by_phrase(
    {
        "<": "less than, fewer than, younger than, lower than, smaller than, shorter than, earlier than, "
        "under, below, before, prior to",
        "<=": "at most, up to, up to and including, less than or equal to, equal to or less than, "
        "at or below, at or under, on or before",
        ">": "greater than, more than, older than, higher than, larger than, longer than, later than, "
        "over, above, after, exceeds, exceed, exceeding, in excess of",
        ">=": "at least, greater than or equal to, more than or equal to, equal to or greater than, "
        "equal to or more than, at or above, at or over, on or after",
    }
)
AFTER_CUT = _signs_by_phrase(
    {
        "<=": "or less, or fewer, or younger, or under, or below, or lower, or smaller, or earlier, "
        "or before, and under, and below, and younger, at most",
        ">=": "or more, or older, or over, or above, or higher, or greater, or larger, or later, or after, "
        "and over, and above, and older, and up, at least, plus",
    }
)
BEFORE_LEVELS = _signs_by_phrase(
    {
        "=": "is, are, equals, is equal to, is in, are in, is one of, is any of, is either, is exactly",
        "!=": "is not, are not, isn't, aren't, is not equal to, does not equal, is not in, are not in, ∉, "
        "is not one of, is none of, is neither, other than, is other than, are other than, is anything but, "
        "is anything except, is anything other than, is different from, differs from",
    }
)


class Token(NamedTuple):
    word: str  # in lower case; a sign in its usual spelling
    start: int
    end: int


class Tokens:
    """A run of tokens. Any part of it can give back its text as it was typed."""

    def __init__(self, source: str, tokens: Iterable[Token] | None = None) -> None:
        if tokens is None:
            found = re.finditer(_TOKEN, source)
            tokens = (Token(_SPELLINGS.get(match[0], match[0].lower()), *match.span()) for match in found)
        self.source, self.tokens = source, list(tokens)
        self.words = [token.word for token in self.tokens]

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, part: slice) -> "Tokens":
        return Tokens(self.source, self.tokens[part])

    @property
    def text(self) -> str:
        return self.source[self.tokens[0].start : self.tokens[-1].end] if self.tokens else ""

    @property
    def compares_in_words(self) -> bool:
        """Whether the run is a name and then a cut in words, as `x at most 3` and `x 3 or less` are."""
        for place in range(1, len(self) - 1):
            rest = self[place:]
            phrase = rest.starting(BEFORE_CUT) or rest.ending(AFTER_CUT)
            if phrase and len(rest.after(phrase)) == 1:
                return all(word[0].isalpha() for word in self.words[:place])
        return False

    def places_of(self, words: Collection[str]) -> list[int]:
        return [place for place, word in enumerate(self.words) if word in words]

    def starting(self, phrases: Iterable[str]) -> str:
        """The longest of these phrases with which the run starts; empty if none."""
        opening = " ".join(self.words[:6]) + " "
        return max((phrase for phrase in phrases if opening.startswith(phrase + " ")), key=len, default="")

    def ending(self, phrases: Iterable[str]) -> str:
        """The longest of these phrases with which the run ends; empty if none."""
        close = " " + " ".join(self.words[-6:])
        return max((phrase for phrase in phrases if close.endswith(" " + phrase)), key=len, default="")

    def after(self, phrase: str) -> "Tokens":
        """The rest of a run that starts with this phrase."""
        return self[len(phrase.split()) :]

    def before(self, phrase: str) -> "Tokens":
        """The rest of a run that ends with this phrase."""
        return self[: len(self) - len(phrase.split())]


def has_sign(text: str) -> bool:
    return any(sign in text for sign in "<>=≤≥≠")


def has_order_sign(text: str) -> bool:
    return any(sign in text for sign in "<>≤≥")
