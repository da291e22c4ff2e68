"""How Otava's bots choose."""

from random import Random

import pytest

from engine.otava.bots import easy, hard, normal
from engine.otava.bots.counting import OtavaCardCounter
from engine.otava.cards import CARDS
from engine.otava.cardset import as_set
from tests.engine.positions import otava, round_after

everyone = pytest.mark.parametrize("bot", [easy, normal, hard])
thinkers = pytest.mark.parametrize("bot", [normal, hard])
OTHERS = "2c 2d 2h 2s Kc | Kd Kh Ks Ac Ad"
STOCK = "9c 9d 9h 9s 10c 10d"


def choice(bot, position):
    return str(bot(round_after(position).view(0), Random(0)))


@everyone
@pytest.mark.parametrize("drew", [False, True])
def test_a_way_out_is_taken(bot, drew):
    position = otava(f"7d 5d 6d | {OTHERS}", "4d", stock=STOCK, drew=drew)
    assert choice(bot, position) == "play 5d 6d 7d"


@everyone
def test_otherwise_the_draw_comes_first(bot):
    assert choice(bot, otava(f"5d 6d Qc | {OTHERS}", "4d", stock=STOCK)) == "draw"


def test_easy_lays_its_longest_play_or_passes():
    assert choice(easy, otava(f"4h 5d 6c Qc | {OTHERS}", "4d", drew=True)) == "play 5d 6c"
    assert choice(easy, otava(f"Qc | {OTHERS}", "4d", drew=True)) == "pass"


@thinkers
def test_a_stray_is_laid_and_a_run_is_kept(bot):
    position = otava(f"5d 6d 7d 8d 3d Qc | {OTHERS}", "4d", stock=STOCK, drew=True)
    assert choice(bot, position) == "play 3d"


@thinkers
def test_a_run_is_kept_whole_unless_the_cards_are_running_out(bot):
    hands = f"5d 6d 7d 8d Qc Jh | {OTHERS}"
    assert choice(bot, otava(hands, "7s 6s", stock=STOCK, drew=True)) == "pass"
    assert choice(bot, otava(hands, "7s 6s", stock="9c", drew=True)).startswith("play")


def test_after_a_reshuffle_the_stock_is_known_and_so_is_what_the_hands_hold():
    position = otava("5d 6d 7d 8d Qc | 2c 2d | Kc Kd", "4d", stock="Jh")
    moves = ["0 play 5d 6d 7d 8d", "1 draw", "1 pass"]
    count = OtavaCardCounter(round_after(position, *moves).view(0))
    assert count.maybe_in_stock == as_set(["5d", "6d", "7d"])
    assert count.held(as_set(["2c", "Kd", "Qc", "8d"])) == 2


def test_a_seat_that_passed_is_dealt_nothing_that_it_could_have_laid():
    hands = ["4h Qc", "9c 9d 9h", "Kc Kd"]
    stock = [card for card in CARDS if card not in " ".join([*hands, "4d", "Js"]).split()]
    position = otava("|".join(hands), "4d", stock=" ".join(["Js", *stock[::-1]]))
    view = round_after(position, "0 play 4h", "1 draw", "1 pass", "2 draw", "2 pass").view(0)
    count, chance = OtavaCardCounter(view), Random(0)
    dealt = [card for _ in range(100) for card in count.deal(chance)[0]]
    assert len(dealt) == 400
    assert not set(dealt) & {"4c", "4s", "3h", "5h", "4h", "4d", "Qc", "Js"}


@everyone
def test_under_quick_a_play_takes_the_place_of_the_draw(bot):
    position = otava(f"4h 7c 8c | {OTHERS}", "4d", stock=STOCK, options={"quick": True})
    assert choice(bot, position) == "play 4h"
