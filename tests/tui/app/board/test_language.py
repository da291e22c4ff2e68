"""Under a pseudo-language, no English shows at the table, on its sheet or in its dialogs."""

from types import SimpleNamespace

import pytest

from net.protocol.messages import Standby
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.board.player import ROOMY, TINY
from tests.tui.app.board.positions import ocho
from tests.tui.app.stories import app_on, reach
from tests.tui.moments import MOMENTS, peoples_words
from tests.tui.scenes import identity, text, until
from tui.app.board.screen import TableScreen
from tui.app.start import AtTable

KEYS = ("enter", "esc", "space", "tab", "bksp")


def english(app, session):
    return unmarked(text(app), (*KEYS, *peoples_words(session.scene), "OCHO"))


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
