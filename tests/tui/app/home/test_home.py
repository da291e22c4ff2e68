"""Each path from the home screen, on real tables over loopback."""

import subprocess
import sys

import pytest

from engine.match import Rules
from net.hosting import host_table, kept_tables
from net.joining import join_table
from net.lan import discovery
from net.protocol.messages import Begin
from net.protocol.options import TableOptions
from tests.tui.app.stories import LOOPBACK, app_on, notice, reach, running, soak, tap
from tests.tui.scenes import text, until
from tui.common.config.presets import note_rules
from tui.common.config.settings import load_settings


async def test_two_keys_start_a_match_against_bots_which_can_be_kept_and_resumed():
    async with running(app_on()) as pilot:
        await pilot.press("right", "b")
        await reach(pilot, "LobbyScreen")
        await pilot.press("enter")
        await reach(pilot, "TableScreen")
        match = pilot.app.session.scene.match
        assert (match.rules.name, len(match.chairs)) == ("otava", 4)
        assert pilot.app.session.host.listening is None

        await pilot.press("q")
        await tap(pilot, "Keep for later")
        await tap(pilot, "Resume your match")
        await reach(pilot, "TableScreen")
        assert pilot.app.session.scene.match.id == match.id


async def test_a_kept_match_can_be_forgotten():
    session = await host_table("ana", TableOptions(players=2, pace=60), 1, None)
    await session.leave(keep=True)
    async with app_on().run_test() as pilot:
        await until(pilot, "Ocho with owl")
        await pilot.press("end", "x")
        await tap(pilot, " Forget ")
        await until(pilot, lambda: "Resume" not in text(pilot.app))
    assert kept_tables() == []


async def test_quick_play_hosts_when_no_table_is_open_and_one_click_brings_bots():
    async with running(app_on()) as pilot:
        await tap(pilot, "Otava")
        await tap(pilot, "Quick play")
        await until(pilot, "ocho join 127.0.0.1:")
        await tap(pilot, "Start with bots")
        await reach(pilot, "TableScreen")
        match = pilot.app.session.scene.match
        assert match.rules.name == "otava"
        assert [chair.level for chair in match.chairs] == [None, "normal", "normal", "normal"]


async def test_quick_play_sits_at_the_open_public_table_of_its_game(monkeypatch):
    async with running(app_on()) as pilot:
        wanted = await host_table("mina", TableOptions(), 0, LOOPBACK)
        other = await host_table("zed", TableOptions(), 0, LOOPBACK)
        elsewhere = other.host.addresses[0]
        heard = [
            notice("zed", private=True, at=elsewhere),
            notice("zed", under_way=True, at=elsewhere),
            notice("zed", seated=6, at=elsewhere),
            notice("zed", "otava", at=elsewhere),
            notice("mina", at=wanted.host.addresses[0]),
        ]

        async def hear(browser):
            browser._show(heard)

        monkeypatch.setattr(discovery, "enabled", lambda: True)
        monkeypatch.setattr(discovery.TableBrowser, "start", hear)
        await pilot.press("enter")
        await until(pilot, "mina's table")

        await wanted.leave()
        await until(pilot, "The host has left")
        await pilot.press("enter")
        await reach(pilot, "HomeScreen")
        await other.leave()


async def test_back_to_your_table():
    host = await host_table("mina", TableOptions(), 0, LOOPBACK)
    guest = await join_table("ana", host.host.addresses[0])
    host.request(Begin())
    async for scene in guest:
        if scene.match and scene.match.view:
            break
    await guest.leave()

    app = app_on()
    async with running(app) as pilot:
        await tap(pilot, "Back to your table")
        await reach(pilot, "TableScreen")
        assert app.session.scene.match.seat == 1
    await host.leave()


async def test_lessons_are_offered_once_before_a_first_match():
    async with running(app_on(newcomer=True)) as pilot:
        await pilot.press("right", "b")
        await until(pilot, "New to Otava?")
        await tap(pilot, "Learn first")
        await reach(pilot, "LearnScreen")
        await pilot.press("escape")
        await reach(pilot, "LobbyScreen")
        await pilot.press("q")
        await reach(pilot, "HomeScreen")
        await pilot.press("b")
        await reach(pilot, "LobbyScreen")


async def test_a_match_against_bots_is_offered_with_the_last_rules():
    note_rules(rules := Rules("ocho", {"teams": True}, rounds=2))
    async with running(app_on()) as pilot:
        await pilot.press("b")
        await reach(pilot, "LobbyScreen")
        assert pilot.app.session.scene.status.options.rules == rules


@pytest.mark.soak
async def test_many_kept_matches_do_not_push_quick_play_out_of_sight():
    for name in ("ana", "ana", "ana", "ben"):
        session = await host_table(name, TableOptions(players=2), 1, None)
        async for scene in session:
            if scene.match:
                break
        await session.leave(keep=True)
    async with running(app_on()) as pilot:
        await until(pilot, "As ben. Ocho with owl")
        await until(pilot, "Quick play")


async def test_a_new_name_is_checked_saved_and_played_under():
    async with running(app_on()) as pilot:
        await tap(pilot, "Playing as ana")
        await reach(pilot, "Prompt")
        field = pilot.app.screen.query_one("Input")
        field.value = "x" * 21
        await pilot.press("enter")
        await until(pilot, "too long")
        field.value = "Đorđe"
        await tap(pilot, "OK")
        await until(pilot, "Playing as Đorđe")
        assert load_settings().name == "Đorđe"
        await tap(pilot, "Play against bots")
        await until(pilot, "1 Đorđe")


@pytest.mark.parametrize(
    ("button", "shown", "back"),
    [
        ("Profiles", "No profile yet", "back"),
        soak("Leaderboard", "No finished matches of this kind", "back"),
        soak("History", "No finished matches yet", "back"),
        soak("Learn to play", "begin", "back"),
        soak("Settings", "Preview", "back"),
        soak("Join a table", "An address always works", "back"),
        soak("Rules", "Be the first", "close"),
    ],
)
async def test_the_other_places_open_on_a_click_and_close_again(button, shown, back):
    async with running(app_on()) as pilot:
        await tap(pilot, button)
        await until(pilot, shown)
        await tap(pilot, f"esc {back}")
        await reach(pilot, "HomeScreen")


def test_the_home_screen_is_up_before_the_network_is_loaded():
    heavy = "cryptography", "sqlite3", "net.session", "tui.app.board.screen", "tomlkit"
    program = (
        f"import sys, tui.app.app, tui.app.home.screen; print(*(set({heavy}) & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
