"""Choosing among the readings of some input: one is solved, and so are several that agree. Else it asks."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from impcalc.kinds.task import Task
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import Match
from impcalc.working.errors import Ambiguous, InputError, Offer
from impcalc.working.labels import capital, fold

Build = Callable[[Match, Sequence[str]], Task]


def chosen(found: Sequence[Match], build: Build, asked: str) -> Task:
    """The task of the one reading that counts. `asked` names an answer that alone matters.

    Only the least doubtful readings count, even if they are wrong: a slip must not bring in another.
    """
    found, later_names = _named_by_option(_with_distinct_names(found))
    least = min(match.doubt for match in found)
    likeliest = _without_repeats([match for match in found if match.doubt == least])
    outcomes = [_outcome(match, later_names, build, must_solve=len(likeliest) > 1) for match in likeliest]
    possible = [pair for pair in zip(likeliest, outcomes) if isinstance(pair[1], Task | Ambiguous)]
    if not possible:
        return _settled(outcomes[0])
    if not all(match.reading.must_ask for match, _ in possible):
        if len(possible) == 1:
            return _settled(possible[0][1])
        if task := _agreed_task([outcome for _, outcome in possible], asked):
            return task
    raise _question([match for match, _ in possible])


def _settled(outcome: Task | InputError) -> Task:
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


def _agreed_task(outcomes: Sequence[Task | InputError], asked: str) -> Task | None:
    """The task that stands for all of these, if each is solved and they agree."""
    from impcalc.kinds.agreement import agreed

    tasks = [outcome for outcome in outcomes if isinstance(outcome, Task)]
    problem = agreed(tasks, asked) if len(tasks) == len(outcomes) else None
    return tasks[0]._replace(problem=problem) if problem else None


def _outcome(match: Match, later_names: Sequence[str], build: Build, must_solve: bool) -> Task | InputError:
    """A reading's task, its own question, or its fault. Among several, one that cannot be solved is none."""
    if match.fault:
        return match.fault
    try:
        task = build(match, later_names)
        if must_solve:
            task.problem.solve().headline  # noqa: B018
    except InputError as error:
        return error
    return task


def _with_distinct_names(found: Sequence[Match]) -> list[Match]:
    """Readings that differ only in their columns' roles are numbered, the likeliest first."""
    seen: Counter[tuple[str, ...]] = Counter()
    named = []
    for match in sorted(found, key=lambda match: match.doubt):
        ways = tuple(way.name for way in match.ways)
        seen[ways] += 1
        name = f"{ways[0]}{seen[ways]}" if seen[ways] > 1 else ways[0]
        named.append(match._replace(reading=match.reading._replace(name=name)))
    return named


def _named_by_option(found: Sequence[Match]) -> tuple[list[Match], list[str]]:
    """The readings that --reading names, and its other names, which are for a later question."""
    option = found[0].table.options.get("reading")
    matching, later_names = list(found), []
    for name in map(fold, option.text().split(",")) if option else ():
        named = [match for match in matching if set(name.split("-")) <= {way.name for way in match.ways}]
        if not named:
            later_names.append(name)
            continue
        is_choice = len(named) == 1
        matching = [_confirmed(each) if is_choice or each.ways[0].name in name else each for each in named]
    return matching, later_names


def _confirmed(match: Match) -> Match:
    return match._replace(reading=match.reading._replace(must_ask=False))


def _without_repeats(found: Sequence[Match]) -> list[Match]:
    by_keys: dict[str, Match] = {}
    for match in found:
        contents = (_plain(match.reading.keys), _plain(match.table.options), match.fault)
        by_keys.setdefault(repr(contents), match)
    return list(by_keys.values())


def _plain(value: object) -> object:
    """Keys without their places, to be compared."""
    if isinstance(value, Raw):
        return _plain(value.value)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def _question(tied: Sequence[Match]) -> Ambiguous:
    """A sentence for each reading, in the user's own figures, with the option that chooses it."""
    # A layout's later readings vary its first, so their questions are about what differs.
    is_one_layout = len({match.layout for match in tied}) == 1
    asking = next((match for match in (tied[::-1] if is_one_layout else tied) if match.reading.asks), None)
    are_rivals = len(tied) == 2 and tied[0].table.ways == tied[1].table.ways
    is_yes_or_no = are_rivals and not all(match.reading.name.startswith("without") for match in tied)
    if asking and is_yes_or_no:
        (other,) = (match for match in tied if match is not asking)
        offers = [_offer(asking, tied, "Yes: "), _offer(other, tied, "No: ")]
        return Ambiguous(asking.reading.asks, offers, _place(asking))
    question = "This can be read in more than one way. Which is meant?"
    if len(tied) == 1:
        question = tied[0].reading.asks or "Not all of this was understood. Shall it be read like this?"
    return Ambiguous(question, [_offer(match, tied) for match in tied], _place(tied[0]))


def _place(match: Match) -> str:
    return "" if match.table.is_typed else match.table.place.place


def _offer(match: Match, tied: Sequence[Match], opening: str = "") -> Offer:
    """What sets this reading apart from the others, and the shortest option that chooses it."""
    others = [other for other in tied if other is not match]
    own = [way for way in match.ways if not all(way in other.ways for other in others)] or [match.ways[0]]
    sentence = "; ".join(filter(None, [*(way.says for way in own), match.reading.says]))
    says = f"{opening}{sentence}." if opening else f"{capital(sentence)}."
    option = match.reading.option
    if option and all(other.reading.option != option for other in others):
        return Offer(says, *option)
    unique = [way for way in own if not any(way in other.ways for other in others)]
    unique.sort(key=lambda way: way.name[-1].isdigit())
    return Offer(says, "reading", unique[0].name if unique else "-".join(way.name for way in own))
