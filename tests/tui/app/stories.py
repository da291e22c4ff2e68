"""What the tests of the screens share: apps to drive, fixed lobbies and a stored past."""

from contextlib import asynccontextmanager, closing
from datetime import datetime
from types import SimpleNamespace

import pytest

from engine.catalog import GAMES
from engine.match import Rules
from net.lan.address import Address, invitation
from net.lan.notice import TableNotice
from net.protocol import messages as m
from net.protocol.options import TableOptions
from net.store.database import Database
from net.store.history import remember
from net.store.summary import Finisher, Summary
from net.store.tables import ListenOptions
from tests.tui.app.board.positions import ocho
from tests.tui.scenes import identity, lines, until
from tui.app.app import OchoApp
from tui.app.start import AtHome
from tui.common.config.learned import Learned
from tui.common.config.learned import remember as remember_learned
from tui.common.config.settings import Settings, save_settings

LOOPBACK = ListenOptions("127.0.0.1", 0)
PRIVATE = ListenOptions("127.0.0.1", 0, "314159")


def soak(*values):
    """One more case of what a quick test already shows."""
    return pytest.param(*values, marks=pytest.mark.soak)


def app_on(opening=None, name="ana", newcomer=False, **settings):
    for game in () if newcomer else GAMES.values():
        remember_learned(game, Learned())
    save_settings(Settings(**{"animations": False, "bell": False} | settings))
    return OchoApp(opening or AtHome(), name)


@asynccontextmanager
async def running(app, **how):
    """Drive an app, and afterwards leave its table, as `run_app` does."""
    try:
        async with app.run_test(**how) as pilot:
            yield pilot
    finally:
        if app.session:
            await app.session.leave()


async def tap(pilot, words):
    """Click on some words, wherever they are on the screen: the lowest place, if in several."""
    await until(pilot, words)
    await pilot.pause()
    y, line = [(y, line) for y, line in enumerate(lines(pilot.app)) if words in line][-1]
    await pilot.click(offset=(line.index(words), y))


async def reach(pilot, screen):
    """Wait for a screen, given by its class's name, to be on top and ready for keys."""
    await until(pilot, lambda: type(pilot.app.screen).__name__ == screen)
    await until(pilot, lambda: pilot.app.screen.is_mounted)
    await pilot.pause()


async def go_to(pilot, row):
    """Put the focus on a row of the options, whichever page it is on."""
    screen = pilot.app.screen
    for _ in range(4):
        if not screen.query(f"#{row}"):
            await pilot.press("tab")
    screen.set_focus(screen.query_one(f"#{row} Input, #{row} _ValueLabel, Tiles#{row}"))


async def fill(pilot, **rows):
    """Type into the rows of the options. A number steps a row on, so many times."""
    for row, value in rows.items():
        await go_to(pilot, row)
        if isinstance(value, int):
            await pilot.press(*["right"] * value)
        else:
            pilot.app.focused.value = value
            await pilot.pause()


def lobby(seat=0, names=("ana", "Đorđe", "mina"), web_url=None, **status):
    """A stand-in session in a lobby of three people and a bot. Seat 0 hosts it."""
    session = ocho("r1", seat=seat)
    people = [m.Chair(name, identity(place), None) for place, name in enumerate(names)]
    people[-1].browser = True
    fixed = {
        "host": names[0],
        "options": TableOptions(Rules(options={"teams": True}, rounds=3)),
        "seats": (*people, m.Chair("owl", None, "hard")),
        "under_way": False,
        "host_dealt": "visitor",
    }
    if seat == 0:
        addresses = [Address("192.168.1.5", 8808), Address("10.8.0.2", 8808)]
        line = invitation(addresses[0], "314159")
        session.host = SimpleNamespace(
            listening=PRIVATE, addresses=addresses, invitation=line, web_url=web_url, ssh=None
        )
    return session.change(match=None, hosting=seat == 0).change_status(**fixed | status)


def notice(host, game="ocho", seated=2, private=False, under_way=False, at=None):
    at = at or Address("192.168.1.5", 8808)
    table = host.encode()[:16].ljust(16)
    return TableNotice(
        table, bytes(32), host, game, seated, 6, private, under_way, at.port, (at.host,)
    )


def store_past(count, names=("ana", "Đorđe", "mina"), start=datetime(2024, 3, 1, 19)):
    """Matches of Ocho an hour apart, which the first player wins most. Their records are empty."""
    with closing(Database.open()) as db:
        for number in range(count):
            winner = (0, 1, 0, 0, 2)[number % 5] % len(names)
            players = tuple(
                Finisher(name, identity(seat), int(seat == winner), seat == winner, seat)
                for seat, name in enumerate(names)
            )
            finished = start.timestamp() + 3600 * number
            remember(db, Summary(f"{number:012x}", "ocho", finished, players, 1, "ok", False), b"")
