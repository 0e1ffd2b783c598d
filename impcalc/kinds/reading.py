"""From a command's words to its task: the last station of the reader in `read/typed/`."""

from collections.abc import Mapping, Sequence

from impcalc.kinds import KINDS
from impcalc.kinds.beside import (
    beside_a_source,
    has_sought,
    is_a_size,
    named_answer,
    take_asked,
    take_sought,
    take_stated_answer,
)
from impcalc.kinds.choice import chosen
from impcalc.kinds.forms import is_whole_problem
from impcalc.kinds.task import Task, contents, parsed, task_of
from impcalc.read import bank
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import FAR_FETCHED, DataSets, KindInput, Match, Reading, placed
from impcalc.read.typed.table import TypedColumn, TypedTable
from impcalc.read.typed.words import (
    ARGUMENTS,
    PASTED,
    argument,
    as_pair,
    is_branch,
    is_source,
    with_x_as_unknown,
)
from impcalc.working.errors import Ambiguous, InputError, NothingGiven, Offer, quoted

_WITH_OWN_LAYOUTS = [kind for kind in KINDS if kind not in ("node", "statements")]
_FOR_LARGE_TABLES = ("sheet", "na", "decimal", "exclude", "categorical", "count", "test")
_SKIP = "skip"  # the reading that passes over a sentence
_MOST_ROWS_OF_TREES = 200  # a longer table with a --target is data to fit


