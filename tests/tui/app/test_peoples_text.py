"""Names and chat stay text, and keep the layout, on every screen but the card table."""

import pytest
from rich.cells import cell_len

from net.errors import Refused
from net.lan.notice import read_notice, write_notice
from net.protocol import messages as m
from net.store.bookmarks import Bookmark
from net.text import fit_name
from tests.tui.app.stories import app_on, lobby, notice, reach, store_past
from tests.tui.scenes import app_at, identity, lines, text, until
from tui.app.widgets.dialogs import Confirm
from tui.common.opening import resumable

MARKUP = "[/][b]$x[@click=a]"
CONTROL = "\x1b[2J\x9b\u202e\x07"


def check_screen(app):
    assert not any(code in text(app) for code in "\x1b\x9b\u202e\x07")
    assert {cell_len(line) for line in lines(app)} == {app.size.width}


async def test_in_the_lobby_its_toasts_and_the_terminals_title(monkeypatch):
    session = lobby(
        seat=1,
        names=(MARKUP, "漢字 پارسا", CONTROL),
        watchers=(m.Chair(MARKUP, identity(9), None),),
        ranking=(m.Rank(MARKUP, 1, 1, 1000.0),),
    ).hear(MARKUP, f"{CONTROL} [red]hi[/red]")
    app, written = app_at(session), []
    monkeypatch.setattr(app, "write_to_terminal", written.append)
    async with app.run_test(size=(100, 30), notifications=True) as pilot:
        await until(pilot, "[red]hi[/red]")
        # The heading, a seat, a watcher, the leaderboard, the chat, and who is waited for.
        assert text(app).count(MARKUP) == 6
        app.notify(str(Refused("seat", f"{MARKUP} is not a bot.")), markup=True)
        await until(pilot, f"{MARKUP} is not a bot.")
        check_screen(app)
        app.title = f"{CONTROL}end"
        await until(pilot, lambda: "end" in written[-1])
    assert f"\x1b]2;Ocho at {MARKUP}'s table\a" in written
    assert "\x1b]2;[2Jend\a" in written


@pytest.mark.parametrize("name", [MARKUP, fit_name(f"{CONTROL}漢字")], ids=["markup", "control"])
async def test_at_home_and_in_its_lists_and_dialogs(name, monkeypatch):
    store_past(1, names=(name, "mina"))
    bookmark = Bookmark(identity(0), "ana", bytes(16), bytes(32), "127.0.0.1:1", name)
    monkeypatch.setattr(resumable, "tables_to_return_to", lambda: [bookmark])
    heard = read_notice(write_notice(notice("x")) | {"host": name}, 8808, ("192.168.1.5",))
    app = app_on(name=name)
    async with app.run_test() as pilot:
        await until(pilot, f"Playing as {name}")
        await until(pilot, f"Hosted by {name}")
        check_screen(app)
        for key, screen in [("l", "Leaderboard"), ("y", "History"), ("j", "Join")]:
            await pilot.press(key)
            await reach(pilot, f"{screen}Screen")
            if key == "j":
                app.screen.show([heard])
            await until(pilot, name)
            check_screen(app)
            await pilot.press("escape")
            await reach(pilot, "HomeScreen")
        app.push_screen(Confirm(f"<{name}>", f"({name})"))
        await until(pilot, f"<{name}>")
        assert f"({name})" in text(app)


async def test_ascii_drawing_leaves_what_people_wrote_alone():
    said = "Đorđe → 5♠ … ─ ok"
    async with app_at(lobby().hear("mina", said), ascii_only=True).run_test() as pilot:
        await until(pilot, "q leave")
        assert said in text(pilot.app)
        assert text(pilot.app).replace(said, "").replace("Đorđe", "").isascii()
