"""Every screen, for every game in the catalog and for one that no widget has heard of."""

import re
from pathlib import Path

import pytest

import tui
from engine.catalog import GAMES
from net.joining import join_table
from tests.engine.tiny import TINY
from tests.tui.app.games.tiny import TINY_UI
from tests.tui.app.stories import app_on, fill, reach, running
from tests.tui.scenes import soak, text, until
from tui.common.games.catalog import GAME_UIS


@pytest.fixture(autouse=True)
def third_game(monkeypatch):
    monkeypatch.setitem(GAMES, TINY.name, TINY)
    monkeypatch.setitem(GAME_UIS, TINY.name, TINY_UI)


async def choose(pilot, name):
    await until(pilot, str(GAMES[name].title))
    await pilot.press(*["right"] * list(GAMES).index(name))


async def look_in(pilot, key, screen, shown):
    beneath = type(pilot.app.screen).__name__
    await pilot.press(key)
    await reach(pilot, screen)
    await until(pilot, shown)
    await pilot.press("escape")
    await reach(pilot, beneath)


@pytest.mark.parametrize("name", [TINY.name, *map(soak, GAMES)])
async def test_every_screen_opens(name):
    title, guide = str(GAMES[name].title), GAME_UIS[name].guide
    async with running(app_on(), size=(120, 36)) as pilot:
        await choose(pilot, name)
        await pilot.press("r")
        await until(pilot, f"How to play {title}")
        await pilot.press("right")
        await until(pilot, str(guide.reference[0].title))
        await pilot.press("escape")
        await look_in(pilot, "l", "LeaderboardScreen", title)
        await look_in(pilot, "h", "HostScreen", title)
        await look_in(pilot, "s", "SettingsScreen", "Preview")
        await pilot.press("b")
        await until(pilot, str(guide.primer)[:12])
        await look_in(pilot, "o", "OptionsScreen", title)
        await pilot.press("enter")
        await reach(pilot, "TableScreen")
        await until(pilot, lambda: pilot.app.screen.hand.cards)
        await look_in(pilot, "question_mark", "HelpScreen", f"How to play {title}")
        await pilot.press("s")
        await until(pilot, "in hand")


async def test_a_third_game_is_played_over_a_table_and_replayed():
    app = app_on()
    async with running(app) as pilot:
        await choose(pilot, TINY.name)
        await pilot.press("h")
        await reach(pilot, "HostScreen")
        await fill(pilot, port="0")
        await pilot.press("enter")
        await reach(pilot, "LobbyScreen")
        guest = await join_table("bo", app.session.host.addresses[0], None)
        try:
            await until(pilot, "2 of 4")
            await pilot.press("enter")
            await reach(pilot, "TableScreen")
            while not (match := app.screen.match).over:
                if match.my_move:
                    await pilot.press("enter")
                elif (theirs := guest.scene.match) and theirs.my_move and not theirs.pending:
                    await guest.move(theirs.view.legal()[0], theirs.step)
                await pilot.pause(0.01)
            await until(pilot, "The deal was checked, and it was fair.")
            await look_in(pilot, "v", "ReviewScreen", "close")
        finally:
            await guest.leave()
        await app.session.leave()
        await reach(pilot, "HomeScreen")
        await pilot.press("y")
        await until(pilot, "Won by")
        assert "Tiny" in text(app)
        await pilot.press("enter")
        await until(pilot, "Replay 1 of")


def test_no_front_end_names_a_game():
    root = Path(tui.__file__).parent
    names = "|".join(name for name in GAMES if name != TINY.name)
    named = re.compile(rf"""["']({names})["']|(engine|games)\.({names})\b""")
    naming = {
        source.relative_to(root).as_posix()
        for folder in ("app", "web/screens", "common/controllers", "common/games")
        for source in (root / folder).rglob("*.py")
        if named.search(source.read_text(encoding="utf-8"))
    }
    assert naming == {f"common/games/{name}.py" for name in ("catalog", *names.split("|"))}


async def test_a_game_with_no_faces_of_its_own_is_played_with_plain_ones(monkeypatch):
    monkeypatch.delitem(GAME_UIS, TINY.name)
    async with running(app_on(), size=(120, 36)) as pilot:
        await choose(pilot, TINY.name)
        await pilot.press("r")
        await reach(pilot, "HelpScreen")
        await pilot.press("right")
        await until(pilot, lambda: pilot.app.screen.query("#reference"))
        await pilot.press("escape", "b")
        await reach(pilot, "LobbyScreen")
        await pilot.press("enter")
        await reach(pilot, "TableScreen")
        await until(pilot, lambda: pilot.app.screen.hand.cards)
