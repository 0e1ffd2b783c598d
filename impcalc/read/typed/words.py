"""A command's arguments as words, however the shell and the user's spacing parted them.

Afterwards each `NAME=VALUE` is one word, and so is a stated answer, as in `=0.42`.
"""

import re
from collections.abc import Sequence
from os.path import exists, isfile
from typing import NamedTuple

from impcalc.read import bank
from impcalc.read import vocabulary as v
from impcalc.read.raw import Origin, Raw
from impcalc.read.trees.tokens import Tokens
from impcalc.read.unknown import has_unknown, is_unknown
from impcalc.working.errors import quoted

ARGUMENTS, PASTED = Origin("the arguments"), Origin("the pasted text")
SLASH, VERSUS = "/", "vs"
_COMPARISONS = "<>≤≥"
_LONGEST_CONDITION = 12  # words
_ADDED = r"[-+−][\d.]+"
_LETTER_TERM = (
    r"(?P<before>(?:[^=]+=)?(?:[^=]*,)?\(?[-+−*\d.]*)(?P<letter>[a-z?])"
    rf"(?P<after>(?:{_ADDED})?\)?(?:,[-\d.,]*)?)"
)


def argument(word: str, value: str | None = None) -> Raw:
    return Raw(word if value is None else value, Origin(f"argument {quoted(word)}"))


def as_pair(word: str) -> tuple[str, Raw] | None:
    """The name and the value of `NAME=VALUE`."""
    name, sign, value = word.partition("=")
    if not sign or not name or is_condition(word) or is_branch(word):
        return None
    return name.strip(), argument(word, value.strip().rstrip(","))


def is_condition(word: str) -> bool:
    """Whether the word is a test such as `age < 25`, `age under 25` or `zone in N, S`."""
    subject = word.partition("=")[0]
    if any(sign in subject[1:] for sign in _COMPARISONS) or subject.endswith("!"):
        return True
    if "=" in word or not word[:1].isalpha():
        return False
    words = word.split()
    may_have_cut = 2 < len(words) <= _LONGEST_CONDITION and ":" not in word and any(map(str.isdigit, word))
    return not {"in", "is"}.isdisjoint(words[1:-1]) or (may_have_cut and Tokens(word).compares_in_words)


def is_branch(word: str) -> bool:
    """Whether the word is a tree, or one of its branches, as in `age < 25: 9.2`."""
    test, colon, leaf = word.partition(":")
    if " then " in word or "->" in word or "→" in word:
        return True
    is_rest = test.lower().startswith(("else", "otherwise", "not ", "any other"))
    return bool(colon) and (is_rest or is_condition(test) or ("=" in test and leaf.startswith(" ")))


def refuse_eaten_dollars(words: Sequence[str]) -> None:
    """Refuse what bash leaves of `$2,000` and `$4000`."""
    for word in words:
        digits = word.rstrip(",")
        if (word[:1] == "," and word[1:2].isdigit()) or (len(digits) > 1 and not digits.strip("0")):
            raise argument(word).error(
                "The start of this number is missing. The shell removes a $ and the digits after it: "
                "leave the $ out, or put the amount in single quotes."
            )


def is_source(words: Sequence[str]) -> bool:
    """Whether the first word is pasted text, or names a file or a shipped problem."""
    first, *others = words
    if "\n" in first or isfile(first):
        return True
    if first == "-":  # standard input, unless it marks a missing value
        return not others or "=" in others[0] or is_condition(others[0])
    if not any(map(str.isalpha, first)) or "=" in first or is_condition(first) or is_branch(first):
        return False
    if re.search(r"[^\W_]\.[A-Za-z]{2,5}$", first) or exists(first) or first in bank.shipped():
        return True
    is_one_name = not others and not any(map(str.isspace, first)) and "," not in first
    return is_one_name and not is_unknown(first) and argument(first).maybe_typed() is None


def words_in(arguments: Sequence[str]) -> list[str]:
    """The words of a line. A file, a condition or a tree in quotes stays as it is."""
    arguments = [SLASH if _is_git_bash_root(each) else each for each in arguments if each.strip()]
    if not any("=" in each for each in arguments):
        return arguments
    source = arguments[:1] if is_source(arguments) else []
    has_tree = any(map(is_branch, arguments))
    tokens: list[_Token] = []
    for position, each in enumerate(arguments[len(source) :], len(source)):
        is_whole = is_branch(each) or is_condition(each) or each[0] in _COMPARISONS or _is_nested(each)
        if is_whole or "=" not in each or (has_tree and ":" in each):
            tokens.append(_Token(each, position))
        else:
            tokens += [_Token(text, position) for text in _around_signs(each)]
    return [*source, *_paired(tokens)]


def _around_signs(argument: str) -> list[str]:
    """An argument's words, with each `=` apart. A known name of several words, in quotes, stays whole."""
    spaced = re.sub(r",(?=[^\W\d][^,=]*=)", ", ", argument.replace("==", "="))
    name, _, rest = spaced.partition("=")
    is_one_name = "=" not in rest and v.is_known(name) and not v.means(name, v.INDEX)
    return [*([name.strip()] if is_one_name else name.split()), "=", *rest.replace("=", " = ").split()]


def _is_git_bash_root(word: str) -> bool:
    """Git Bash turns a lone / into its own folder, such as `C:/Program Files/Git/`."""
    return word[1:3] in (":/", ":\\") and word[0].isalpha() and word.endswith(("/", "\\"))


