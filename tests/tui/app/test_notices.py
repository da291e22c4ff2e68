from tests.tui.app.board.positions import ocho
from tests.tui.scenes import app_at, text, until


async def test_a_notice_shows_once_while_a_dialog_is_open_and_stays_when_it_closes():
    """The table shows its notices in another corner than a dialog does."""
    app = app_at(ocho("y1"))
    async with app.run_test(size=(140, 40), notifications=True) as pilot:
        await until(pilot, "q leave")
        app.notify("First notice", timeout=600)
        await until(pilot, "First notice")
        await pilot.press("q")
        await until(pilot, "Stay")
        app.notify("Second notice", timeout=600)
        await until(pilot, "Second notice")
        assert text(app).count("First notice") == text(app).count("Second notice") == 1
        await pilot.press("escape")
        await until(pilot, lambda: "Stay" not in text(app) and text(app).count(" notice") == 2)
