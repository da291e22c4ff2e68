"""What every test shares: a scratch home, no multicast, and repeatable property tests."""

import gc
from contextlib import closing

import pytest
from hypothesis import settings

from tests.commands import Processes
from tests.simulation.world import repeatable
from tui.common.text.language import switch_language

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One to spare, since a third of the run is spent waiting for timeouts and for the browser."""
    return (yield) + 1


def pytest_collection_finish():
    gc.freeze()  # The tests and what they import are here to stay, and need never be searched.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep each test, and the processes it starts, off the real folders and the real network."""
    folder = tmp_path / "home"
    monkeypatch.setenv("OCHO_HOME", str(folder))
    monkeypatch.setenv("OCHO_DISCOVERY", "off")
    monkeypatch.setenv("OCHO_BIND", "127.0.0.1")
    return folder


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Whatever the machine's locale, and whatever the last test switched to."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("OCHO_LANGUAGE", raising=False)
    switch_language("en")


@pytest.fixture
def same_deals():
    with repeatable():
        yield


@pytest.fixture
def processes():
    with closing(Processes()) as started:
        yield started
