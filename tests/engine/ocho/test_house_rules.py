"""What the worked cases leave out: where house rules meet, and what they show and ask."""

import pytest

from engine import load_position
from engine.moves import Move
from engine.ocho.view import PLAYS_LISTED
from engine.questions import Transfer
from engine.round import RoundScore
from tests.engine.positions import after, has, legal, ocho, refusal, round_after

STOCK = "y1 y2 y3 y4 y5 y6 y7"


def house(options, hands, pile="r5", **keys):
    return ocho(hands, pile, options=dict.fromkeys(options.split(), True), **keys)


def test_a_position_states_a_house_rule_only_when_it_is_changed():
    reached = after(house("play_on challenge", "wild+4 r1 | g1"), "0 play wild+4 g")
    assert list(reached["options"])[4:] == ["challenge", "play_on"]
    has(reached, before="r", out=[])


def test_whole_moves_are_listed_with_the_call_that_is_due():
    position = house("multiples seven_zero last_call", "r7 g7 | g1 | b1")
    assert legal(position) == ["play r7 with 1 call", "play r7 with 2 call", "play r7 g7"]


def test_a_long_list_is_cut_short_but_keeps_the_plays_of_every_card():
    position = house("multiples seven_zero", "r7 r7 g7 g7 b7 b7 y7 y7 r1 wild" + " | g1" * 5, "r7")
    moves = legal(position)
    assert len(moves) == PLAYS_LISTED
    assert {"play r1", "play wild b", "play g7 r7 r7 g7 b7 b7 y7 y7 with 5"} <= set(moves)


def test_several_zeros_move_the_hands_once():
    position = house("multiples seven_zero", "r0 g0 b1 | g2 | y3")
    has(after(position, "0 play r0 g0"), hands=["y3", "b1", "g2"], colour="g")


def test_after_a_draw_the_drawn_card_comes_alone():
    assert legal(house("multiples", "g4 | g2", stock="r4"), "0 draw") == ["play r4", "pass"]


def test_the_dealer_is_asked_before_hands_move_and_after_a_missed_call():
    round_ = round_after(house("seven_zero last_call", "r7 b1 | g2", stock=STOCK))
    round_.make(Move("play", ("r7",), swap=1), (0,))
    assert (round_.question, round_.hands) == (Transfer(((0, 1), (1, 0))), [[1, 3, 4], [2]])
    round_.answer(None)
    assert list(round_.visible(0)) == [2]


def test_what_an_xray_showed_is_hidden_once_that_hand_moves_even_if_it_comes_back():
    position = house("seven_zero", "xray b1 b2 | r7 r7 y9 y9 y9 y9 | g3 | y4")
    there_and_back = ["0 play xray r", "1 play r7 with 2", "2 play r7 with 1"]
    seen = [round_after(position, *there_and_back[:count]).view(0).seen for count in (1, 2, 3)]
    assert list(seen[0]) == [1, 2, 3]
    assert seen[1] == seen[2] == {3: ["y4"]}


def test_a_jump_has_its_effect_from_the_jumpers_seat():
    game = load_position(house("jump_in last_call", "b1 | g2 | rskip r1 | y1", "rskip"))
    assert (game.legal(1), game.legal(2)) == ([], ["play rskip call"])
    game.apply(2, "play rskip call")
    has(game.position(), turn=0)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (house("", "b1 | r5"), "1 play r5", "It is not your turn."),
        (house("jump_in", "b1 | wild", "wild", colour="r"), "1 play wild g", "in on a wild."),
        (house("jump_in", "b1 | g1"), "1 play r5", "You do not hold Red 5."),
        (house("jump_in", "b1 | r5"), "-1 play r5", "It is not your turn."),
        (house("jump_in multiples", "b1 | r5 g5"), "1 play r5 g5", "Only one Red 5 can jump in."),
        (house("jump_in number_finish", "b1 | rrev", "rrev"), "1 play rrev", "must be a number."),
        (house("number_finish", "r+2 | g1", penalty=2, sender=1), "0 play r+2", "be a number."),
        (house("multiples", "r4 | g1"), "0 play r4 r4", "You do not hold another Red 4."),
        (house("seven_zero", "r7 r1 | g1 | g2"), "0 play r7", "add with 1 or with 2."),
        (house("seven_zero", "r7 r1 | g1"), "0 play r1 with 1", "so it names no seat."),
        (house("", "r7 r1 | g1"), "0 play r1 call", "There are no calls at this table."),
        (house("", "r7 r1 | g1"), "0 challenge", "Nothing can be challenged at this table."),
        (house("draw_until", "b1 b2 | g1", drew=True), "0 pass", "draw again."),
    ],
)
def test_a_refusal_names_the_rule(position, move, reason):
    assert refusal(position, move).endswith(reason)


def test_a_challenge_counts_a_dead_red_as_red_and_the_cards_of_a_missed_call():
    moves = "0 play wild+4 g", "1 challenge"
    has(after(house("challenge", "wild+4 deadred | g1", stock=STOCK), *moves), counts=[5, 1])
    position = house("challenge last_call", "wild+4 b1 | g1", stock=f"r1 {STOCK}")
    has(after(position, *moves), counts=[7, 1], turn=1)


def test_those_who_are_out_are_not_hit_peeked_at_swapped_with_or_passed_a_hand():
    def position(hand, colour="r"):
        hands = f"{hand} b1 b2 | | g1 g2 g3"
        return house("play_on seven_zero", hands, "b5", colour=colour, out=[1], stock=STOCK)

    has(after(position("booblue", "b"), "0 play booblue"), counts=[4, 0, 3], turn=2)
    assert list(round_after(position("xray"), "0 play xray r").view(0).seen) == [2]
    has(after(position("deadred"), "0 play deadred"), counts=[4, 0, 5])
    assert legal(position("r7")) == ["play r7 with 2"]
    has(after(position("r0"), "0 play r0"), hands=["g1 g2 g3", "", "b1 b2"])


def test_each_place_scores_the_seats_behind_it():
    round_ = round_after(house("play_on", "g1 | r1 | r2", turn=1), "1 play r1", "2 play r2")
    assert round_.standings() == (RoundScore(0, 3), RoundScore(2, 1), RoundScore(1, 2))


def test_a_blocked_round_keeps_its_places():
    round_ = round_after(house("play_on", "| g1 | g2", out=[0], turn=1), "1 draw", "2 draw")
    assert (round_.over, round_.winners, round_.points) == (True, (0,), 2)
    assert round_.standings() == (RoundScore(2, 1), RoundScore(0), RoundScore(0))


def test_card_points_are_itemised_and_a_partners_hand_is_not_shown():
    round_ = round_after(house("card_points teams", "r1 | g7 | wild | b+2"), "0 play r1")
    assert round_.standings() == (
        RoundScore(27),
        RoundScore(0, counted=(("g7", 7),)),
        RoundScore(27),
        RoundScore(0, counted=(("b+2", 20),)),
    )
