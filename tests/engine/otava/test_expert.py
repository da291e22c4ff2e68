"""What Otava's expert works out, and when it gives way."""

from itertools import islice
from random import Random

import pytest

from engine.events import Passed
from engine.match import Rules
from engine.moves import PASS
from engine.otava.bots.expert import PATIENCE, expert, gives_way
from engine.otava.bots.features import features
from engine.otava.bots.finishing import starts
from engine.otava.bots.knowledge import OtavaKnowledge
from engine.otava.cards import CARDS, run_on
from engine.otava.cardset import BIT, as_set
from engine.otava.search import way_out
from engine.view import Stakes
from tests.engine.positions import otava, round_after
from tests.engine.tables import moments


def test_the_piles_that_let_a_hand_out_are_those_on_which_the_search_finds_a_way():
    chance, ways = Random(0), 0
    for _ in range(1500):
        *hand, beneath, top = chance.sample(CARDS[-8:] + CARDS[:8], chance.randint(3, 9))
        found = bool(way_out(hand, [beneath, top]))
        assert starts(as_set(hand)).fit(BIT[top], run_on([beneath, top])) == found
        ways += found
    assert 100 < ways < 1400


def test_how_many_of_each_shuffle_a_seat_holds_is_known_exactly():
    most_batches = 0
    for round_ in islice(moments(Rules("otava"), 4, Random(1)), 0, 400, 9):
        if not round_.over:
            known = OtavaKnowledge(round_.view(round_.turn), Random(0))
            most_batches = max(most_batches, len(known.batches))
            for batch in known.batches:
                for seat in known.others:
                    hand = as_set(round_.known(round_.hands[seat]))
                    assert (hand & batch.cards).bit_count() == batch.held[seat]
    assert most_batches > 2


@pytest.mark.parametrize(("other", "gives"), [("2c 2d 2h", False), ("2c 2d 2h Ah As Kh 9s", True)])
def test_where_there_is_no_room_only_the_largest_hand_goes_on_gathering(other, gives):
    position = otava(
        f"5d 6d 7d 8d Qc 3h | {other} | Kd", "Qs", stock="9c 9d 9h 4c 4d 4h", drew=True
    )
    view = round_after(position).view(0)
    assert gives_way(view) == gives
    assert not gives or str(expert(view, Random(0))) == "play Qc"


def test_in_a_very_long_round_even_a_well_joined_hand_is_laid():
    round_ = round_after(otava("5d 6d 7d 8d 9d Qc Qh | 2c 2d | Kd Ks", "4d", stock="9c", drew=True))
    round_.events += [Passed(1)] * PATIENCE * 3
    assert str(expert(round_.view(0), Random(0))) == "play 5d 6d 7d 8d 9d"


def test_in_the_last_round_it_knows_whose_going_out_would_cost_it_the_match():
    round_ = round_after(otava("5d 6d Qc | 2c 2d 2h 2s 3c | Kd Kh Ks", "Qs", drew=True))
    round_.stakes = Stakes((300, 0, 290), rounds_left=1)
    *_, ours, _, if_next_wins, _, if_smallest_wins = features(
        OtavaKnowledge(round_.view(0), Random(0)), PASS
    )["points"]
    assert min(ours, if_next_wins) > 0.6 > 0.2 > if_smallest_wins
