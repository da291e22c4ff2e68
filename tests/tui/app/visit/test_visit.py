"""The app at a table: what it tells the player, and how the stay ends."""

import pytest
from msgspec.structs import replace
from textual import events

from engine.match import Rules
from net.errors import Code, Ended, Refused
from net.protocol import messages as m
from tests.tui.app.board.positions import ocho
from tests.tui.app.stories import lobby, reach, tap
from tests.tui.evenings import after_match
from tests.tui.scenes import FakeSession, app_at, text, until


@pytest.fixture(autouse=True)
def sessions_can_end(monkeypatch):
    updates = FakeSession.__aiter__

    async def raising(session):
        async for update in updates(session):
            if isinstance(update, Ended):
                raise update
            yield update

    monkeypatch.setattr(FakeSession, "__aiter__", raising)


def tell(session, update):
    session._updates.put_nowait(update)


async def test_the_bell_rings_once_a_turn_and_the_title_says_whose_it_is(monkeypatch):
    session, rings = ocho("r5 r7 g1"), []
    app = app_at(session, bell=True)
    monkeypatch.setattr(app, "bell", lambda: rings.append(session.scene.match.step))
    async with app.run_test() as pilot:
        await until(pilot, lambda: app.title == "Your turn! Ocho at ana's table")
        session.hear("fox", "hurry")
        await pilot.pause()
        session.play("play r5")
        await until(pilot, lambda: app.title == "Ocho at ana's table")
        session.play("play b5", "play b1")
        await until(pilot, lambda: app.title.startswith("Your turn"))
    assert rings == [0, 3]


async def test_the_bell_does_not_ring_again_when_a_drawn_card_arrives(monkeypatch):
    session, rings = (
        FakeSession({"game": "ocho", "hands": ["g1", "g2"], "pile": "r3", "stock": "r4"}),
        [],
    )
    app = app_at(session, bell=True)
    monkeypatch.setattr(app, "bell", lambda: rings.append(session.scene.match.step))
    async with app.run_test() as pilot:
        await until(pilot, lambda: app.title.startswith("Your turn"))
        session.change_match(my_move=False)
        await until(pilot, lambda: not app.title.startswith("Your turn"))
        session.play("draw")
        await until(pilot, lambda: app.title.startswith("Your turn"))
    assert rings == [0]


async def test_a_live_match_asks_before_quitting():
    session = ocho("r5 g1")
    async with app_at(session).run_test(size=(44, 46)) as pilot:
        await reach(pilot, "TableScreen")
        await pilot.press("ctrl+q", "ctrl+q")
        await tap(pilot, "Stay")
        await reach(pilot, "TableScreen")
        assert session.requests == []
        await pilot.press("ctrl+c")
        await tap(pilot, " Leave  ")
        await until(pilot, lambda: session.requests)
    assert session.requests == [m.Leaving()]


async def test_scenes_reach_the_screen_under_a_dialog_and_a_new_match_closes_it():
    session = lobby()
    async with app_at(session).run_test(notifications=True) as pilot:
        await until(pilot, "q leave")
        await pilot.press("q")
        await reach(pilot, "Confirm")
        session.hear("mina", "Do not go")
        tell(session, Refused(Code.SLOW, "Slow down"))
        await until(pilot, "Slow down")
        await pilot.press("escape")
        await until(pilot, "Do not go")
        await pilot.press("q")
        await reach(pilot, "Confirm")
        session.change(match=ocho("r5").scene.match)
        await reach(pilot, "TableScreen")


async def test_the_scores_stay_when_the_table_ends_under_them():
    session = ocho("r5", "play r5")
    app = app_at(session)
    async with app.run_test(notifications=True) as pilot:
        await until(pilot, "play again")
        tell(session, Ended(Code.CLOSED, "The host has left."))
        await until(pilot, "The host has left.")
        assert app.failure is None
        session.change(match=None)  # As it does on "play again".
        await until(pilot, lambda: app.failure)
    assert app.failure.code == Code.CLOSED


async def test_a_guest_is_told_how_to_come_back_to_an_evening_that_is_kept():
    app = app_at(session := after_match(1))
    async with app.run_test(notifications=True) as pilot:
        await until(pilot, "next match")
        tell(session, Ended(Code.KEPT, "The host has left."))
        await until(pilot, "The host has left.")
        await pilot.press("q")
        await until(pilot, lambda: app.failure)
    assert "ocho join 192.168.1.5" in str(app.failure)


async def test_a_small_terminal_is_told_what_size_is_needed_and_loses_nothing():
    async with app_at(lobby()).run_test() as pilot:
        await until(pilot, "q leave")
        await pilot.press("t", *"hel")
        await pilot.resize_terminal(39, 20)
        await until(pilot, "Ocho needs 40x16")
        assert "Seats" not in text(pilot.app)
        await pilot.resize_terminal(80, 24)
        await until(pilot, "Seats")
        await pilot.press(*"lo")
        await until(pilot, "hello")


async def test_someone_who_is_typing_when_the_match_starts_carries_on_typing(monkeypatch):
    session, match = lobby(), ocho("r1 r2").scene.match
    app = app_at(session)
    clear_screens = app.clear_screens

    async def with_a_key_between_the_screens():
        await clear_screens()
        await app.on_event(events.Key("q", "q"))

    async with app.run_test() as pilot:
        await reach(pilot, "LobbyScreen")
        await pilot.press("t", *"hi ")
        monkeypatch.setattr(app, "clear_screens", with_a_key_between_the_screens)
        session.change(match=match)
        await until(pilot, "Your turn")
        await pilot.press("space", "1", "enter")
        await until(pilot, lambda: session.requests or session.moves)
        assert (session.requests, session.moves) == ([m.Say("hi q 1")], [])


async def test_the_last_player_is_told_that_leaving_gives_the_match_up():
    session = ocho("r1 r2")
    ana, *others = session.scene.status.seats
    session.change_status(seats=(ana, *(replace(chair, state="left") for chair in others)))
    async with app_at(session).run_test() as pilot:
        await reach(pilot, "TableScreen")
        await pilot.press("q")
        await until(pilot, "Nobody else is playing")


async def test_a_window_that_is_not_in_front_is_told_of_its_turn(monkeypatch):
    session, written = ocho("r5 r7 g1"), []
    app = app_at(session)
    monkeypatch.setattr(app, "write_to_terminal", written.append)
    async with app.run_test() as pilot:
        await until(pilot, "Your turn")
        session.play("play r5")
        await until(pilot, "Waiting for fox")
        app.post_message(events.AppBlur())
        await until(pilot, lambda: not app.app_focus)
        session.play("play b5", "play b1")
        await until(pilot, "Your turn")
    assert [each for each in written if "]9;" in each] == [
        "\x1b]9;Your turn! Ocho at ana's table\a"
    ]


async def test_rules_that_changed_under_the_scores_are_shown_at_the_deal():
    session = ocho("r5", "play r5", seat=1)
    match = replace(ocho("r5", seat=1).scene.match, id="next", rules=Rules(rounds=7))
    async with app_at(session).run_test(notifications=True) as pilot:
        await until(pilot, "play again")
        session.change(match=match)
        await until(pilot, "This match: Ocho, 7")
