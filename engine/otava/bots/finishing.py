"""Every pile on which a small hand can go out. `search` finds only one way, on one pile."""

from functools import lru_cache
from typing import NamedTuple

from engine.otava.cardset import CardSet, any_suit, down, each, ranks, up

SMALL = 8
"""The largest hand to ask about: the work doubles with every card."""


class FirstCards(NamedTuple):
    """The cards that can begin a play of the whole hand, by the step that lays them."""

    in_suit: CardSet = 0
    """In a play of groups and runs in suit."""
    rising: CardSet = 0
    falling: CardSet = 0
    """In a pure run, by a step up, and by a step down."""

    def fit(self, top: CardSet, run: int) -> bool:
        above, beneath = up(top), down(top)
        return bool(
            (above | beneath | any_suit(top)) & self.in_suit
            or (any_suit(above) if run > 0 else above) & self.rising
            or (any_suit(beneath) if run < 0 else beneath) & self.falling
        )

    def tops(self) -> CardSet:
        """The top cards that let the hand out with no run going."""
        first = self.in_suit
        return up(first) | down(first) | any_suit(first) | down(self.rising) | up(self.falling)


_NONE = FirstCards()


@lru_cache(maxsize=1 << 13)
def starts(hand: CardSet) -> FirstCards:
    if hand.bit_count() == 1:
        return FirstCards(hand, hand, hand)
    held = ranks(hand)
    if (held & ~up(held)).bit_count() > 1:
        return _NONE
    in_suit = rising = falling = 0
    for card in each(hand):
        rest = starts(hand ^ card)
        if any(rest):
            above, beneath = up(card), down(card)
            if (above | beneath | any_suit(card)) & rest.in_suit:
                in_suit |= card
            if any_suit(above) & rest.rising or beneath & rest.falling:
                rising |= card
            if any_suit(beneath) & rest.falling or above & rest.rising:
                falling |= card
    return FirstCards(in_suit, rising, falling)
