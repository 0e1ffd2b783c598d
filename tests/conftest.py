import pytest
from helpers import SHARED


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Each test runs in its own folder, with its own progress, at 80 columns."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IMPCALC_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("../shared, with the reference cases and data sets, is absent")
    return SHARED
