"""The app in the languages that it can show: the switch, and that every screen fits 80×24."""

from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from net import Membership, Replay
from net.club.scene import ClubScene
from net.protocol.messages import Rank
from tests.tui.app.board.positions import ocho, ocho_teams, otava_won
from tests.tui.app.fit import misfits
from tests.tui.app.stories import app_on, lobby, reach, running, soak, store_past
from tests.tui.cli.test_club import be_member
from tests.tui.evenings import after_match
from tests.tui.moments import MOMENTS, PEOPLES_WORDS
from tests.tui.scenes import app_at, text, until
from tui.app.board.screen import TableScreen
from tui.app.language import ENGLISH_INSTEAD
from tui.app.start import Replaying
from tui.app.widgets.chrome import Line
from tui.common.config.settings import load_settings
from tui.common.text.language import switch_language

NOT_TRANSLATED = (*PEOPLES_WORDS, "esc", "tab", "enter", "ctrl", "space", "home", "set", "Thursday")
PAGES = ["tab"] * 4
RECORD = Path(__file__).parents[2] / "formats/format-1/records/specials"


def in_a_club():
    be_member(1)
    return app_on()


def asked(**question):
    session = lobby(1, club="Thursday").change(**question)
    session.answer_offer = AsyncMock()
    return app_at(session)


TOURS = {
    "home": (
        lambda: app_on(newcomer=True),
        "HomeScreen",
        ["right", "n Prompt", "escape b Confirm", "escape s SettingsScreen", *["down"] * 9],
    ),
    "records": (
        app_on,
        "HomeScreen",
        ["l LeaderboardScreen", "escape y HistoryScreen", "escape o ProfilesScreen", "i Prompt"],
    ),
    "help": (app_on, "HomeScreen", ["r HelpScreen", *["right"] * 4, "g", *["right"] * 3]),
    "hosting": (
        app_on,
        "HomeScreen",
        ["j JoinScreen", "escape h HostScreen", *PAGES, "escape right h HostScreen", *PAGES],
    ),
    "lessons": (lambda: app_on(newcomer=True), "HomeScreen", ["e LearnScreen", "enter", "h"]),
    "lobby": (
        lambda: app_at(lobby(web_url="http://10.0.0.5:8809/", ranking=(Rank("mina", 7, 9, 1e3),))),
        "LobbyScreen",
        ["down", "o OptionsScreen", *PAGES, "escape q Confirm"],
    ),
    "a guest's lobby": (
        lambda: app_at(lobby(seat=2, host_dealt=None)),
        "LobbyScreen",
        ["r Roster"],
    ),
    "club": (
        in_a_club,
        "HomeScreen",
        ["l LeaderboardScreen", "enter PlayerScreen", "escape escape c ClubsScreen", "x Confirm"],
    ),
    "an invitation": (
        lambda: asked(club=ClubScene("Thursday", Membership.INVITED)),
        "Confirm",
        [],
    ),
    "an heir": (lambda: asked(offered=True), "Confirm", []),
    "replay": (
        lambda: app_on(Replaying(Replay(RECORD.read_bytes()))),
        "ReplayScreen",
        ["right right right a", "end", "v ReviewScreen Reviewed", "right", "enter RetryScreen"],
    ),
    "table": (
        lambda: app_at(ocho_teams()),
        "TableScreen",
        ["end enter", "escape s", "escape m", "q Confirm"],
    ),
    "scores": (lambda: app_at(otava_won()), "TableScreen", []),
    "evening": (lambda: app_at(after_match(3)), "TableScreen", ["enter"]),
}
QUICK = ("home", "lobby", "table")
CASES = [
    (tag, name) if tag == "sr" and name in QUICK else soak(tag, name)
    for tag in ("sr", "sr-Latn")
    for name in TOURS
]


@pytest.mark.parametrize(("tag", "name"), CASES)
async def test_a_screen_fits(tag, name, short_paths):
    """A step is the keys to press, and then the screen that they open, if they open one."""
    make_app, first, steps = TOURS[name]
    switch_language(tag)
    store_past(2)
    found = set()
    async with running(make_app()) as pilot:
        for step in (first, *steps):
            for word in step.split():
                if word == "Reviewed":
                    await until(pilot, lambda: pilot.app.screen._state.findings)
                else:
                    await (reach(pilot, word) if word[0].isupper() else pilot.press(word))
            await pilot.pause()
            found.update(misfits(pilot.app, NOT_TRANSLATED))
    assert found == set()


@pytest.mark.parametrize("tag", ["sr", soak("sr-Latn")])
async def test_every_moment_of_a_match_fits(tag):
    switch_language(tag)
    session, found = ocho("r1 r2"), set()
    async with app_at(session).run_test() as pilot:
        for moment in MOMENTS.values():
            scene = moment().scene
            session.change(**{field: getattr(scene, field) for field in scene.__struct_fields__})
            await until(
                pilot,
                lambda: any(
                    isinstance(each, TableScreen) and each.scene is session.scene
                    for each in pilot.app.screen_stack
                ),
            )
            await pilot.pause()
            found.update(misfits(pilot.app, NOT_TRANSLATED))
    assert found == set()


async def test_a_text_that_is_cut_is_noticed():
    switch_language("sr")
    async with app_on().run_test() as pilot:
        line = pilot.app.screen.query(Line).first()
        line.styles.width, line.styles.height = 8, 1
        pilot.app.screen.query_one("OptionList").styles.width = 12
        await pilot.pause()
        found = misfits(pilot.app)
        assert str(line.render()) in found and any("…" in each for each in found)


async def test_the_switch_takes_effect_at_once_and_is_saved():
    app = app_on()
    async with app.run_test() as pilot:
        await pilot.press("s")
        await reach(pilot, "SettingsScreen")
        await pilot.press("up", "right")
        await until(pilot, "Српски")
        assert "Theme" not in text(app) and "change" not in text(app)
        await pilot.press("right")
        await until(pilot, "Srpski")
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")
        await until(pilot, lambda: "Quick play" not in text(app))
        await pilot.pause()
        switched = text(app)
    assert load_settings().language == "sr-Latn"
    async with app_on().run_test() as pilot:
        await until(pilot, lambda: text(pilot.app) == switched)


async def test_persian_leaves_the_screen_in_english_and_says_where_it_works():
    switch_language("fa")
    async with app_on().run_test(size=(200, 30), notifications=True) as pilot:
        await until(pilot, "Quick play")
        await until(pilot, "The full screen cannot show Persian")
        await pilot.press("s", "up")
        await until(pilot, "فارسی")
        await until(pilot, str(ENGLISH_INSTEAD))
