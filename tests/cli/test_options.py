"""Options that cannot work are refused, and files are never lost."""

import errno
import io
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import PROCESS, SHIPPED, answers, refusal, run, spawn, write

from impcalc import solve
from impcalc.cli.commands.problem_files import AnyOptions
from impcalc.cli.main import main
from impcalc.kinds import all_keys
from impcalc.read.raw import Origin, Raw


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("prune weakest-link --measure entropy", "--measure"),
        ("prune prune-from-counts --base 2", "--base"),
        ("tree predict-frequency --target nosuch", "--target"),
        ("tree predict-frequency --predictors a,b", "--predictors"),
        ("solve weakest-link --record zz=1", "--record"),
        ("solve fraud-split --record zz=1", "--record"),
        ("boost --shrinkage 0.1 --outputs 1,2 --predictors zz", "--predictors"),
        ("importance bagged-importance --sheet x", "--sheet"),
        ("node 1 9 --measure deviance --base 2", "--base"),
        ("score --tp 1 --fp 2 --fn 3 --tn 4 --classes a,b", "--classes"),
        ("split best-cut --predictors a --predictors b", "--predictors"),
        ("gini 1 3 --digits=2 --digits 3", "--digits"),
    ],
)
def test_an_idle_or_repeated_option_is_refused(command, option):
    assert option in refusal(command)


def test_an_idle_key_gets_a_line_on_standard_error(caplog):
    write("sizes: {1: 100, 2: 60}\nalpha: 5\nsheet: x")
    result = run("solve p.yaml --only best.cost")
    assert (result.status, result.out) == (0, "70\n")
    assert "line 3, key 'sheet'" in result.err
    assert solve("p.yaml")["best.cost"] == 70
    assert "sheet" in caplog.text


def test_no_shipped_problem_has_an_idle_key():
    assert run("check", *SHIPPED).err == ""


def test_every_option_for_a_key_names_one():
    typed = Raw("1", Origin("an option"))
    values = {
        each.name: None if each.annotation == list[Raw] | None else typed for each in AnyOptions.parameters()
    }
    assert {"max_depth", "confusion"} <= AnyOptions(values).as_keys().keys() <= all_keys()


@pytest.mark.parametrize(("option", "name"), [("--plot", "exam.pdf"), ("--out", "exam.txt")])
def test_only_its_own_unedited_work_is_replaced(option, name):
    option = f"{option} {name}"
    write("someone's work", name)
    assert name in refusal(f"curve {option}")
    assert Path(name).read_text() == "someone's work"
    Path(name).unlink()
    run(f"curve {option}")
    first = Path(name).read_bytes()
    assert "nosuch" in refusal(f"curve 1 3 {option} --only nosuch")
    assert Path(name).read_bytes() == first
    assert run(f"curve 1 3 {option}").status == 0
    assert Path(name).read_bytes() != first
    write(Path(name).read_bytes() + b"% my note", name)
    assert name in refusal(f"curve {option}")


def test_no_file_is_written_unless_all_can_be():
    write("mine", "tree.yaml")
    assert "tree.yaml" in refusal("grow grow-two-levels --plot t.png --out t.txt --save tree.yaml")
    assert "same file" in refusal("grow grow-two-levels --out t.txt --save t.txt")
    assert [path.name for path in Path().iterdir()] == ["tree.yaml"]


@pytest.mark.parametrize("form", ["text", "json", "latex"])
def test_out_holds_what_would_be_printed(form):
    assert spawn("gini", "1", "3", "--format", form, "--out", "o", PYTHONIOENCODING="cp1252").returncode == 0
    assert Path("o").read_text(encoding="utf-8") == run("gini 1 3 --format", form).out


def test_wildcards_are_expanded_where_the_shell_does_not():
    for name in ("a.yaml", "b.yaml"):
        write("node: [1, 3]\nexpect: {gini: 0.375}", name)
    assert run("check *.yaml").out.endswith("2 files: 2 passed\n")
    assert run("solve *.yaml --only gini").out == "0.375\n0.375\n"


