"""The screens away from the card table, in a language in which any English stands out."""

import asyncio
import re
import socket
from unittest.mock import AsyncMock

import pytest
from textual.widgets import Tabs

from engine.match import Rules
from engine.messages import msg
from net import Bookmark, Membership, OchoError, Person
from net.club.scene import ClubScene
from net.crypto.keys import short
from net.hosting import host_table
from net.lan.address import Address
from net.protocol import messages as m
from net.protocol.evening import Evening, Tallied
from net.protocol.options import TableOptions
from net.store.profiles import Profiles
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.stories import app_on, lobby, notice, reach
from tests.tui.scenes import app_at, identity, text, until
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


async def test_the_rows_for_going_back_to_a_match(monkeypatch):
    session = await host_table("mina", TableOptions(players=2, pace=60), 1, None)
    await session.leave(keep=True)
    joined = Bookmark(identity(0), "ana", bytes(16), bytes(32), "127.0.0.1:1", host="mina")
    monkeypatch.setattr("tui.common.opening.resumable.tables_to_return_to", lambda: [joined])
    monkeypatch.setattr("tui.common.opening.resumable.return_to_table", never_answers)
    monkeypatch.setattr("tui.common.opening.resumable.resume_table", never_answers)
    async with app_on().run_test(size=SIZE) as pilot:
        await until(pilot, lambda: text(pilot.app).count("»") == 2)
        steps = "HomeScreen", "x Confirm", "escape enter Waiting", "escape HomeScreen"
        assert not await english(pilot, *steps, "end enter Waiting")


async def never_answers(*args, **kwargs):
    await asyncio.Future()


async def test_the_dialogs_on_the_way_to_a_table(monkeypatch):
    monkeypatch.setattr("tui.common.opening.joining.sit_or_host", never_answers)
    monkeypatch.setattr("tui.app.connect.host_table", never_answers)
    async with app_on().run_test(size=SIZE) as pilot:
        steps = "HomeScreen", "enter Waiting", "escape HomeScreen", "b Waiting"
        assert not await english(pilot, *steps)


async def test_the_dialog_for_a_table_that_cannot_be_reached(monkeypatch):
    failure = OchoError(msg("That table has no host just now: try again."))
    monkeypatch.setattr("tui.common.opening.joining.sit_or_host", AsyncMock(side_effect=failure))
    async with app_on().run_test(size=SIZE) as pilot:
        assert not await english(pilot, "HomeScreen", "enter Confirm")


async def test_the_dialogs_for_a_table_that_does_not_answer():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        async with app_on(Joining(Address(*unused.getsockname()))).run_test(size=SIZE) as pilot:
            assert not await english(pilot, "Confirm", "enter Waiting")


@pytest.mark.parametrize(
    "asked",
    [
        {"offered": True},
        {"club": ClubScene("Thursday", Membership.INVITED)},
        {"club": ClubScene("Thursday", Membership.MEMBER, (Person("mina", identity(2)),), 3, 9)},
    ],
    ids=["to host", "to join the club", "to admit"],
)
async def test_a_question_in_the_lobby(asked):
    session = lobby(1, club="Thursday").change(**asked)
    session.answer_offer = AsyncMock()
    async with app_at(session).run_test(size=SIZE) as pilot:
        assert not await english(pilot, "Confirm", allowed=["Thursday"])
        pilot.app.ignore_input(0)
        assert not await english(pilot, "escape LobbyScreen", allowed=["Thursday"])


async def test_settings_and_profiles(short_paths):
    async with app_on().run_test(size=SIZE) as pilot:
        assert not await english(pilot, "s SettingsScreen", "escape o ProfilesScreen", "i Prompt")
        (profile := Profiles().claim("ana")).release()
        key = re.findall("[a-z]+", short(profile.identity.public))
        steps = "escape escape o ProfilesScreen", "r Prompt", "escape e Prompt"
        assert not await english(pilot, *steps, allowed=key)


@pytest.mark.parametrize("game", ["", "right"])
async def test_the_helps_pages_of_prose(game):
    """The window is tall enough for the longest."""
    async with app_on().run_test(size=(200, 150)) as pilot:
        found = await english(pilot, f"{game} r HelpScreen")
        topics = pilot.app.screen.query_one(Tabs).tab_count
        for _ in range(0 if game else topics - 2):  # The last is the keys.
            found |= await english(pilot, "right HelpScreen")
            assert pilot.app.screen.query_one("#page").max_scroll_y == 0
        assert not found


async def test_the_rest_of_the_help():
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
