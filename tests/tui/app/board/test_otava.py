"""Building and laying plays in Otava, by keys and by taps."""

import pytest

from tests.tui.app.board.player import (
    LARGE,
    ROOMY,
    SIDEWAYS,
    STANDARD,
    TINY,
    UPRIGHT,
    moved,
    seated,
    tap,
)
from tests.tui.app.board.positions import otava
from tests.tui.scenes import FakeSession, soak, text, until
from tui.common.config.settings import load_settings

TURNING = "4h 5h 6s 5s 4d Qc"


async def test_keys_lay_four_five_six_five_four():
    session = otava(TURNING)
    async with seated(session) as pilot:
        await pilot.press(
            "space", "down", "space", "end", "left", "space", "space", "home", "space"
        )
        await until(pilot, "4♥ 5♥ 6♠ 5♠ 4♦ leaves 10 points")
        assert "run going down" in text(pilot.app)
        await pilot.press("enter")
        await moved(pilot, session, "play 4h 5h 6s 5s 4d")


async def test_a_card_that_cannot_come_next_says_why():
    async with seated(otava("4h 5s 6s 5d")) as pilot:
        for card in ("4♥", "5♠", "6♠", "5♦"):
            await tap(pilot, card)
        await until(pilot, "A run turns round in suit: the 6♠ takes any 7.")


async def test_backspace_takes_one_card_back_and_escape_all():
    session = otava("4h 5h 6h Qc")
    async with seated(session) as pilot:
        await pilot.press("l", "escape")
        await until(pilot, "25 points in hand")
        await pilot.press("l", "backspace", "enter")
        await moved(pilot, session, "play 4h 5h")


async def test_a_turn_with_nothing_to_lay_takes_one_key():
    session = otava("9h Qc", stock="7s")
    async with seated(session) as pilot:
        await pilot.press("enter")
        await moved(pilot, session, "draw", "pass")
        await until(pilot, "You drew a card and passed")


async def test_a_draw_keeps_the_chain_and_the_turn():
    session = otava("4h Qc", stock="9s")
    async with seated(session) as pilot:
        await pilot.press("space", "d")
        await until(pilot, "you have drawn")
        await pilot.press("enter")
        await moved(pilot, session, "draw", "play 4h")


async def test_a_reshuffle_that_ends_the_run_drops_the_chain():
    session = otava("4s Qc", pile="9d 2h 3h", stock="")
    async with seated(session) as pilot:
        await pilot.press("space", "d")
        await until(pilot, "takes any 3, the 2♥ or the 4♥")
        assert pilot.app.screen.hand.state.picked == ()


async def test_resizing_in_mid_chain_loses_nothing():
    session = otava("4h 5h 6h Qc")
    async with seated(session) as pilot:
        await pilot.press("space", "space")
        for size in (LARGE, TINY, (30, 10), UPRIGHT, ROOMY, STANDARD):
            await pilot.resize_terminal(*size)
        await until(pilot, "4♥ 5♥ leaves 16 points")
        await pilot.press("space", "enter")
        await moved(pilot, session, "play 4h 5h 6h")


async def test_the_order_of_the_hand_changes_and_is_kept():
    async with seated(otava("9c 5h Qc 7s", turn=1)) as pilot:
        hand = pilot.app.screen.hand
        assert hand.cards == ["5h", "7s", "9c", "Qc"]
        await pilot.press("o")
        assert hand.cards == ["9c", "Qc", "7s", "5h"]
        assert hand.cards[hand.cursor] == "5h"
        assert load_settings().sort == "suit"


@pytest.mark.parametrize("size", [TINY, soak(UPRIGHT), soak(SIDEWAYS)])
async def test_taps_alone_draw_pick_and_lay(size):
    session = otava("4h 5s Qc", stock="6d")
    async with seated(session, size) as pilot:
        await tap(pilot, "draw", "Buttons")
        for card in ("4♥", "5♠", "6♦"):
            await tap(pilot, card)
        await tap(pilot, "back", "Buttons")
        await tap(pilot, "lay", "Buttons")
        await moved(pilot, session, "draw", "play 4h 5s")


async def test_the_longest_line_of_facts_keeps_clear_of_the_key_for_the_moves():
    hands = ["4h 5s", "Qh 7d 9s", "Jd 8s 7s", "10h 5c 2c"]
    position = {
        "game": "otava",
        "hands": hands,
        "pile": "As Ks",
        "stock": "Kd 9c 9d 6h 6d",
        "turn": 1,
    }
    async with seated(FakeSession(position, "play Qh", "play Jd", "play 10h", "draw")) as pilot:
        await until(pilot, "the J♥  ▼ run going down  ✓ you have drawn  m moves")
