"""Fixed scenes made from positions, and a stand-in for the session that records what it is told."""

import asyncio
import time
import traceback
from random import Random

import pytest
from msgspec.structs import replace

from engine.errors import IllegalMove
from engine.match import Rules
from engine.position import read_position
from net.errors import Code, Refused
from net.guest.match_scene import MatchScene
from net.guest.scene import Countdown, Scene
from net.protocol import messages as m
from net.protocol.options import TableOptions
from net.replica.results import Result
from net.text import check_chat
from tui.app.app import OchoApp
from tui.app.start import AtTable
from tui.common.config.settings import Settings, save_settings

NAMES = ("ana", "fox", "owl", "elk", "Đorđe", "lynx")


def soak(*values):
    """A further case of what a quick one already tries."""
    return pytest.param(*values, marks=pytest.mark.soak)


def identity(seat):
    return bytes([seat + 1]) * 32


WATCHER = identity(99)


def chairs(count, names=NAMES, bots=(3, 5)):
    return tuple(
        m.Chair(name, None, "normal") if seat in bots else m.Chair(name, identity(seat), None)
        for seat, name in enumerate(names[:count])
    )


def countdown(kind, seconds, *seats):
    return Countdown(kind, time.monotonic() + seconds, seats)


class FakeSession:
    """One seat at a position. Its own moves are played; the others wait for `play`."""

    host, address = None, "192.168.1.5:8808"

    def __init__(self, position, *moves, seat=0, names=NAMES, rounds=None):
        self.moves, self.requests = [], []
        self._game, self._round = read_position(position)
        self._seat, self._step = seat, 0
        self._updates = asyncio.Queue()
        rules = Rules(self._game.name, position.get("options", {}), rounds)
        seats = chairs(self._round.seats, names)
        status = m.Status("ana", TableOptions(rules), seats, owner=identity(0), under_way=True)
        match = MatchScene(
            id="fixed",
            rules=rules,
            sealed=False,
            chairs=seats,
            seat=seat,
            round=1,
            scores=(0,) * len(seats),
        )
        self.scene = Scene(WATCHER if seat is None else identity(seat), status, match=match)
        self.play(*moves)

    # What a test does

    def play(self, *moves, by=None):
        """Make moves, by default for whoever is on turn."""
        round_ = self._round
        for text in moves:
            move = self._game.read_move(text)
            seat = round_.turn if by is None else by
            round_.make(move, round_.check(seat, move), seat)
            round_.settle(Random(0))
            self._step += 1
        my_move = round_.turn == self._seat and not round_.over
        view = round_.view(self._seat)
        may_jump = not (my_move or round_.over or self._seat is None) and bool(view.legal())
        self.change_match(view=view, step=self._step, my_move=my_move, may_jump=may_jump)
        if round_.over:
            self._score()

    def change(self, **fields):
        self.scene = replace(self.scene, **fields)
        self._updates.put_nowait(self.scene)
        return self

    def change_match(self, **fields):
        return self.change(match=replace(self.scene.match, **fields))

    def change_status(self, **fields):
        return self.change(status=replace(self.scene.status, **fields))

    def change_chair(self, seat, **fields):
        seats = list(self.scene.match.chairs)
        seats[seat] = replace(seats[seat], **fields)
        return self.change_match(chairs=tuple(seats))

    def hear(self, name, text):
        return self.change(chat=(*self.scene.chat, m.Chat(len(self.scene.chat), name, text)))

    def all_seen(self):
        return self._updates.empty()

    def _score(self):
        round_, match = self._round, self.scene.match
        standings = tuple(round_.standings())
        scores = tuple(each.points for each in standings)
        hands = tuple(tuple(round_.known(hand)) for hand in round_.hands)
        self.change_match(
            results=(
                Result(round_.winners, round_.points, scores, hands, "ok", "", standings=standings),
            ),
            scores=scores,
            between_rounds=True,
            winners=round_.winners if match.rules.length == 1 else (),
        )

    # What the app does

    async def __aiter__(self):
        while (update := await self._updates.get()) is not None:
            yield update

    async def move(self, move, step=None):
        if step != self._step:
            raise Refused(Code.STALE, f"The table has moved on from step {step}.")
        try:
            self.play(str(move), by=self._seat)
        except IllegalMove as error:
            raise Refused(Code.ILLEGAL, str(error)) from None
        self.moves.append(str(move))

    def say(self, text):
        self.request(m.Say(check_chat(text)))
        self.hear("ana", text)

    def request(self, request):
        self.requests.append(request)

    @property
    def scores_read(self):
        return m.Ready(len(self.scene.match.results)) in self.requests

    def ready(self):
        self.request(m.Ready(len(self.scene.match.results)))

    async def again(self):
        self.request(m.Again())

    def take_hint(self):
        self.change_chair(self._seat, hinted=True)

    async def choose(self, choice):
        self.change(outage=replace(self.scene.outage, choice=choice))

    async def close(self):
        self.requests.append("closed")
        self._updates.put_nowait(None)

    async def leave(self, keep=False):
        self.request(m.Leaving())
        self._updates.put_nowait(None)


def app_at(session: FakeSession, **settings: object) -> OchoApp:
    """The real app, seated through `session`. Nothing is animated unless that is asked for."""
    save_settings(Settings(**{"animations": False, "bell": False} | settings))
    return OchoApp(AtTable(session), "ana")


def lines(app):
    """What is on the screen, as plain text."""
    return [strip.text for strip in app.screen._compositor.render_strips()]


def text(app):
    return "\n".join(lines(app))


async def until(pilot, condition):
    """Wait for a condition, or for some text to be on the screen."""
    holds = condition if callable(condition) else lambda: condition in text(pilot.app)
    deadline = time.monotonic() + 60
    while not holds():
        assert pilot.app.failure is None, traceback.format_exception(pilot.app.failure)
        assert time.monotonic() < deadline, f"Never came: {condition}\n{text(pilot.app)}"
        await pilot.pause(0.01)
