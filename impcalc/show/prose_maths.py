"""Finding the maths in a sentence, such as "λ = 0.1" or "pₖ = nₖ/n", for the formats that typeset it.

Solutions write such maths as plain text. Only letters, figures and the signs below can become maths, so
nothing in a user's own text is ever taken for markup.
"""

import re
from collections.abc import Iterator

from impcalc.show.escape import SIGNS, SUBSCRIPTS

_LOW = "".join(SUBSCRIPTS.values())
_PLAIN = {low: plain.replace("−", "-") for plain, low in SUBSCRIPTS.items()}
_GREEK = "αλρσȳŷ"
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_OF_A_WORD = r"\([a-z][a-z ]+\)"  # as in R(branch), where the word is a subscript
# A letter, an abbreviation such as RSS, a word with a subscript, or the size of a tree.
_NAME = rf"(?:[A-Z]{{2,5}}|[a-z]{{2,}}(?=[{_LOW}])|[A-Za-z{_GREEK}]|\|T\|)[{_LOW}]*(?:{_OF_A_WORD})?"
_ATOM = rf"[−-]?(?:(?:{_NUMBER})?(?:[Δ√]|Σ ?|ln )?ρ?{_NAME}|√?{_NUMBER}|Δ[{_LOW}]?)(?:[²³ⁿ]|\|T\|)?"
_OPERATOR = r"(?: ?[=≈≤≥−×/^] ?| (?:[<>+]|ln) )"
_BRACKETS = rf"\({_ATOM}(?:{_OPERATOR}{_ATOM})*\)[²³ⁿ]?"
_TERM = rf"(?:{_ATOM}(?:{_BRACKETS})?|{_BRACKETS})"
# These are compiled on first use: that takes 10 ms, and plain text never needs them.
_FORMULA = rf"(?<![\w'’./-]){_TERM}(?:{_OPERATOR}{_TERM})*(?![\w'’]|[-./]\w)"
_TELLING_SIGN = rf"[{_GREEK}{_LOW}ΔΣ√²³ⁿ×−≈^]| [=<>≤≥+]|[A-Za-z]\([a-z]|B/"
_SMALL_LETTER_OVER = r"\b[a-z]/|/[a-z]\b"
VARIABLES = set("djgkmnpqrtxy")  # the letters that sentences use alone
_TOKEN = rf"[{_LOW}]+|(?<=[A-Za-zȳŷ]){_OF_A_WORD}|\^[\w.]+|\|T\||[A-Za-z]{{2,}}|[^\x00-\x7f]"
_SPELLINGS = {"ln": r"\ln ", "Σ": r"\sum ", "|T|": r"\lvert T\rvert "}


def split_at_maths(text: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is maths. A piece of maths is spelled in LaTeX."""
    text, done = text.replace(" >= ", " ≥ ").replace(" <= ", " ≤ "), 0
    for match in re.finditer(_FORMULA, text):
        if _is_maths(match):
            yield text[done : match.start()], False
            yield " ".join(re.sub(_TOKEN, _spelled, match[0]).split()), True
            done = match.end()
    yield text[done:], False


def _is_maths(match: re.Match[str]) -> bool:
    """Whether a run of letters and signs is a formula, and not a label such as "A" or "N/A"."""
    run, text = match[0], match.string
    if run in VARIABLES:
        return " " in text  # a cell of one letter is a label
    if run == "B":
        return text.startswith(" trees", match.end())
    is_negative_number = re.fullmatch(f"-{_NUMBER}", run)
    return bool(re.search(_TELLING_SIGN, run) or re.search(_SMALL_LETTER_OVER, run) or is_negative_number)


def _spelled(match: re.Match[str]) -> str:
    token = match[0]
    if token in _SPELLINGS:
        return _SPELLINGS[token]
    if token[0] in _PLAIN:
        return f"_{{{''.join(map(_PLAIN.__getitem__, token))}}}"
    if token[0] == "(":
        return rf"_{{\text{{{token[1:-1]}}}}}"
    if token[0] == "^":
        return f"^{{{re.sub(_TOKEN, _spelled, token[1:])}}}"
    return f"{SIGNS[token][1]} " if token in SIGNS else rf"\text{{{token}}}"
