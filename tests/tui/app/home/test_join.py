import pytest
from msgspec.structs import replace
from textual import events

from net.errors import Ended
from net.hosting import host_table
from net.protocol.options import TableOptions
from tests.commands import free_port
from tests.tui.app.stories import PRIVATE, app_on, notice, reach, running, tap
from tests.tui.scenes import text, until
from tui.app.start import Joining


@pytest.fixture
async def table():
    session = await host_table("mina", TableOptions(), 0, replace(PRIVATE, port=free_port()))
    yield session
    await session.leave()


async def test_a_listed_private_table_asks_for_its_code_until_it_is_right(table):
    app = app_on(Joining())
    async with running(app) as pilot:
        await reach(pilot, "JoinScreen")
        app.screen.show([notice("mina", at=table.host.addresses[0])])
        await tap(pilot, "mina")
        await reach(pilot, "Prompt")
        await pilot.press("1", "enter")
        await until(pilot, "code is six digits")
        await pilot.press(*"11111", "enter")
        await until(pilot, "That code is wrong")
        await pilot.press(*"۳۱۴-۱۵۹", "enter")
        await until(pilot, "Waiting for mina to start")

        await table.leave()
        await until(pilot, lambda: app.failure)
    assert isinstance(app.failure, Ended)


async def test_a_pasted_invitation_brings_its_code_and_a_watcher_can_take_a_seat(table):
    app = app_on(Joining())
    async with running(app) as pilot:
        await reach(pilot, "JoinScreen")
        await pilot.press("?", "enter")
        await until(pilot, "is not an address")
        await pilot.click("#watch .on")
        app.post_message(events.Paste(f"come and play:\r\n{table.host.invitation}\r\nat 19:30"))
        await until(pilot, "--code 314159")
        await tap(pilot, "enter Join")
        await until(pilot, "Watching: ana")
        await tap(pilot, "Take a seat")
        await until(pilot, "2 ana")
        await tap(pilot, "q leave")
        await until(pilot, lambda: len(table.scene.status.seats) == 1)
    assert app.failure is None


async def test_the_cursor_stays_on_its_table_as_the_list_changes():
    app = app_on(Joining())
    async with running(app) as pilot:
        await reach(pilot, "JoinScreen")
        app.screen.show([notice("abe"), notice("mina")])
        await pilot.pause()
        await pilot.press("down")
        app.screen.show([notice("abe"), notice("bo"), notice("mina")])
        assert app.screen.query_one("DataGrid").cursor_row == 2


async def test_a_code_prompt_from_the_command_line_leads_to_that_table_alone(table):
    app = app_on(Joining(table.host.addresses[0], problem="No code was given."))
    async with app.run_test(size=(96, 18)) as pilot:
        await reach(pilot, "Prompt")
        await table.leave()
        await pilot.press(*"314159")
        await tap(pilot, "OK")
        await until(pilot, "No answer")
        assert str(table.host.addresses[0]) in text(app)
        await tap(pilot, "Back")
        await until(pilot, lambda: app.return_code == 0)


async def test_a_table_that_is_not_up_yet_can_be_waited_for(table):
    address = table.host.addresses[0]
    await table.leave()
    async with running(app_on(Joining())) as pilot:
        await reach(pilot, "JoinScreen")
        pilot.app.post_message(events.Paste(f"Join me at\n{address}\ncode: 314 159\n"))
        await pilot.press("enter")
        await tap(pilot, "Wait for it")
        await until(pilot, "as soon as it answers")
        later = await host_table("mina", TableOptions(), 0, replace(PRIVATE, port=address.port))
        await until(pilot, "Waiting for mina to start")
    await later.leave()
