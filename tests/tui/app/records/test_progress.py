"""Slow work shows how far it has got, and can be called off."""

import asyncio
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
from tui.app.widgets.dialogs import Confirm, Waiting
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


async def test_work_that_ends_under_another_dialog_keeps_its_outcome():
    work, outcomes = asyncio.Future(), []
    async with app_on().run_test() as pilot:
        pilot.app.push_screen(waiting := Waiting("", lambda: work), outcomes.append)
        await reach(pilot, "Waiting")
        pilot.app.push_screen(Confirm("A question", ""))
        await reach(pilot, "Confirm")
        work.set_result("done")
        await pilot.pause()
        assert not outcomes and waiting in pilot.app.screen_stack
        await pilot.press("escape")
        await until(pilot, lambda: outcomes == ["done"])
