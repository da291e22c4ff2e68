"""Keys and clicks as the player meant them, on any keyboard."""

import pytest
from textual import events

from net.protocol import messages as m
from tests.tui.app.board.player import click, find, moved, seated
from tests.tui.app.board.positions import ocho, otava
from tests.tui.app.stories import app_on, lobby, reach
from tests.tui.scenes import app_at, text, until
from tui.app.input.layouts import Keyboard
from tui.common.config.keys import ACTIONS, clashes


@pytest.fixture(autouse=True)
def no_reflex_time():
    """Here the timing is what is tested."""


def send(app, *keys, apart=0.0):
    """Keys that were pressed so many seconds apart, and have all just arrived."""
    for place, key in enumerate(keys):
        event = events.Key(key, key if len(key) == 1 else None)
        event.time += place * apart
        app.post_message(event)


def test_no_two_actions_share_a_key_or_differ_only_by_case():
    assert list(clashes({})) == []
    assert all(action.keys == action.keys.lower() for action in ACTIONS.values())
    assert list(clashes({"hint": "d", "call": "o"})) == [("draw", "hint", "d")]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DP", "dp"),
        ("вз", "dp"),
        ("ВЗ", "dp"),
        ("дп", "dp"),
        ("δπ", "dp"),
        ("ыд", "sl"),
        ("ыц", "sц"),
    ],
)
def test_a_shortcut_follows_its_key(typed, meant):
    keyboard = Keyboard()
    assert "".join(keyboard.meant(key, {*"dplsz"}) for key in typed) == meant


def test_the_locale_says_which_layout_a_letter_is_from(monkeypatch):
    monkeypatch.setattr("locale.setlocale", lambda _: "ru_RU.UTF-8")
    assert Keyboard().meant("д", {"d", "l"}) == "l"


@pytest.mark.parametrize("keys", ["DP", "вз", "дп"])
@pytest.mark.parametrize("game", [lambda: ocho("y1", stock="r9"), lambda: otava("9c", stock="4h")])
async def test_draw_and_pass_work_on_any_keyboard_and_the_chat_gets_the_letter(game, keys):
    session = game()
    async with seated(session) as pilot:
        send(pilot.app, *keys, "T", *keys, "enter")
        await until(pilot, lambda: session.requests)
        assert (session.moves, session.requests) == (["draw", "pass"], [m.Say(keys)])


@pytest.mark.parametrize(("apart", "played"), [(0.03, 1), (0.09, 1), (0.2, 4)])
async def test_a_held_key_plays_one_card(apart, played):
    hand = "rskip rskip yskip yskip b1"
    session = ocho(hand, hands=[hand, "g2"])
    async with seated(session) as pilot:
        send(pilot.app, *["enter"] * 4, "s", apart=apart)
        await until(pilot, "in hand")
        assert len(session.moves) == played


async def test_a_double_click_does_one_thing():
    session = ocho("wild y1 y2", pile="b3", stock="b9", options={"free_draw": True})
    async with seated(session) as pilot:
        for words, within, then in (("play", "Buttons", "YELLOW"), ("cancel", "Buttons", "W★")):
            at = find(pilot.app, words, within)
            click(pilot.app, at)
            click(pilot.app, at)
            await until(pilot, then)
        assert session.moves == []


async def test_a_double_click_on_draw_does_not_pass():
    session = otava("4h Qc", stock="9s")
    async with seated(session) as pilot:
        at = find(pilot.app, "draw", "Buttons")
        first = click(pilot.app, at)
        await until(pilot, "you have drawn")
        click(pilot.app, at, when=first + 0.2)
        send(pilot.app, "s")
        await until(pilot, "unseen")
        assert session.moves == ["draw"]


async def test_a_double_click_chooses_a_card_and_plays_it():
    session = ocho("r1 r2 r5")
    async with seated(session) as pilot:
        for _ in range(2):
            click(pilot.app, find(pilot.app, "R5", "HandWidget"))
        await moved(pilot, session, "play r5")


async def test_what_is_typed_while_a_screen_opens_goes_to_that_screen():
    session = lobby()
    async with app_at(session).run_test() as pilot:
        await reach(pilot, "LobbyScreen")
        send(pilot.app, "o", "right", "enter")
        await until(pilot, lambda: session.requests)
        assert session.requests[0].options.rules.preset.name == "plato"


async def test_a_field_gets_every_line_of_a_paste():
    async with app_on().run_test() as pilot:
        send(pilot.app, "j")
        pilot.app.post_message(events.Paste("Come and play!\nocho join 127.0.0.1:1\n"))
        await until(pilot, "Come and play! ocho join 127.0.0.1:1")


async def test_with_others_it_says_why_it_will_not_suspend_and_says_it_once():
    async with seated(ocho("r1 r2")) as pilot:
        await pilot.press("ctrl+z", "ctrl+z", "s")
        await until(pilot, "Suspending would")
        assert text(pilot.app).count("Suspending would") == 1


def test_a_persian_digit_is_the_digit():
    assert Keyboard().meant("۳", {"3", "d"}) == "3"
