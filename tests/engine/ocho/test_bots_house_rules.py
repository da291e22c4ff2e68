"""Every level plays the house rules with sense."""

from collections import Counter
from random import Random

import pytest

from engine.ocho.bots import BOTS
from engine.ocho.bots.counting import OchoCardCounter
from tests.engine.positions import ocho, round_after

everyone = pytest.mark.parametrize("level", BOTS)
thinkers = pytest.mark.parametrize("level", [level for level in BOTS if level != "easy"])
MANY = "y1 y2 y3 y4 y6 y8"
STOCK = "g1 g2 g3 g4 g5 g6 g8 g9"


def table(hands, pile, *rules, **keys):
    return ocho(hands, pile, stock=STOCK, options=dict.fromkeys(rules, True), **keys)


def picks(level, position, *moves, seat=None, times=3):
    round_ = round_after(position, *moves)
    view = round_.view(round_.turn if seat is None else seat)
    return Counter(str(BOTS[level](view, Random(seed))) for seed in range(times))


def choice(level, position, *moves):
    [only] = picks(level, position, *moves)
    return only


@everyone
def test_the_call_is_made(level):
    assert choice(level, table(f"r1 b2 | {MANY}", "r5", "last_call")) == "play r1 call"


@everyone
def test_a_seven_takes_the_shortest_hand(level):
    position = table(f"r7 b1 b2 b3 b4 | {MANY} | g7 | {MANY}", "r5", "seven_zero")
    assert choice(level, position) == "play r7 with 2"


@thinkers
@pytest.mark.parametrize("mover", ["r7", "r0"])
def test_the_shortest_hand_is_not_given_away(level, mover):
    position = table(f"{mover} r1 r2 | {MANY} b1 | {MANY} b2", "r5", "seven_zero")
    assert picks(level, position).keys() <= {"play r1", "play r2"}


@everyone
def test_all_of_a_number_is_laid(level):
    position = table(f"r3 g3 b3 b1 b2 | {MANY}", "r5", "multiples")
    assert all(sorted(play.split()[1:]) == ["b3", "g3", "r3"] for play in picks(level, position))


@everyone
def test_multiples_that_leave_one_card_are_called(level):
    position = table(f"r3 g3 b1 | {MANY}", "r5", "multiples", "last_call")
    assert choice(level, position) == "play r3 g3 call"


@everyone
def test_drawing_goes_on_until_a_card_fits(level):
    assert choice(level, table(f"b1 b2 | {MANY}", "r7", "draw_until"), "0 draw") == "draw"


@thinkers
def test_a_number_is_kept_for_last(level):
    assert (
        choice(level, table(f"r1 rskip | {MANY} | {MANY}", "r5", "number_finish")) == "play rskip"
    )


@everyone
@pytest.mark.parametrize(("held", "answer"), [("b1", "draw"), (f"{MANY} {STOCK}", "challenge")])
def test_a_challenge_goes_by_the_odds(level, held, answer):
    position = table(f"wild+4 {held} | b3 b4 | b5 b6", "r5", "challenge")
    assert choice(level, position, "0 play wild+4 b") == answer


@everyone
def test_a_bluff_that_an_xray_has_shown_is_challenged(level):
    position = table("xray g7 b4 | r1 r1 | b5 b6", "r5", "challenge")
    round_ = round_after(position, "0 play xray r")
    round_.turn, round_.penalty, round_.sender, round_.before = 0, 4, 1, "r"
    assert str(BOTS[level](round_.view(0), Random(0))) == "challenge"


@everyone
def test_a_next_seat_that_is_nearly_out_is_sometimes_bluffed(level):
    position = table(f"wild+4 r1 r2 b3 b4 | g7 g8 | {MANY}", "r5", "challenge")
    made = picks(level, position, times=12)
    assert 0 < sum(made[play] for play in made if "wild+4" in play) < 12


@everyone
def test_a_twin_jumps_in(level):
    position = table(f"{MANY} | {MANY} | r5 b1 b2", "r5", "jump_in")
    made = picks(level, position, seat=2, times=8)
    assert made.keys() == ({"play r5", "pass"} if level == "easy" else {"play r5"})


@thinkers
def test_a_jump_that_would_give_a_short_hand_away_is_let_go(level):
    position = table(f"{MANY} b1 b3 | {MANY} b1 b3 | r7 b2", "r7", "jump_in", "seven_zero")
    assert picks(level, position, seat=2).keys() == {"pass"}


def test_what_a_draw_gave_away_moves_with_the_hand():
    position = table("r1 r2 r3 | b1 b2 | r7 y1 y2", "r8", "seven_zero", turn=1)
    count = OchoCardCounter(round_after(position, "1 draw", "1 pass", "2 play r7 with 1").view(0))
    assert count.lacks(2, "r") > 0.9 > count.lacks(1, "r")
