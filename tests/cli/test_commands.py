"""Help, start-up and completions."""

import shutil
import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest
from helpers import ROOT, run

from impcalc import __version__
from impcalc.cli.commands import COMMANDS

SCRIPTS = {"bash": "impcalc.bash", "zsh": "_impcalc", "fish": "impcalc.fish", "powershell": "impcalc.ps1"}


def test_bare_and_version():
    assert set(COMMANDS) <= set(run("").out.split())
    assert run("--version").out == f"impcalc {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_works(name, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "quit")
    text = run(f"{name} --help").out
    examples = [line.strip() for line in text.splitlines() if line.startswith(f" impcalc {name}")]
    assert examples
    assert "$" not in text
    assert [run(example.removeprefix("impcalc")).status for example in examples] == [0] * len(examples)


def output_and_modules(*arguments):
    code = "import sys; from impcalc.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-X", "utf8", "-c", code, *arguments]
    return subprocess.check_output(command, encoding="utf-8").split()


def test_typed_numbers_load_nothing_heavy():
    loaded = output_and_modules("gini", "100", "300")
    assert "0.375" in loaded
    assert not {"numpy", "yaml", "bs4", "plotext", "sqlite3", "impcalc.read.records"} & set(loaded)


def test_a_file_loads_no_reader_of_lines_or_pastes_and_no_diagnosis(tmp_path):
    table = tmp_path / "rows.csv"
    table.write_text("x,y\n" + "".join(f"{k % 7},{k % 3}\n" for k in range(300)))
    unused = ("read.typed.line", "read.typed.pasted", "report.diagnosis", "kinds.split.layouts")
    for arguments in (["split", "fraud-split"], ["grow", table, "--target", "y"]):
        loaded = output_and_modules(*arguments)
        assert "Answer" in loaded
        assert not {f"impcalc.{module}" for module in unused} & set(loaded)


@pytest.mark.parametrize(
    "arguments",
    [
        ["tree", "if age < 25 then 9.2 else 4.1", "age=30"],
        ["prune", "leaves=1,2,4", "rss=900,600,450", "alpha=100"],
        ["bag", "410", "380", "455"],
        ["boost", "5", "3", "-2", "lambda=0.1"],
        ["importance", "age=120,80,40", "region=60,90,0"],
    ],
)
def test_other_typed_problems_do_not_load_numpy(arguments):
    loaded = output_and_modules(*arguments)
    assert "Answer" in loaded
    assert "numpy" not in loaded


@pytest.mark.parametrize("shell", SCRIPTS)
def test_completions_are_current(shell):
    stored = (ROOT / "completions" / SCRIPTS[shell]).read_text(encoding="utf-8")
    assert stored == run("completion", shell).out, (
        f"run: impcalc completion {shell} > completions/{SCRIPTS[shell]}"
    )


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("impcalc impo", "importance"),
        ("impcalc grow --max-d", "--max-depth"),
        ("impcalc grow --like skl", "sklearn"),
        ("impcalc examples fraud-sp", "fraud-split"),
        ("impcalc tree my-", "my-file.yaml"),
    ],
)
@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_tab_in_a_real_shell(shell, typed, completed, tmp_path):
    program, script = (
        shutil.which("pwsh" if shell == "powershell" else shell),
        ROOT / "completions" / SCRIPTS[shell],
    )
    if not program or (sys.platform == "win32" and shell != "powershell"):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "my-file.yaml").touch()
    asked = {
        "fish": ["-c", f"source '{script}'; complete -C '{typed}'"],
        "powershell": [
            "-NoProfile",
            "-c",
            f". '{script}'; (TabExpansion2 '{typed}' {len(typed)}).CompletionMatches.CompletionText",
        ],
    }
    if shell in asked:
        assert completed in subprocess.check_output([program, *asked[shell]], text=True)
        return
    import pexpect

    child = pexpect.spawn(
        program, ["--norc"] if shell == "bash" else ["-f"], encoding="utf-8", timeout=30, dimensions=(24, 400)
    )
    child.sendline(
        ("autoload -U compinit; compinit -u -D; " if shell == "zsh" else "") + f"source '{script}'"
    )
    child.sendline('impcalc() { echo "<$*>"; }')
    child.sendline(f"{typed}\t")
    child.expect(r"<([\w .-]+)>")
    child.close()
    assert child.match[1].split()[-1] == completed


@pytest.mark.parametrize(
    ("typed", "offers_examples"),
    [("impcalc solve ", True), ("impcalc solve fra", True), ("impcalc solve a.yaml --plot ", False)],
)
def test_powershell_offers_the_users_own_files_first(typed, offers_examples, tmp_path):
    if not shutil.which("pwsh"):
        pytest.skip("powershell is not installed")
    (tmp_path / "fraud.yaml").touch()
    script = ROOT / "completions" / "impcalc.ps1"
    tab = f". '{script}'; (TabExpansion2 '{typed}' {len(typed)}).CompletionMatches.ListItemText"
    found = subprocess.check_output(["pwsh", "-NoProfile", "-c", tab], text=True).split()
    assert (found[0], "fraud-split" in found) == ("fraud.yaml", offers_examples)


def test_no_circle_of_imports():
    graph = grimp.build_graph("impcalc", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()  # which raises CycleError, and names the circle
    assert "impcalc.report.report" in imports["impcalc.report.page"]
