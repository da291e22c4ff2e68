"""The settings screen, and the help under the settings that change how it is drawn."""

import re
from pathlib import Path

import pytest
from textual import events

from engine import load_position
from engine.ocho.cards import SYMBOL
from tests.tui.app.stories import app_on, reach, running, tap
from tests.tui.scenes import text, until
from tui.app.app import OchoApp
from tui.app.start import AtHome
from tui.app.style import themes
from tui.common.config import settings
from tui.common.config.settings import Settings, load_settings
from tui.common.games.catalog import GAME_UIS
from tui.common.text.rulebook import rules_of


def test_every_theme_of_the_settings_exists_and_has_a_felt():
    assert tuple(theme.name for theme in themes.THEMES) == settings.THEMES
    assert [theme.dark for theme in themes.THEMES] == [True, True, True, False, False]
    assert all("felt" in theme.variables for theme in themes.THEMES)


async def test_a_change_shows_at_once_and_is_saved():
    app = app_on()
    async with app.run_test() as pilot:
        await pilot.press("s")
        await reach(pilot, "SettingsScreen")
        await pilot.press("left", "down", "right")
        assert app.theme == "daylight"
        await until(pilot, "• •")
        await pilot.click("#ascii_only .on")
        await until(pilot, lambda: text(app).isascii())
        await pilot.press("escape")
        await until(pilot, "Quick play")
        assert text(app).isascii()
    chosen = {"theme": "daylight", "card_back": "dots", "ascii_only": True}
    assert load_settings() == Settings(animations=False, bell=False, **chosen)


async def test_a_broken_file_is_named_with_its_line_and_left_alone(home):
    home.mkdir()
    file = home / "settings.toml"
    file.write_text('bell = false\ntheme = "tartan"\n')
    app = OchoApp(AtHome(), "ana")
    async with app.run_test(size=(200, 24)) as pilot:
        await pilot.press("s")
        await until(pilot, "line 2")
        await pilot.press("right")
        assert app.theme == "felt"
    assert file.read_text() == 'bell = false\ntheme = "tartan"\n'


@pytest.mark.parametrize("keys", [["s"], ["r", "left"]])
async def test_a_settings_file_exists_by_the_time_that_it_is_named(home, short_paths, keys):
    async with OchoApp(AtHome(), "ana").run_test(size=(300, 50)) as pilot:
        assert not (home / "settings.toml").exists()
        await pilot.press(*keys)
        await until(pilot, "settings.toml")
        assert '# draw = "d"' in (home / "settings.toml").read_text()


async def test_a_settings_file_that_cannot_be_written_is_not_offered(home):
    async with OchoApp(AtHome(), "ana").run_test(size=(300, 50)) as pilot:
        home.mkdir(exist_ok=True)
        (home / "settings.toml").symlink_to(Path(__file__) / "settings.toml")
        await pilot.press("s")
        await until(pilot, "Three are dark")
        assert "Keys are changed" not in text(pilot.app)


async def test_a_players_own_keys_work_and_are_shown_and_a_bad_line_is_named(home):
    home.mkdir()
    lines = ["[keys]", 'settings = "R"', 'rules = "s"', 'quit = "ctrl+x"', 'bots = "j"', "fly = 1"]
    (home / "settings.toml").write_text("\n".join(lines))
    async with OchoApp(AtHome(), "ana").run_test(size=(200, 40)) as pilot:
        for shown in ("r Settings", "s Rules", "ctrl+x quit"):
            await until(pilot, shown)
        await pilot.press("r")
        await until(pilot, 'line 5: "j" clashes with join')
        await until(pilot, 'line 6: "fly" is not an action')
        await pilot.click("#hosting .on")
        await pilot.press("escape", "s")
        await tap(pilot, "Keys")
        await until(pilot, lambda: re.search(r" ctrl\+x +Quit ", text(pilot.app)))
    assert not load_settings().hosting


async def test_every_topic_of_the_help_can_be_tapped_on_a_phone_and_drawn_in_ascii():
    app = app_on(ascii_only=True)
    async with app.run_test(size=(44, 46)) as pilot:
        await pilot.press("right", "question_mark")
        await until(pilot, "laying")
        for words, shown in [
            ("Cards", "Turning round"),
            ("other game", "Draw 2"),
            ("Not UNO", "8 cards, not 7"),
            ("Fair deal", "Nobody chooses"),
            ("Keys", "Change your name"),
        ]:
            await tap(pilot, words)
            await until(pilot, shown)
            assert text(app).isascii()


async def test_the_reference_has_every_kind_of_ocho_card():
    kinds = {"number" if symbol.isdecimal() else symbol for symbol in SYMBOL.values()}
    assert len(GAME_UIS["ocho"].guide.reference) == len(kinds)


def test_the_reference_says_what_the_rules_say():
    rules = str(rules_of("ocho")).replace("**", "")
    for _, name, effect, copies in GAME_UIS["ocho"].guide.reference:
        assert f"| {name} | {str(copies).removeprefix('Copies: ')} | {str(effect)[:-1]} |" in rules


def test_the_plays_in_the_reference_are_legal():
    for cards, *_ in GAME_UIS["otava"].guide.reference:
        top, _, play = cards.partition(" ")
        game = load_position({"game": "otava", "hands": [play, "2c", "3c"], "pile": top})
        game.apply(0, f"play {play}")
        assert game.position()["winners"] == [0]


async def test_a_press_on_a_page_of_the_help_that_has_just_gone_does_no_harm():
    async with running(app_on()) as pilot:
        await pilot.press("?")
        await reach(pilot, "HelpScreen")
        screen = pilot.app.screen
        await until(pilot, lambda: screen.query_one("#page").children)
        await pilot.pause()
        with pilot.app.batch_update():  # So the screen still believes that the page is there.
            await screen.query_one("#page").remove_children()
            await pilot.app.on_event(events.MouseDown(None, 5, 7, 0, 0, 1, False, False, False))
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")


@pytest.mark.parametrize(("encoding", "ascii_only"), [("UTF-8", False), ("iso8859-1", True)])
def test_a_terminal_without_unicode_is_drawn_in_ascii(monkeypatch, encoding, ascii_only):
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    assert app_on().look.ascii_only == ascii_only


async def test_a_saved_preset_that_cannot_be_used_is_named_at_the_start(home):
    home.mkdir()
    (home / "presets.json").write_text(
        '{"format": 1, "presets": [{"name": "Big", "rules": {"options": {"hand_size": 20}}}]}'
    )
    async with app_on().run_test(notifications=True) as pilot:
        await until(pilot, 'The preset "Big"')
