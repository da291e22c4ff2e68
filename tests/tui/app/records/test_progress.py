"""Slow work shows how far it has got, and can be called off."""

import shutil
import threading
from contextlib import closing
from pathlib import Path

import pytest

from net.store import records
from net.store.database import Database
from net.store.folders import data_folder
from tests.commands import PATIENCE
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.stories import app_on, reach
from tests.tui.scenes import until
from tui.common.process import background

OLD = Path(__file__).parents[3] / "formats/format-2/home/ocho.db"


@pytest.fixture
def go_on(monkeypatch):
    """A database of release 1.1, whose matches are judged again only once this is set."""
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(OLD, data_folder())
    event, judge = threading.Event(), records._judged_again
    monkeypatch.setattr(background, "_REDRAW", 0)
    monkeypatch.setattr(records, "_judged_again", lambda *it: event.wait(PATIENCE) and judge(*it))
    yield event
    event.set()


def outdated():
    with closing(Database.open()) as db:
        return len(db.rows("SELECT id FROM outdated"))


async def test_the_history_opens_once_old_matches_are_judged(go_on):
    with pseudo_language():
        async with app_on().run_test() as pilot:
            await pilot.press("y")
            await reach(pilot, "Waiting")
            assert (said := pilot.app.screen.line.content).endswith(" 0%") and not unmarked(said)
            go_on.set()
            await reach(pilot, "HistoryScreen")
    assert not outdated()


async def test_it_can_be_cancelled_and_asked_for_again(go_on):
    async with app_on().run_test() as pilot:
        await pilot.press("l")
        await until(pilot, "Verifying... 0%")
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")
        assert outdated()
        go_on.set()
        await pilot.press("l")
        await reach(pilot, "LeaderboardScreen")
