"""Each screen as it looks. After a change that is meant, run pytest with --snapshot-update."""

import pytest
from textual.widgets import Input

from net.lan.address import Address
from net.protocol.messages import Rank
from tests.tui.app.stories import app_on, lobby, notice, soak, store_past
from tests.tui.scenes import app_at, until
from tui.app.start import Joining


def story(*steps):
    """Each step is some text to wait for, a tuple of keys to press, or a function of the app."""

    async def tell(pilot):
        for step in steps:
            if isinstance(step, str):
                await until(pilot, step)
            elif isinstance(step, tuple):
                await pilot.press(*step)
            else:
                step(pilot.app)
        await pilot.wait_for_scheduled_animations()
        for field in pilot.app.screen.query(Input):
            field.cursor_blink = False
        await pilot.pause()

    return tell


def test_home(snap_compare):
    assert snap_compare(app_on(), run_before=story("q quit"))


def test_home_in_ascii_and_a_light_theme(snap_compare):
    assert snap_compare(app_on(theme="paper", ascii_only=True), run_before=story("q quit"))


def test_host(snap_compare):
    assert snap_compare(app_on(), run_before=story(("h",), "Which game", "change"))


def test_join(snap_compare):
    tables = [notice("mina"), notice("Đorđe", "otava", 6, private=True, under_way=True)]
    steps = "esc back", lambda app: app.screen.show(tables), "under way", "esc back"
    assert snap_compare(app_on(Joining()), run_before=story(*steps))


def test_code_prompt_on_a_phone(snap_compare):
    opening = Joining(Address("127.0.0.1", 1), "111111", problem="That code is wrong.")
    assert snap_compare(app_on(opening), terminal_size=(44, 46), run_before=story("Cancel"))


def test_the_hosts_lobby(snap_compare):
    session = lobby(ranking=(Rank("mina", 7, 9, 1130.0), Rank("ana", 2, 9, 955.0)))
    assert snap_compare(app_at(session.hear("mina", "Ready!")), run_before=story("q leave"))


@pytest.mark.parametrize("size", [(44, 46), soak((96, 18))], ids=["upright", "sideways"])
def test_a_guests_lobby_on_a_phone(snap_compare, size):
    steps = story("q leave", "2 against 2")
    assert snap_compare(app_at(lobby(seat=2)), terminal_size=size, run_before=steps)


def test_table_options(snap_compare):
    steps = story("q leave", ("o",), "Which game", ("tab",), "Number finish", "change")
    assert snap_compare(app_at(lobby()), run_before=steps)


def test_closing_a_table(snap_compare):
    assert snap_compare(app_at(lobby()), run_before=story("q leave", ("q",), "Stay"))


def test_rules(snap_compare):
    assert snap_compare(app_on(), run_before=story(("r",), "Be the first", "other game"))


def test_card_reference(snap_compare):
    steps = story(("r",), "other game", ("right",), "Copies")
    assert snap_compare(app_on(), run_before=steps)


def test_settings(snap_compare, monkeypatch):
    monkeypatch.setattr("tui.app.shell.Shell.settings_file", lambda _: "~/settings.toml")
    assert snap_compare(app_on(), run_before=story(("s",), "Three are dark", "change"))


def test_leaderboard(snap_compare):
    store_past(12)
    assert snap_compare(app_on(), run_before=story(("l",), "Rating", "esc back"))


def test_history(snap_compare):
    store_past(12)
    assert snap_compare(app_on(), run_before=story(("y",), "Won by", "replay"))
