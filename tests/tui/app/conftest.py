import gc

import pytest


@pytest.fixture(autouse=True)
def in_colour(monkeypatch):
    """Snapshots must not depend on the terminal that runs them."""
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def collect_once():
    """An app is a great many objects, and collecting as it runs takes much of a test's time."""
    gc.disable()
    yield
    gc.collect(0)
    gc.enable()


@pytest.fixture
def short_paths(home, monkeypatch):
    """The same home by a relative name, so that no path wraps, wherever the test's folder is."""
    monkeypatch.chdir(home.parent)
    monkeypatch.setenv("OCHO_HOME", home.name)
