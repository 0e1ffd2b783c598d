"""The solving commands: from what was typed to the problems that it stands for."""

from impcalc.cli.answering import answer
from impcalc.cli.call import Call
from impcalc.read.raw import Origin, Raw
from impcalc.read.task import Source, read_task
from impcalc.working.errors import InputError


def measure(call: Call) -> int:
    named = {"measure": Raw(call.name, Origin(f"the command {call.name}"))}
    return answer(
        call, lambda: [read_task(_numbers_or_file(call), _options(call) | named, call.command.kinds)]
    )


def numbers(call: Call) -> int:
    source = _numbers_or_file(call)
    if isinstance(source, Raw) and isinstance(source.value, dict) and source.value:
        if call.name == "node" and "node" not in source.value:
            raise source.error("These numbers are a split, not one node. Use: impcalc split")
        if call.name == "split" and "node" in source.value:
            raise source.error(
                "A split needs a / between its children, as in: 80 120 / 20 180. For one node, use: "
                "impcalc node"
            )
    return answer(call, lambda: [read_task(source, _options(call), call.command.kinds)])


def curve(call: Call) -> int:
    from impcalc.read.kinds.curve import read_curve

    return answer(
        call, lambda: [read_curve(_numbers_or_file(call) if call.arguments else None, _options(call))]
    )


def one_kind(call: Call) -> int:
    options = _options(call)
    if len(call.arguments) > 1:
        raise InputError(f"{call.name} takes one file. For several, use: impcalc solve", call.arguments[1])
    if not call.arguments and not options:
        raise call.missing("a file or options")
    return answer(
        call,
        lambda: [read_task(call.arguments[0] if call.arguments else _no_file(), options, call.command.kinds)],
    )


def solve(call: Call) -> int:
    if not call.arguments:
        raise call.missing("a problem file")
    return answer(call, lambda: [read_task(name, _options(call)) for name in call.arguments])


def _no_file() -> Raw:
    return Raw({}, Origin("the options"))


def _numbers_or_file(call: Call) -> Source:
    from impcalc.read.arguments import is_file_argument, read_arguments

    if not call.arguments:
        if not call.get("data"):
            raise call.missing("numbers or a file")
        return _no_file()
    return call.arguments[0] if is_file_argument(call.arguments) else read_arguments(call.arguments)


def _options(call: Call) -> dict[str, Raw]:
    """The options that stand for keys of a problem file."""
    options = {option.key: raw for option in call.command.key_options() if (raw := call.get(option.key))}
    if records := call.each("record"):
        from impcalc.read.records import typed_record

        options["records"] = records[0].holding(
            {str(i): typed_record(raw) for i, raw in enumerate(records, 1)}
        )
    if cells := {key: raw for key in ("tp", "fp", "fn", "tn") if (raw := call.get(key))}:
        options["confusion"] = _no_file().holding(dict(cells))
    return options
