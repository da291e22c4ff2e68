from tests.tui.app.stories import app_on, reach
from tests.tui.scenes import text, until


async def test_a_notice_shows_once_while_a_dialog_is_open_and_stays_when_it_closes():
    app = app_on()
    async with app.run_test(notifications=True) as pilot:
        app.notify("First notice", timeout=600)
        await until(pilot, "First notice")
        await pilot.press("n")
        await reach(pilot, "Prompt")
        app.notify("Second notice", timeout=600)
        await until(pilot, "Second notice")
        assert text(app).count("First notice") == text(app).count("Second notice") == 1
        assert not app.screen_stack[0].query("Toast")
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")
        await until(pilot, lambda: text(app).count(" notice") == 2)
