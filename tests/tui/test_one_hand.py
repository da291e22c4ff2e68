"""One script of intents, played on each front end in its own way, makes the same moves."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import msgspec
import pytest

from net.errors import Refused
from tests.tui.app.board.player import seated
from tests.tui.app.board.positions import ocho, otava
from tui.common.intents.hand import HandIntent
from tui.lines.plain import PlainSeat
from tui.web.intents import Prefer

COLOURS = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
SEATS = {"1": "fox", "2": "owl"}


def under(rules, hand, *moves, **position):
    return ocho(hand, *moves, options=dict.fromkeys(rules.split(), True), **position)


def challenged():
    return under("challenge", "", "play wild+4 g", hands=["y1 y2", "g2 g7", "wild+4 r6"], turn=2)


SCRIPTS = {
    "a card": (lambda: ocho("r5 r6 g9"), "pick r6, lay", ["play r6"]),
    "a card that does not fit": (
        lambda: ocho("r5 r6 g9"),
        "pick g9, lay, back, pick r5, lay",
        ["play r5"],
    ),
    "out of turn": (lambda: ocho("r5 g9", turn=1), "pick r5, lay, draw", []),
    "a colour": (lambda: ocho("wild g9 g1"), "pick wild, lay, name b", ["play wild b"]),
    "a wild put back": (
        lambda: ocho("wild r5 g1"),
        "pick wild, lay, back, pick r5, lay",
        ["play r5"],
    ),
    "several, a swap and a call": (
        lambda: under("multiples seven_zero last_call", "r7 g7 b2"),
        "call, pick r7, pick g7, lay, swap 1",
        ["play r7 g7 with 1 call"],
    ),
    "a call forgotten": (lambda: under("last_call", "r5 g9"), "pick r5, lay", ["play r5"]),
    "a call too soon": (lambda: under("last_call", "r5 g9 g1"), "call, pick r5, lay", ["play r5"]),
    "a call at the colour question": (
        lambda: under("last_call", "wild g9"),
        "pick wild, lay, call, name g",
        ["play wild g call"],
    ),
    "a call at the swap question": (
        lambda: under("last_call seven_zero", "r7 g9"),
        "pick r7, lay, call, swap 2",
        ["play r7 with 2 call"],
    ),
    "a hint that calls": (lambda: under("last_call", "r5 g9"), "hint, lay", ["play r5 call"]),
    "a hint that calls, and a call": (
        lambda: under("last_call", "r5 g9"),
        "hint, call, lay",
        ["play r5 call"],
    ),
    "a hinted wild that calls": (
        lambda: under("last_call", "wild g9"),
        "hint, lay, name g",
        ["play wild g call"],
    ),
    "a hint not taken": (
        lambda: ocho("r5 wild g9"),
        "hint, pick wild, lay, name y",
        ["play wild y"],
    ),
    "a draw in vain": (lambda: ocho("y1 b2", stock="g9"), "draw", ["draw", "pass"]),
    "a draw that fits": (lambda: ocho("y1 b2", stock="r9"), "draw, pass", ["draw", "pass"]),
    "drawing until a card fits": (
        lambda: under("draw_until", "y1 b2", stock="g9 b9 r8 y7"),
        "draw, pick r8, lay",
        ["draw", "draw", "draw", "play r8"],
    ),
    "a challenge": (challenged, "challenge", ["challenge"]),
    "a jump": (lambda: under("jump_in", "r3 g1 b2", turn=1), "pick r3, jump", ["play r3"]),
    "a chain kept over a draw": (
        lambda: otava("4h 5s Qc", stock="6d"),
        "pick 4h, draw, pick 5s, pick 6d, lay",
        ["draw", "play 4h 5s 6d"],
    ),
    "a hinted chain": (lambda: otava("4h 5s"), "hint, lay", ["play 4h 5s"]),
    "nothing to lay": (lambda: otava("9h Qc", stock="7s"), "draw", ["draw", "pass"]),
}


async def settle(holds, pause=lambda: asyncio.sleep(0)):
    async with asyncio.timeout(60):
        while not holds():
            await pause()


@asynccontextmanager
async def beside(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


@asynccontextmanager
async def by_keys(session, _monkeypatch):
    keys = {"lay": "enter", "back": "escape", "challenge": "x"}
    async with seated(session) as pilot:
        hand = pilot.app.screen.hand

        async def do(verb, what=None):
            if verb == "pick":
                await pilot.press("home", *["right"] * hand.cards.index(what))
                if hand.state.ui.picks(hand.match.rules.values):
                    await pilot.press("space")
            elif verb == "swap":
                await pilot.press("home", *["right"] * list(SEATS).index(what), "enter")
            else:
                await pilot.press(what or keys.get(verb, verb[0]))
            await settle(lambda: verb != "hint" or hand.state.advised, pilot.pause)
            await settle(lambda: idle(hand.state, session), pilot.pause)

        yield do


def idle(hand, session):
    """The hand has seen the table as it is, and has no move of its own on the way."""
    step = session.scene.match.step
    return (
        hand.match.step == step and not hand.forced and not (hand.sent and hand.sent.step == step)
    )


@asynccontextmanager
async def by_taps(session, _monkeypatch):
    """Sends back what the page's cards and buttons carry, through JSON."""
    pytest.importorskip("aiohttp", reason='the extra "web" is not installed')
    from tui.web.seat import BrowserSeat
    from tui.web.tab import encode

    seat = BrowserSeat(session, lambda: None, lambda notice: None)
    labels = {"lay": ("Play", "Lay"), "jump": ("Jump in",)}

    def offered(verb, what):
        hand = json.loads(encode(seat.parts(Prefer())[1]))["hand"]
        if verb == "pick":
            return next(held["tap"] for held in hand["cards"] if held["card"] == what)
        if verb == "back":
            return hand["put_back"]
        if what:
            buttons = (choice["button"] for choice in hand["question"]["choices"])
            return next(button["ask"] for button in buttons if button["key"] == what)
        wanted = labels.get(verb, (verb.title(),))
        return next((each["ask"] for each in hand["buttons"] if each["label"] in wanted), None)

    async def do(verb, what=None):
        if ask := offered(verb, what):
            await seat.obey(msgspec.convert(ask, HandIntent))
        await settle(session.all_seen)

    async with beside(seat.follow()):
        yield do


@asynccontextmanager
async def by_lines(session, monkeypatch):
    monkeypatch.setattr("tui.lines.stdin.is_null", lambda: False)
    monkeypatch.setattr(PlainSeat, "say", lambda seat, text: None)
    seat, cards = PlainSeat(session), []

    async def do(verb, what=None):
        line = COLOURS.get(what) or SEATS.get(what) or verb
        if verb == "pick":
            cards.append(what)
        elif verb == "back":
            cards.clear()
        else:
            with suppress(Refused):
                await seat.obey(" ".join(["play", *cards]) if verb == "lay" else line)

    async with beside(seat._watch()):
        yield do


@pytest.mark.parametrize("front_end", [by_keys, by_taps, by_lines])
@pytest.mark.parametrize("name", SCRIPTS)
async def test_the_same_intents_make_the_same_moves(name, front_end, monkeypatch):
    position, script, moves = SCRIPTS[name]
    session = position()
    async with front_end(session, monkeypatch) as do:
        for step in script.split(", "):
            await do(*step.split())
    assert session.moves == moves
