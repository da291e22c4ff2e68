"""The table on real sessions: two apps over loopback, and the replay of a match."""

import asyncio
from contextlib import closing
from random import Random

from textual import events

from engine.match import Rules
from net.guest.replay import Replay
from net.guest.scene import Scene
from net.hosting import host_table
from net.joining import join_table
from net.protocol.options import TableOptions
from net.store.database import Database
from net.store.history import record_of
from net.store.tables import ListenOptions
from tests.tui.app.board.player import seated
from tests.tui.app.stories import reach
from tests.tui.scenes import text, until
from tui.app.app import OchoApp
from tui.app.records.replay import ReplayScreen
from tui.app.start import Replaying


async def play_by_enter(session, done):
    """Enter plays the card under the cursor, names a colour, or draws: enough for a whole round."""
    async with seated(session) as pilot:
        screen = pilot.app.screen
        async with asyncio.timeout(240):
            while not screen.match.over:
                # Not `pilot.press`, which waits for an idle process, and the other app is busy.
                if screen.match.my_move:
                    pilot.app.post_message(events.Key("enter", None))
                await asyncio.sleep(0.02)
        await until(pilot, "The deal was checked, and it was fair.")
        await done.wait()
        return screen.match


async def test_two_apps_finish_a_round_by_key_presses():
    options = TableOptions(Rules("ocho", {"specials": False}), players=2, pace=0, turn_time=0)
    host = await host_table("ana", options, 0, ListenOptions("127.0.0.1", 0))
    guest = await join_table("bo", host.host.addresses[0], None)
    try:
        done = asyncio.Barrier(2)
        first, second = await asyncio.gather(play_by_enter(host, done), play_by_enter(guest, done))
    finally:
        await guest.leave()
        await host.leave()
    assert (first.seat, second.seat) == (0, 1)
    assert first.scores == second.scores
    assert sorted(first.scores) == [0, 1]


async def record_of_two_rounds():
    options = TableOptions(Rules("ocho", rounds=2), players=3, level="easy", pace=0)
    session = await host_table("ana", options, 2, None)
    answered = None
    async for update in session:
        match = update.match if isinstance(update, Scene) else None
        if match and match.over:
            break
        if match and match.my_move and match.step != answered:
            answered = match.step
            await session.move(match.rules.game.bots["easy"](match.view, Random()), match.step)
    await session.leave()
    with closing(Database.open()) as db:
        return record_of(db, match.id)


async def test_a_replay_steps_jumps_changes_seat_and_closes():
    record = await record_of_two_rounds()
    replay, app = Replay(record), OchoApp(Replaying(Replay(record)), "ana")
    async with app.run_test() as pilot:
        await until(pilot, f"Replay 1 of {len(replay)}, as ana")
        screen = app.screen
        assert isinstance(screen, ReplayScreen)
        await pilot.press("left", "right", "right", "left")
        assert screen.frame == 1
        await pilot.press("down")
        assert screen.frame == replay.round_starts[1]
        await pilot.press("left")
        await until(pilot, "the round: 1 point")
        await pilot.press("end")
        await until(pilot, lambda: screen.match.over and "R2" in text(app))
        await pilot.press("up", "up", "tab", "a")
        await until(pilot, f"Replay 1 of {len(replay)}, as {screen.match.chairs[1].name}")
        assert screen.match.view.seen.keys() == {0, 2}
        assert "▮" not in text(app)
        await pilot.press("v")
        await reach(pilot, "ReviewScreen")
        await pilot.press("q", "q")
        await until(pilot, lambda: screen not in app.screen_stack)