def test_an_unknown_matplotlib_backend():
    assert spawn("curve", "--plot", "c.png", MPLBACKEND="nosuch").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["gini 1 3", "--help", "schema", "curve --plot c.svg"])
def test_a_full_or_closed_standard_output(command):
    line = f"{' '.join(PROCESS)} {command}"
    full = subprocess.run(f"{line} > /dev/full", shell=True, capture_output=True, text=True)
    assert (full.returncode, full.stderr.count("\n"), "space" in full.stderr) == (2, 1, True)
    assert not Path("c.svg").exists()
    assert subprocess.run(f"{line} >&-", shell=True, capture_output=True).stderr == b""


def test_a_closed_pipe_as_windows_reports_it(monkeypatch, capsys):
    class Closed(io.FileIO):
        def write(self, data):
            if not Path("tried").exists():
                write("", "tried")
                raise OSError(errno.EINVAL, "Invalid argument")
            return len(data)

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Closed("pipe", "w"), write_through=True))
    assert main(["gini", "1", "3", "--mine", "0.9"]) == 1
    assert Path("tried").exists()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("bare", "dashed"),
    [
        ("gini yes=30 no=10 mine=0.3", "gini yes=30 no=10 --mine 0.3"),
        ("boost t.txt λ=0.2 d=1 B=1", "boost t.txt --lambda 0.2 --d 1 --B 1"),
        ("grow t.txt depth=1 rpart x=2", "grow t.txt --depth 1 --like rpart --record x=2"),
        ("grow x=1,2,3,4 y=5,7,16,20 depth=1", "grow x=1,2,3,4 y=5,7,16,20 --depth 1"),
    ],
)
def test_an_option_needs_no_dashes(bare, dashed):
    write(b"x  y\n1  5\n2  7\n3  16\n4  20\n", "t.txt")
    assert answers(bare) == answers(dashed)
    assert run(bare).status == run(dashed).status


def test_a_class_named_like_an_option_writes_no_file():
    assert answers("gini in=30 out=10")["gini"] == 0.375


def test_an_unlisted_option_is_left_out_of_one_command_and_still_works():
    assert "│ --base" in run("entropy --help").out
    assert "│ --base" not in run("grow --help").out
    assert run("grow x=1,2 y=a,b --measure entropy --base 2").status == 0


def test_a_last_option_with_no_value_takes_none_of_the_problem():
    assert "requires an argument" in refusal("rss -2 3 --digits")


@pytest.mark.parametrize("command", ["gini 1 3", "formulas pruning", "worksheet --count 1 --seed 1"])
@pytest.mark.parametrize(
    ("name", "form"), [("r.HTML", "html"), ("r.md", "markdown"), ("r.tex", "latex"), ("r.txt", "text")]
)
def test_out_takes_its_format_from_the_ending(command, name, form):
    assert run(command, "--out", name).status == 0
    assert Path(name).read_text(encoding="utf-8") == run(command, "--format", form).out


def test_a_named_format_wins_over_the_ending():
    run("gini 1 3 --format latex --out r.html")
    run("gini 1 3 --format latex --out r.ltx")
    assert Path("r.html").read_text() == Path("r.ltx").read_text() == run("gini 1 3 --format latex").out


@pytest.mark.parametrize(
    "command",
    [
        "gini 1 3 --out r.docx",
        "gini 1 3 --out r.csv",
        "gini 1 3 --format html --out r.pdf",
        "formulas --out r.png",
        "worksheet --out r.pdf",
        "worksheet --out r.json",
        "examples --out r.xlsx",
        "examples fraud-split --out r.html",
        "schema --out r.md",
        "completion bash --out r.pdf",
    ],
)
def test_an_ending_that_cannot_be_written_is_refused(command):
    assert "End the name in" in refusal(command)
    assert not list(Path().glob("r.*"))
