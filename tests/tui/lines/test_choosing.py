"""Choosing a move by ear."""

import pytest

from engine.catalog import GAMES
from engine.match import Rules
from net.errors import Refused
from net.guest.match_scene import MatchScene
from net.protocol.messages import Chair
from tests.engine.positions import ocho, otava, round_after
from tui.common.controllers.hand import HandController
from tui.common.text.language import render_aloud
from tui.lines.choosing import Chooser
from tui.lines.telling import describe

NAMES = ("ana", "fox", "Mary Ann")
HUGE = " ".join(rank + suit for rank in "3456789" for suit in "cdhs")


class Listener:
    """Seat 0, which has just been offered its moves."""

    def __init__(self, position, *moves):
        view = round_after(position, *moves).view(0)
        self.match = MatchScene(
            id="m",
            rules=Rules(position["game"], position.get("options", {})),
            sealed=False,
            chairs=tuple(Chair(name, None, None) for name in NAMES[: len(view.counts)]),
            seat=0,
            round=1,
            scores=(0,) * len(view.counts),
            view=view,
            my_move=view.turn == 0,
            may_jump=view.twin is not None,
        )
        self.heard = []
        hand = HandController()
        hand.follow(self.match)
        self.chooser = Chooser(hand, lambda text: self.heard.append(render_aloud(text)))
        if view.turn == 0:
            self.chooser.offer()

    def types(self, *lines):
        *asked, move = map(self.chooser.take, lines)
        assert asked == [None] * len(asked)
        return str(move)


def house(hands, top, **options):
    return ocho(hands, top) | {"options": options}


def test_a_huge_hand_gets_a_short_prompt():
    seat = Listener(otava(f"{HUGE} | Kc | Kd", "2h"))
    lines = [*map(render_aloud, describe(seat.match, brief=True)), *seat.heard]
    assert max(len(line.split()) for line in lines) <= 65
    assert "Your hand: 28 cards. Type hand to hear them." in lines
    assert "9 of spades" in render_aloud([*describe(seat.match)][-1])


def test_after_a_draw_only_the_new_card_is_told_and_a_play_is_not_offered_in_pieces():
    position = otava("4h 5h 6h | 2c | 3c", "4d", stock="Kd")
    seat = Listener(position, "0 draw")
    assert [*map(render_aloud, describe(seat.match, brief=True))] == ["It is the King of diamonds."]
    assert seat.heard[-1] == "1: play 4 of hearts, 5 of hearts, 6 of hearts; 2: pass. Or type more."


def test_more_plays_are_numbered_on_and_a_long_one_can_be_heard_whole():
    seat = Listener(otava(f"{HUGE} | Kc | Kd", "2h"))
    first = seat.types("1")
    seat.chooser.more()
    offers = dict(each.split(": ") for line in seat.heard[1:] for each in line.split("; "))
    assert list(offers) == [str(number) for number in range(1, len(offers) + 1)]
    assert (
        len({seat.types(number) for number in offers}) == len(set(offers.values())) == len(offers)
    )
    assert seat.types("1") == first
    seat.chooser.explain("1")
    assert seat.types(seat.heard[-1].removeprefix("1: ").rstrip(".")) == first


@pytest.mark.parametrize("answer", ["3", "green", "G"])
def test_a_wild_is_one_offer_and_its_colour_is_asked_for_afterwards(answer):
    seat = Listener(ocho("wild b1 | g1", "r5"))
    assert seat.heard[-1] == "1: play Ocho Wild."
    assert seat.types("1", answer) == "play wild g"
    assert seat.heard[-1] == "1: red; 2: yellow; 3: green; 4: blue."


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("play Ocho Wild and name red", "play wild r"),
        ("play wild g", "play wild g"),
        ("Red 7", "play r7"),
        ("r7", "play r7"),
        ("draw", "draw"),
    ],
)
def test_a_whole_move_is_taken_as_it_is_even_in_the_middle_of_a_question(typed, move):
    seat = Listener(house("wild r7 b1 | g1", "r5", free_draw=True))
    assert seat.types(typed) == move
    assert seat.types("play wild", typed) == move


def test_a_draw_that_the_rules_forbid_is_refused():
    with pytest.raises(Refused, match="Red 7 fits"):
        Listener(ocho("r7 b1 | g1", "r5")).types("draw")


@pytest.mark.parametrize(
    "lines",
    [
        ("1", "2"),
        ("red 7", "mary ann"),
        ("play Red 7 and swap with Mary Ann",),
        ("r7 with mary",),
        ("play r7 with 2",),
    ],
)
def test_whom_to_swap_with_is_asked_or_named(lines):
    seat = Listener(house("r7 b1 b2 | g1 | g2 g3", "r5", seven_zero=True))
    assert seat.types(*lines) == "play r7 with 2"


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["1"], "play r7"),
        (["1 call"], "play r7 call"),
        (["play Red 7 and call"], "play r7 call"),
        (["call", "1"], "play r7 call"),
        (["2 call", "blue"], "play wild b call"),
        (["2", "blue, call"], "play wild b call"),
    ],
)
def test_the_call_is_the_players_to_make_or_forget(lines, move):
    seat = Listener(house("r7 wild | g1", "r5", last_call=True))
    assert "1 call" in seat.heard[1]
    assert seat.types(*lines) == move


def test_several_cards_are_offered_together_and_alone():
    seat = Listener(house("r7 g7 b1 | g1", "r5", multiples=True))
    assert seat.heard[-1] == "1: play Red 7, Green 7. Or type more."
    seat.chooser.more()
    assert seat.heard[-1] == "2: play Red 7."


def test_a_jump_is_one_word():
    position = house("r5 b1 | g1 | g2", "r5", jump_in=True)
    assert Listener(position | {"turn": 1}).types("jump") == "play r5"
    with pytest.raises(Refused, match="cannot jump"):
        Listener(position).types("jump")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("9", "no number 9"),
        ("9" * 4000, "no number"),
        ("blue 1", "does not fit"),
        ("x", "help"),
        ("play red 99", "no card called 'red 99'"),
        ("play wild draw 5", "no card called 'draw 5'"),
    ],
)
def test_a_wrong_line_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        Listener(ocho("r7 b1 | g1", "r5")).types(typed)


@pytest.mark.parametrize(
    "position", [ocho("rskip | g1", "r5"), otava("4h | 2c | 3c", "4d")], ids=GAMES
)
def test_every_card_can_be_explained(position):
    seat = Listener(position)
    for card in seat.match.rules.game.cards:
        seat.chooser.explain(card)
        name, _, does = seat.heard[-1].partition(": ")
        assert (name.isascii(), len(does) > 10) == (True, True)