def _is_nested(word: str) -> bool:
    """Whether a value has names of its own, as in `costs=fp=2,fn=25`."""
    _, first_name, *rest = [*word.split("="), ""]
    return len(rest) > 1 and len(first_name) > 1 and first_name.replace(".", "").isalpha()


class _Token(NamedTuple):
    text: str
    argument: int  # its argument's position

    @property
    def is_phrase(self) -> bool:
        """Whether it is a name that starts with no letter, as `10-fold` and `(%)` are, and `2x` is not."""
        return self.text == "(%)" or sum(map(str.isalpha, self.text)) > 1

    @property
    def is_name(self) -> bool:
        is_word = self.text[0].isalpha() or (self.text[0] in "%#|" and len(self.text) > 1) or self.is_phrase
        return is_word and self.text.lower() != VERSUS and not self.text.endswith((",", ":"))


def _paired(tokens: Sequence[_Token]) -> list[str]:
    """The tokens, with each `=` joined to its name and its value."""
    signs = [at for at, token in enumerate(tokens) if token.text == "="]
    starts = [_start_of_name(tokens, at) for at in signs]
    words, done = [], 0
    for start, at, limit in zip(starts, signs, [*starts[1:], len(tokens)]):
        end = _end_of_value(tokens, start, at, limit)
        name, value = (
            " ".join(token.text for token in run) for run in (tokens[start:at], tokens[at + 1 : end])
        )
        words += [*(token.text for token in tokens[done:start]), f"{name}={value}"]
        done = end
    return [*words, *(token.text for token in tokens[done:])]


def _start_of_name(tokens: Sequence[_Token], sign: int) -> int:
    """Where the name before an `=` begins. With no name there, the `=` states the answer."""

    def is_value(at: int) -> bool:
        return at > 0 and tokens[at - 1].text == "="

    start = sign - 1
    if start < 0 or is_value(start) or _is_the_unknown(tokens, start):
        return sign
    is_index = start > 0 and tokens[start - 1].argument == tokens[start].argument and not is_value(start - 1)
    if is_index and v.means(f"{tokens[start - 1].text} {tokens[start].text}", v.NAMED_TREE, v.NAMED_FOLD):
        return start - 1
    word = tokens[start].text
    is_term, is_file = re.fullmatch(f"[a-z]{_ADDED}|x%", word), "." in word[-4:-3]
    if not tokens[start].is_name or is_branch(word) or is_condition(word) or is_term or is_file:
        return sign
    while start and tokens[start - 1].argument == tokens[start].argument and not is_value(start - 1):
        if not tokens[start - 1].is_name or v.means(tokens[start - 1].text, v.SIDE):
            break
        start -= 1
    return start


def _is_the_unknown(tokens: Sequence[_Token], at: int) -> bool:
    """In `2 4 x = 8` the x is a number to find. In `x=1,2,3` and `FILE x=3` it is a name."""
    letter, before = tokens[at].text, [token.text for token in tokens[:at]]
    is_spaced = tokens[at + 1].argument != tokens[at].argument
    is_list = at + 2 < len(tokens) and "," in tokens[at + 2].text.rstrip(",")
    is_small_letter = len(letter) == 1 and letter.islower() and letter != "n"
    if not is_small_letter or is_list or not (is_spaced or letter == "x"):
        return False
    if not before or is_branch(before[-1]) or is_condition(before[-1]):
        return not before and is_spaced and letter == "x" and tokens[0].argument == 0 and len(tokens) == 3
    if before[-2:-1] == ["="]:  # after a pair, only a node's size leaves room for a bare value
        return is_spaced and letter == "x" and len(before) > 2 and v.means(before[-3], v.SIZE)
    return not before[-1].isalpha() or before[-1] in ("of", VERSUS)


def _end_of_value(tokens: Sequence[_Token], name: int, sign: int, limit: int) -> int:
    """A value goes on after a comma, and to the end of its quotation marks."""
    end = min(sign + 2, limit)
    is_single = name == sign or v.means(tokens[name].text, v.SIZE)
    while end < limit and not is_single and tokens[end].text.lower() not in (SLASH, VERSUS, ";", "|"):
        if tokens[end].argument != tokens[end - 1].argument and not tokens[end - 1].text.endswith(","):
            break
        end += 1
    return end


def without_stated_answer(words: Sequence[str]) -> tuple[list[str], Raw | None]:
    """The words of the problem, and the answer that `= 0.42` or `<= 10.7` states."""
    words = list(words)
    match words:
        case [*problem, "<" | ">" | "<=" | ">=" | "≤" | "≥" as sign, value]:
            words = [*problem, f"{sign} {value}"]
    stated = [word for word in words if word[0] in f"={_COMPARISONS}" and "\n" not in word]
    if len(stated) > 1:
        raise argument(stated[1]).error("One unknown needs one stated answer. Keep one of them.")
    if not stated:
        return words, None
    value = stated[0].removeprefix("=").strip()
    return [word for word in words if word not in stated], argument(f"= {value}", value)


def with_x_as_unknown(words: Sequence[str]) -> tuple[list[str], str]:
    """The words with x in place of any other lone letter, as in `p 1-p`; and that letter."""
    terms = [re.fullmatch(_LETTER_TERM, word) for word in words]
    letters = {term["letter"] for term in terms if term}
    if len(letters) != 1 or any(map(has_unknown, words)):
        return list(words), "x"
    (letter,) = letters
    renamed = [f"{term['before']}x{term['after']}" if term else word for word, term in zip(words, terms)]
    return renamed, "x" if letter == "?" else letter
