"""Under a pseudo-language, no English shows at the table, on its sheet or in its dialogs."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from net.guest.replay import Replay
from net.protocol.messages import Standby
from net.store.database import Database
from net.store.history import recent, record_of
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.board.player import ROOMY, TINY
from tests.tui.app.board.positions import ocho
from tests.tui.app.records.test_records import win_or_lose_against_a_bot
from tests.tui.app.stories import app_on, reach
from tests.tui.moments import MOMENTS, peoples_words
from tests.tui.scenes import identity, text, until
from tui.app.board.screen import TableScreen
from tui.app.start import AtTable, Replaying

KEYS = ("enter", "esc", "space", "tab", "bksp")


def english(app, session):
    return unmarked(text(app), (*KEYS, *peoples_words(session.scene)))


@pytest.mark.parametrize("size", [ROOMY, pytest.param(TINY, marks=pytest.mark.soak)])
async def test_the_table_and_its_sheet(size):
    session = ocho("r1 r2")
    with pseudo_language():
        app = app_on(AtTable(session))
        async with app.run_test(size=size, notifications=True) as pilot:
            for name, moment in MOMENTS.items():
                scene = moment().scene
                session.change(
                    **{field: getattr(scene, field) for field in scene.__struct_fields__}
                )
                await until(
                    pilot,
                    lambda: any(
                        isinstance(each, TableScreen) and each.scene is session.scene
                        for each in app.screen_stack
                    ),
                )
                await pilot.pause()
                assert english(app, session) == [], name


@pytest.mark.parametrize("hosting", [True, False])
async def test_leaving(hosting):
    session = ocho("r1 r2")
    if hosting:
        session.host = SimpleNamespace(invitation="ocho join 127.0.0.1:8808")
        session.change(hosting=True).change_status(standbys=(Standby(identity(1), "127.0.0.1", 9),))
    with pseudo_language():
        app = app_on(AtTable(session))
        async with app.run_test() as pilot:
            await reach(pilot, "TableScreen")
            await pilot.press("q")
            await reach(pilot, "Confirm")
            assert "Šţáý" in text(app)
            assert english(app, session) == []


async def test_a_replay():
    await win_or_lose_against_a_bot()
    with closing(Database.open()) as db:
        record = record_of(db, recent(db)[0].id)
    names = [chair.name for chair in Replay(record).scene(0, 0).chairs]
    with pseudo_language():
        app = app_on(Replaying(Replay(record)))
        async with app.run_test(size=ROOMY) as pilot:
            await reach(pilot, "ReplayScreen")
            for action in ("step(9)", "open_hands", "go(-1)"):
                await app.screen.run_action(action)
                await pilot.pause()
                assert unmarked(text(app), (*KEYS, *names)) == [], action
