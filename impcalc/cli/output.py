"""Writing to the terminal, to pipes and to files."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from impcalc.show.escape import SPELL_OUT, printable
from impcalc.show.parts import Style
from impcalc.show.text import lines
from impcalc.working.blocks import Block
from impcalc.working.errors import InputError


def write(text: str, document: bool = False, stream: TextIO | None = None) -> None:
    """A document (Markdown, LaTeX, YAML) is UTF-8 wherever it goes. Other text follows the stream."""
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8" if document else None, errors=SPELL_OUT)
    try:
        stream.write(text)
        stream.flush()
    except BrokenPipeError:  # `| head` has all it wants; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(message: str) -> None:
    write(f"impcalc: {printable(message)}\n", stream=sys.stderr)


def rendered(blocks: Iterable[Block], form: str, style: Style) -> str:
    if form == "markdown":
        from impcalc.show.markdown import markdown

        return markdown(blocks, style._replace(width=80))
    if form == "latex":
        from impcalc.show.latex import latex

        return latex(blocks, style)
    return "".join(f"{text}\n" for text, _ in lines(blocks, style))


def show(blocks: Iterable[Block], style: Style, form: str = "text") -> None:
    if form != "text" or not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        write(rendered(blocks, form, style), document=form != "text")
        return
    from rich.console import Console
    from rich.text import Text

    write("")  # sets the stream's error handler
    text = Text("\n").join(Text(text, look) for text, look in lines(blocks, style))
    Console().print(text, soft_wrap=True)


def show_json(data: object, indent: int | None = 2) -> None:
    import json

    write(json.dumps(data, indent=indent) + "\n")


def check_writable(path: Path, inputs: Sequence[Path], replaces: Callable[[bytes], bool]) -> None:
    """An input is never overwritten, and any other file only if `replaces` accepts its contents."""
    if path.is_file() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(
            "This file is one of the inputs, and is never overwritten. Choose another name.", str(path)
        )
    if path.exists() and not (path.is_file() and (not path.stat().st_size or replaces(path.read_bytes()))):
        raise InputError(
            "Something else is stored under this name. Delete it first, or choose another name.", str(path)
        )


def save(
    path: Path, content: bytes, inputs: Sequence[Path] = (), replaces: Callable[[bytes], bool] = bool
) -> None:
    """Write the whole file, or leave the old one as it was."""
    draft = path.parent / f".impcalc-{os.getpid()}.part"
    try:
        check_writable(path, inputs, replaces)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write this file ({error.strerror}). Choose another name or folder.", str(path)
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