class InputReader:
    """Reads the input of a command that solves some kinds. `asked` names an answer that alone matters."""

    def __init__(self, name: str, kinds: Sequence[str], options: Mapping[str, Raw], asked: str = "") -> None:
        self.name, self.kinds, self.options, self.asked = name, kinds, dict(options), asked
        self.kind = KINDS[kinds[0]]
        self.letter = "x"  # the unknown, as it was typed
        self.figures: list[TypedColumn] = []  # those typed beside a pasted table, and part of it

    @property
    def _input(self) -> KindInput:
        return _input_of(self.kind.name)

    @property
    def _settings(self) -> tuple[str, ...]:
        return ("ask", *self._input.settings)

    @property
    def _example(self) -> str:
        return f"impcalc {self.name} {self._input.layouts[0].example}"

    def task(self, words: Sequence[str]) -> Task:
        """`words` holds a file or pasted text with figures after it, or else a problem on one line."""
        words = take_stated_answer(words, self.options)
        # The layouts in `_input` are consulted last, since a problem file need not load them.
        if "given" not in self.options and has_sought(words, self.options) and self._input.marks_sought:
            words = take_sought(words, self.options, names_answer=bool(self._input.asked))
        if words and is_source(words):
            sizes = [word for word in words[1:] if self._input.sized_key and is_a_size(word)]
            self.figures = [
                TypedColumn(pair[0], [pair[1]], pair[1]) for word in sizes if (pair := as_pair(word))
            ]
            self._add_beside([word for word in words[1:] if word not in sizes])
            return self._from_source(words[0])
        if any(map(is_branch, words)):
            self._add_beside([word for word in words if as_pair(word)])
            branches = "".join(f"{word}\n" for word in words if not as_pair(word))
            return self._from_text(Raw(branches, ARGUMENTS))
        return self._from_line(words)

    def _add_beside(self, words: Sequence[str]) -> None:
        self.options |= beside_a_source(words, self.options, self.kind.keys, self.name)

    def _from_line(self, words: Sequence[str]) -> Task:
        from impcalc.read.typed.line import line_tables

        if "given" in self.options:
            words, self.letter = with_x_as_unknown(words)
        words = take_asked(words, self.options, self._input.asked)
        place = Raw(" ".join(words), ARGUMENTS)
        try:
            return self._from_tables(line_tables(words, place) if words else [TypedTable([], place)], [])
        except InputError:
            stated = named_answer(words, self.options, self.kind.module("keys").ANSWERS)
            if stated is None or "given" in self.options:
                raise
        self.options["given"] = argument(stated)
        return self._from_line([word for word in words if word != stated])

    def _from_source(self, source: str) -> Task:
        """`source` is pasted text, or names a file or a shipped problem."""
        path = None if "\n" in source else bank.locate(source)
        stated = contents(path, self.kinds) if path else parsed(source, PASTED, self.kinds)
        if isinstance(stated.value, dict):
            task = task_of(stated, self.options, self.kinds, asked=self.asked)
        else:
            task = self._from_text(stated)
        if self.figures and (self._input.sized_key not in task.keys or isinstance(stated.value, dict)):
            raise self.figures[0].place.error("This figure has no use here. Leave it out.")
        task.keys.inputs += [path] if path else []
        return task

    def _from_text(self, text: Raw) -> Task:
        """`text` is a block of text, or the path of a CSV file or a workbook."""
        from impcalc.read.tables.sources import is_large

        whole = TypedTable([], text, options=self.options)
        as_data = [Match(Reading({"data": text}), whole)]
        has_target = "target" in self.options and "data" not in self.options
        data_sets, expects_tree = self._input.data_sets, self._input.expects_tree
        if has_target and data_sets is not DataSets.LAST_RESORT and is_large(text, _MOST_ROWS_OF_TREES):
            return self._choose(as_data)
        from impcalc.read.typed.pasted import as_pasted, is_prose, pasted_tables

        block = as_pasted(text)
        if block and is_prose(block):
            raise text.error(f"Sentences are not read. Type just the figures, as in: {self._example}")
        if certain := self._as_text(block, whole, is_certain=True):
            return self._choose(certain)
        if block and not expects_tree and not is_large(text):
            self._ask_about_sentences(block)
        tables = [] if self._options_describe_data() else pasted_tables(text)
        tables = [table._replace(columns=[*table.columns, *self.figures]) for table in tables]
        has_header = any(table.text for table in tables) and not expects_tree
        otherwise = [] if has_header else self._as_text(block, whole, is_certain=False)
        if not otherwise and not tables and data_sets is DataSets.WITH_TREE:
            raise text.error(f"No table or tree was found. Paste one, or type it as in: {self._example}")
        # The reader of large tables knows more of real files, and of what is wrong with them.
        is_data = has_target or "at" in self.options or data_sets is DataSets.ALWAYS
        if not otherwise and (is_data or not tables):
            otherwise = as_data
        return self._from_tables(tables, otherwise)

    def _ask_about_sentences(self, block: Raw) -> None:
        """A sentence beside a table is not read. With a figure in it, that needs the user's consent."""
        from impcalc.read.typed.pasted import unread_sentence

        sentence = unread_sentence(block, self.options)
        if sentence is None:
            return
        option = self.options.pop("reading", block.holding(""))
        names = option.text().split(",")
        if _SKIP not in names:
            question = (
                f"Only the table is read, and not {quoted(sentence.text())}. "
                f"If the problem needs that, add it as an option; see impcalc {self.name} --help."
            )
            raise Ambiguous(question, [Offer("Work the table without it.", "reading", _SKIP)], sentence.place)
        if others := [name for name in names if name != _SKIP]:
            self.options["reading"] = option.holding(",".join(others))

    def _options_describe_data(self) -> bool:
        """Whether the options show the text to be a data set, and no question's table."""
        given = self.options.keys()
        names_columns = not given.isdisjoint(_FOR_LARGE_TABLES) or given >= {"target", "predicted"}
        return names_columns and "data" not in given

    def _as_text(self, block: Raw | None, whole: TypedTable, is_certain: bool) -> list[Match]:
        """The reading of text that is no table, such as a tree, if it has one."""
        for layout in self._input.text_layouts:
            if block and layout.is_certain == is_certain and (reading := layout.read(block, self.options)):
                return [Match(reading, whole)]
        return []

    def _from_tables(self, tables: Sequence[TypedTable], otherwise: Sequence[Match]) -> Task:
        """`otherwise` holds the readings of the text that count where no layout fits."""
        from impcalc.read.typed.matcher import matches, variants

        tables = variants([table._replace(options=self.options) for table in tables], self._settings)
        for table in tables:
            if not table.columns:
                return self._from_options(table)
        found = matches(tables, self._input.layouts)
        least = min((match.doubt for match in found), default=FAR_FETCHED)
        if least < FAR_FETCHED:
            return self._choose(found)
        return self._choose(otherwise or self._last_resorts(tables, found, least))

    def _from_options(self, table: TypedTable) -> Task:
        """Options and settings are a whole problem, as `bag n=10` is, or else wait for their table."""
        if not is_whole_problem(self.kind, table.options):
            raise NothingGiven(f"Add the problem itself, as in: {self._example}", ARGUMENTS.name)
        return self._choose([Match(Reading({}), table)])

    def _last_resorts(self, tables: Sequence[TypedTable], found: Sequence[Match], doubt: int) -> list[Match]:
        """The far-fetched readings, and those of a pasted table less a column. With none, it is refused."""
        from impcalc.read.typed.nearest import Refusal, fits_better, nearest_miss, offers_to_leave_out

        miss = nearest_miss(tables, self._input.layouts)
        offers = offers_to_leave_out(miss, self._input.layouts)
        if found:
            return [*found, *(offer._replace(doubt=doubt) for offer in offers)]
        if offers:
            return offers
        error = Refusal(miss, self.name, self._settings, self._example).error()
        for other in _WITH_OWN_LAYOUTS:
            if other not in self.kinds and fits_better(tables[0], _input_of(other), miss):
                message = f"These names are those of another sort of problem. Use: impcalc {other}"
                raise InputError(message, error.place)
        raise error

    def _choose(self, found: Sequence[Match]) -> Task:
        return chosen(found, self._task_for, self.asked)

    def _task_for(self, match: Match, readings: Sequence[str]) -> Task:
        """The task of one reading. `readings` holds the names in --reading that are for its own questions."""
        reading, table = match.reading, match.table
        options = dict(table.options if reading.options is None else reading.options)
        if (option := options.pop("reading", None)) and readings:
            options["reading"] = option.holding(",".join(readings))
        keys = {key: placed(value, table.place) for key, value in reading.keys.items()}
        kinds = [reading.kind] if reading.kind else self.kinds
        if match.layout:
            _refuse_other_command(keys, kinds, table)
            _refuse_idle_options(keys, options, table)
        for key, advice in self._input.needed.items():
            if keys and not reading.kind and key not in options:
                raise InputError(advice)
        if len(kinds) == 1:
            keys["kind"] = table.place.holding(kinds[0])
        return task_of(Raw(keys, table.place.origin), options, kinds, self.letter, self.asked)


def _input_of(kind: str) -> KindInput:
    """A node is typed as a split is."""
    declared: KindInput = KINDS["split" if kind == "node" else kind].module("layouts").INPUT
    return declared


def _refuse_idle_options(keys: Mapping[str, Raw], options: Mapping[str, Raw], table: TypedTable) -> None:
    names_a_column = "data" in keys or any(column.told for column in table.columns)
    if "target" in options and not names_a_column:
        raise options["target"].error(
            "This option has no use here, where no column has this name. Leave it out."
        )
    for key in keys.keys() & options.keys() - {"confusion", "measure", "data"}:
        raise options[key].error("The problem gives this figure too. Keep one of the two.")


def _refuse_other_command(keys: Mapping[str, Raw], kinds: Sequence[str], table: TypedTable) -> None:
    line = table.place.text() if table.is_typed else "FILE"
    if list(kinds) == ["node"] and "node" not in keys:
        raise table.place.error(f"These numbers are a split, not one node. Use: impcalc split {line}")
    if list(kinds) == ["split"] and "node" in keys:
        advice = f"as in: 80 120 / 20 180. For one node, use: impcalc node {line}"
        raise table.place.error(f"A split needs a / between its children, {advice}")
