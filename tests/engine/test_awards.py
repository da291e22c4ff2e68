"""Which moments of a round are worth an award."""

from random import Random

from engine.awards import highlights
from engine.position import read_position
from tests.engine.positions import ocho, otava

STOCK = "y1 y2 y3 y4 y5 y6 y7 y8 y9 g1 g2 g3 g4"


def feats(position, *moves):
    """By award: the seat, the size, and the kind of event at which it happened."""
    game, round_ = read_position(position)
    for text in moves:
        move = game.read_move(text)
        round_.make(move, round_.check(round_.turn, move), round_.turn)
        round_.settle(Random(0))
    return {
        each.award: (each.seat, each.size, round_.events[each.event].kind)
        for each in highlights(game.awards, round_)
    }


def test_a_stack_is_the_feat_of_whoever_laid_its_last_card():
    position = ocho("r+2 r1 | b+2 b1 | g5", "r3", stock=STOCK)
    assert feats(position, "play r+2", "play b+2", "draw") == {"stack": (1, 4, "took_penalty")}


def test_one_draw_two_is_no_stack():
    assert feats(ocho("r+2 r1 | b1 | g5", "r3", stock=STOCK), "play r+2", "draw") == {}


def test_a_shield_is_as_good_as_the_penalty_that_it_sends_back():
    position = ocho("r+2 r1 | shield b1 | g5", "r3", stock=STOCK)
    assert feats(position, "play r+2", "play shield red") == {"shield": (1, 2, "returned")}


def test_a_comeback_is_from_the_moment_at_which_the_winner_was_furthest_behind():
    position = ocho("rskip rskip rrev rrev r1 | g5", "r3", stock=STOCK)
    moves = "play rskip", "play rskip", "play rrev", "play rrev", "play r1"
    assert feats(position, *moves) == {"comeback": (0, 3, "played")}


def test_a_hand_that_is_swapped_away_was_still_the_comeback_of_whoever_held_it():
    position = ocho("r7 b1 b2 b3 b4 b5 r2 | r1", "r3", stock=STOCK, options={"seven_zero": True})
    assert feats(position, "play r7 with 1", "play r2", "play r1") == {"comeback": (0, 5, "played")}


def test_the_fullest_hand_counts_the_cards_after_a_draw():
    position = ocho("b1 b2 b4 b5 b6 b7 b8 b9 g9 | g5", "r3", stock=STOCK)
    assert feats(position, "draw") == {"hand": (0, 10, "drew")}


def test_the_longest_run_is_the_play_with_the_most_cards():
    position = otava("2h 3h 4h 5h Kc | 9c | 9d", "Ah", stock="Js Qs")
    assert feats(position, "play 2h 3h 4h 5h") == {"run": (0, 4, "played")}
