"""Building a play one card at a time, as a front end that knows no game does."""

from itertools import islice
from random import Random

import pytest

from engine import IllegalMove
from engine.catalog import GAMES
from engine.moves import DRAW, Move
from tests.engine.positions import ocho, otava, round_after
from tests.engine.tables import HOUSE_TABLES, moments

TELLER = GAMES["ocho"].teller(["fox", "owl", "elk", "ant", "bee", "cat"], 0)


def built(view, move=None):
    """Every move that a front end can arrive at."""
    draft = view.draft(TELLER, move)
    assert set(draft.more) | set(draft.why_not) == set(view.hand)
    if move is None:
        yield from view.other_moves()
    if draft.ask:
        yield from (view.draft(TELLER, offer.move).called() for offer in draft.ask.offers)
    elif draft.move.cards:
        yield draft.called()
    for card in draft.more:
        yield from built(view, Move("play", (*draft.move.cards, card)))


@pytest.mark.parametrize(("rules", "seats"), HOUSE_TABLES[::4])
def test_the_moves_that_can_be_built_are_the_legal_ones(rules, seats):
    for round_ in islice(moments(rules, seats, Random(0)), 0, 60, 6):
        for view in () if round_.over else map(round_.view, range(seats)):
            if len(legal := view.legal()) <= 100:
                assert set(built(view)) == set(legal)


def test_a_seven_asks_for_a_seat_and_then_the_call_is_due():
    options = dict.fromkeys(["multiples", "seven_zero", "last_call"], True)
    view = round_after(ocho("r7 g7 b1 | g1 | g2 g3", "r5", options=options)).view(0)
    draft = view.draft(TELLER, Move("play", ("r7",)))
    assert (draft.more, draft.call_due, draft.ask.about) == (("g7",), False, "seat")
    assert str(draft.why_not["b1"]) == "Only cards of one number can be played together."
    ask = view.draft(TELLER, Move("play", ("r7", "g7"))).ask
    assert [str(offer.label) for offer in ask.offers] == ["owl, a card", "elk, 2 cards"]
    draft = view.draft(TELLER, ask.offers[1].move)
    assert (draft.ask, str(draft.called())) == (None, "play r7 g7 with 2 call")


def test_a_beginning_that_leads_nowhere_is_refused():
    view = round_after(otava("4h 9c | 2c | 3c", "4d")).view(0)
    assert view.other_moves() == [DRAW]
    with pytest.raises(IllegalMove, match="9♣ does not fit"):
        view.draft(TELLER, Move("play", ("4h", "9c")))
