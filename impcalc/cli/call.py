"""What the user typed for one command."""

from collections.abc import Mapping, Sequence
from shutil import get_terminal_size

from impcalc.cli.commands import COMMANDS
from impcalc.read.raw import Origin, Raw
from impcalc.show.parts import Style
from impcalc.working.errors import InputError
from impcalc.working.numbers import DIGITS

MOST_DIGITS_SHOWN = 12


class Call:
    def __init__(
        self, name: str, arguments: Sequence[str], options: Mapping[str, str | bool | Sequence[str] | None]
    ) -> None:
        self.name = name
        self.command = COMMANDS[name]
        self.arguments = [word.strip() for word in arguments]
        self._options = {key: value for key, value in options.items() if value or value == ""}

    def each(self, key: str) -> list[Raw]:
        value = self._options.get(key, ())
        values = ["true"] if isinstance(value, bool) else [value] if isinstance(value, str) else value
        return [Raw(text.strip(), Origin("--" + key.replace("_", "-"))) for text in values]

    def get(self, key: str) -> Raw | None:
        return next(iter(self.each(key)), None)

    def whole(self, key: str, default: int, least: int = 0, most: int | None = None) -> int:
        raw = self.get(key)
        return default if raw is None else int(raw.number(least, most, whole=True))

    def format(self) -> str:
        """The chosen format; the first one that the command offers is its default."""
        offered = next(option.metavar for option in self.command.options if option.name == "format").split(
            "|"
        )
        raw = self.get("format")
        return offered[0] if raw is None else raw.word(offered)

    def style(self) -> Style:
        width = min(max(get_terminal_size().columns, 40), 100)
        return Style(self.whole("digits", DIGITS, 0, MOST_DIGITS_SHOWN), bool(self.get("full")), width)

    def missing(self, what: str) -> InputError:
        return InputError(f"Give {what}, as in: impcalc {self.name} {self.command.examples[0]}")
