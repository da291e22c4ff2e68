"""The screens away from the card table, in a language in which any English stands out."""

import re

import pytest

from engine.match import Rules
from net.crypto.keys import short
from net.lan.address import Address
from net.protocol import messages as m
from net.protocol.evening import Evening, Tallied
from net.protocol.options import TableOptions
from net.store.profiles import Profiles
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.stories import app_on, lobby, notice, reach
from tests.tui.scenes import app_at, identity, text
from tui.app.start import Joining
from tui.common.config.keys import ACTIONS

NAMES = ["English", "OCHO", "OCHO_DISCOVERY", "ana", "mina", "owl"]
KEYS = ["enter", "esc", "tab", "shift", "ctrl"]
TYPED = ["ocho", "join", "code", "http"]
SIZE = (200, 50)


async def english(pilot, *steps, allowed=()):
    """Each step is the keys to press, and then the screen that they lead to."""
    found = set()
    for step in steps:
        *keys, screen = step.split()
        await pilot.press(*keys)
        await reach(pilot, screen)
        shown = re.sub(r"\S+\.(toml|json)", "", text(pilot.app))
        found.update(unmarked(shown, [*NAMES, *KEYS, *TYPED, *allowed]))
    return found


@pytest.fixture(autouse=True)
def in_pseudo_language():
    with pseudo_language():
        yield


async def test_home_and_its_dialogs():
    async with app_on(newcomer=True).run_test(size=SIZE) as pilot:
        assert not await english(pilot, "HomeScreen", "n Prompt", "escape b Confirm")


async def test_settings_and_profiles(short_paths):
    async with app_on().run_test(size=SIZE) as pilot:
        assert not await english(pilot, "s SettingsScreen", "escape o ProfilesScreen", "i Prompt")
        (profile := Profiles().claim("ana")).release()
        key = re.findall("[a-z]+", short(profile.identity.public))
        steps = "escape escape o ProfilesScreen", "r Prompt", "escape e Prompt"
        assert not await english(pilot, *steps, allowed=key)


async def test_the_help_apart_from_its_pages_of_prose():
    async with app_on().run_test(size=SIZE) as pilot:
        steps = "r right HelpScreen", "g HelpScreen", "left left HelpScreen"
        assert not await english(pilot, *steps, allowed=[*ACTIONS, "keys", "draw"])


@pytest.mark.parametrize("game", ["", "right"])
async def test_hosting(game):
    async with app_on().run_test(size=SIZE) as pilot:
        pages = ["tab HostScreen"] * 4
        assert not await english(pilot, f"{game} h HostScreen", *pages, "ctrl+s Prompt")


async def test_joining():
    async with app_on(Joining()).run_test(size=SIZE) as pilot:
        assert not await english(pilot, "JoinScreen", "enter JoinScreen")
        pilot.app.screen.show([notice("mina"), notice("ana", "otava", 6, True, True)])
        assert not await english(pilot, "JoinScreen")
    asked = Joining(Address("127.0.0.1", 1), problem="-")
    async with app_on(asked).run_test(size=SIZE) as pilot:
        assert not await english(pilot, "Prompt")


@pytest.mark.parametrize("seat", [0, 1])
async def test_the_lobby(seat):
    session = lobby(
        seat,
        web_url="http://192.168.1.5:8809/",
        ranking=(m.Rank("mina", 7, 9, 1130.0),),
        evening=Evening(tally=(Tallied("mina", identity(2), 2, 3),)),
        watchers=(m.Chair("ana", identity(5), None, wants_seat=True),),
    )
    async with app_at(session).run_test(size=SIZE) as pilot:
        assert not await english(pilot, "LobbyScreen")
        session.change_status(options=TableOptions(Rules("otava", target=9), 6), host_dealt=None)
        roster = session.scene.roster.split()
        assert not await english(pilot, "LobbyScreen", "r Roster", allowed=roster)
        if seat == 0:
            assert not await english(pilot, "escape w QrScreen", "escape o OptionsScreen")
