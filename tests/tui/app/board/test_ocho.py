"""Playing Ocho, by keys and by taps."""

import pytest

from tests.tui.app.board.player import SIDEWAYS, TINY, UPRIGHT, find, moved, seated, tap
from tests.tui.app.board.positions import ocho, ocho_crowded, ocho_teams
from tests.tui.scenes import soak, text, until


async def test_the_cursor_starts_on_a_card_that_fits():
    session = ocho("y1 y2 g3 b9")
    async with seated(session) as pilot:
        assert "Green 3: goes on green or any 3" in text(pilot.app)
        await pilot.press("enter")
        await moved(pilot, session, "play g3")
        await until(pilot, "Waiting for fox")


async def test_a_card_that_does_not_fit_says_why_and_stays():
    session = ocho("y1 g3")
    async with seated(session) as pilot:
        await pilot.press("left", "enter")
        await until(pilot, "Yellow 1 does not fit: you need red, any 3 or a wild.")
        await pilot.press("d")
        await until(pilot, "You may draw only when you cannot play: Green 3 fits.")
        assert session.moves == []


async def test_nothing_is_played_out_of_turn():
    session = ocho("r1 r2", turn=1)
    async with seated(session) as pilot:
        await pilot.press("enter")
        await until(pilot, "It is not your turn.")
        assert session.moves == []


async def test_down_jumps_over_cards_that_do_not_fit():
    session = ocho("r1 y1 y2 g5 b3")
    async with seated(session) as pilot:
        await pilot.press("down", "enter")
        await moved(pilot, session, "play b3")


async def test_escape_puts_a_wild_card_back():
    session = ocho("y1 b1 b2 wild")
    async with seated(session) as pilot:
        await pilot.press("enter")
        await until(pilot, "Ocho Wild: name a colour")
        await pilot.press("escape", "g")
        await until(pilot, "W★")
        assert session.moves == []
        await pilot.press("enter", "g")
        await moved(pilot, session, "play wild g")


async def test_the_picker_starts_on_the_longest_colour():
    session = ocho("y1 b1 b2 wild")
    async with seated(session) as pilot:
        await pilot.press("enter", "left", "enter")
        await moved(pilot, session, "play wild g")


async def test_a_void_deal_closes_the_picker():
    session = ocho("y1 wild")
    async with seated(session) as pilot:
        await pilot.press("enter")
        await until(pilot, "YELLOW")
        session.change_match(view=None, my_move=False)
        await until(pilot, "Dealing")
        await pilot.press("y", "enter", "right", "down")
        assert session.moves == []


async def test_a_drawn_card_that_fits_is_offered():
    session = ocho("y1 b2", stock="g3")
    async with seated(session) as pilot:
        await pilot.press("d")
        await until(pilot, "you drew Green 3: play it or pass")
        await pilot.press("enter")
        await moved(pilot, session, "draw", "play g3")


async def test_a_drawn_card_that_does_not_fit_ends_the_turn():
    session = ocho("y1 b2", stock="g9")
    async with seated(session) as pilot:
        await pilot.press("enter")
        await moved(pilot, session, "draw", "pass")
        await until(pilot, "You drew Green 9: nothing fits, so you passed")


async def test_a_draw_made_by_the_clock_is_not_followed_by_a_pass():
    """A pass would count as the player's own move, and keep the autopilot from coming on."""
    session = ocho("y1 b2", stock="g9")
    async with seated(session) as pilot:
        session.play("draw")
        await until(pilot, "you drew Green 9: pass")
        await pilot.pause()
        assert session.moves == []


async def test_a_shield_names_its_target():
    session = ocho_teams()
    async with seated(session) as pilot:
        await pilot.press("end")
        await until(pilot, "Shield: sends +2 back to elk")
        await pilot.press("enter", "r")
        await until(pilot, "+2 is coming at elk")


async def test_a_move_for_a_step_that_has_gone_is_refused_with_the_reason():
    session = ocho("r1 r2").change_match(step=7)
    async with seated(session) as pilot:
        await pilot.press("enter")
        await until(pilot, "The table has moved on from step 7.")


async def test_a_hint_points_at_its_card():
    session = ocho("y1 g3 b9")
    async with seated(session) as pilot:
        await pilot.press("home", "h")
        await until(pilot, "Hint: play Green 3")
        assert session.moves == []
        await pilot.press("enter")
        await moved(pilot, session, "play g3")


@pytest.mark.parametrize("size", [TINY, soak(UPRIGHT), soak(SIDEWAYS)])
async def test_taps_alone_play_a_wild_card_draw_and_pass(size):
    session = ocho("r1 b1 wild", stock="r7 r7 y7")
    async with seated(session, size) as pilot:
        await tap(pilot, "W★")
        await until(pilot, "Ocho Wild: goes on anything")
        await tap(pilot, "W★")
        await tap(pilot, "YELLOW")
        await moved(pilot, session, "play wild y")
        session.play("play y+2", "draw")
        await until(pilot, "Your turn")
        await tap(pilot, "draw", "Buttons")
        await until(pilot, "Y7")
        await tap(pilot, "pass", "Buttons")
        await moved(pilot, session, "play wild y", "draw", "pass")


async def test_a_hand_too_large_for_the_screen_turns_its_page():
    async with seated(ocho_crowded(70)) as pilot:
        assert not find(pilot.app, "W+4", "HandWidget")
        await tap(pilot, "▶")
        await tap(pilot, "W+4")
        await until(pilot, "Wild Draw 4: you name the colour")


async def test_a_hint_names_a_wild_cards_colour():
    async with seated(ocho("g1 g2 wild")) as pilot:
        await pilot.press("h")
        await until(pilot, "Hint: play Ocho Wild and name green")
