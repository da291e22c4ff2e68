"""What one seat can work out about the cards that it does not see."""

from collections import Counter
from math import prod
from random import Random

from engine.events import Drew, HandsMoved, Passed, Played
from engine.moves import Card
from engine.ocho.cards import COLOUR, COLOURS, OF_COLOUR, deck
from engine.ocho.events import Challenged
from engine.ocho.rules import OchoRound
from engine.ocho.view import OchoView

RuledOut = frozenset[Card]
"""The faces that one hidden card is thought not to have."""

_NOTHING: RuledOut = frozenset()


class OchoCardCounter:
    def __init__(self, view: OchoView) -> None:
        self._view = view
        whole = deck(view.options["specials"])
        in_sight = [*view.hand, *view.pile, *(card for seen in view.seen.values() for card in seen)]
        self.unseen = Counter(whole) - Counter(in_sight) or Counter(whole)
        self.hidden = {
            seat: hand[len(view.seen.get(seat, ())) :]
            for seat, hand in _ruled_out(view).items()
            if seat != view.seat
        }
        """For each other seat, one entry for each card that is not in sight."""
        self._shares: dict[RuledOut, dict[str | None, float]] = {}

    def share(self, colour: str, ruled_out: RuledOut = _NOTHING) -> float:
        """The chance that a hidden card has this colour."""
        if ruled_out not in self._shares:
            copies = dict.fromkeys([*COLOURS, None], 0)
            for card in self.unseen.keys() - ruled_out:
                copies[COLOUR[card]] += self.unseen[card]
            total = sum(copies.values()) or 1
            self._shares[ruled_out] = {each: count / total for each, count in copies.items()}
        return self._shares[ruled_out][colour]

    def lacks(self, seat: int, colour: str) -> float:
        """The chance that a seat holds no card of this colour."""
        if any(COLOUR[card] == colour for card in self._view.seen.get(seat, ())):
            return 0
        return prod(1 - self.share(colour, ruled_out) for ruled_out in self.hidden[seat])

    def deal(self, chance: Random) -> tuple[list[list[Card]], list[Card]]:
        """Hands and a stock that fit what has been seen."""
        view = self._view
        cards = list(self.unseen.elements())
        # A position may hold more copies of a card than the deck does.
        missing = sum(map(len, self.hidden.values())) - len(cards)
        cards += chance.choices(cards, k=max(0, missing))
        cards.sort(key=lambda _: chance.random())
        hands = [
            [*view.seen.get(seat, ()), *(_take(cards, each) for each in self.hidden[seat])]
            if seat in self.hidden
            else view.hand
            for seat in range(len(view.counts))
        ]
        return hands, cards[: view.stock]


def _take(cards: list[Card], ruled_out: RuledOut) -> Card:
    """The first card that fits. If none does, the guess was wrong, and any will do."""
    return cards.pop(next((at for at, card in enumerate(cards) if card not in ruled_out), 0))


def dealt_sizes(view: OchoView) -> list[int]:
    """How many cards each seat held before the first event."""
    sizes = view.counts.copy()
    for event in reversed(view.events):
        if isinstance(event, Played):
            sizes[event.seat] += len(event.cards)
        elif isinstance(event, Drew):
            sizes[event.seat] -= event.count
        elif isinstance(event, HandsMoved):
            for giver, size in [(giver, sizes[taker]) for giver, taker in event.routes]:
                sizes[giver] = size
    return sizes


def _ruled_out(view: OchoView) -> dict[int, list[RuledOut]]:
    """For each card of each hand, the faces that it cannot have. Older cards come first."""
    hands = {seat: [_NOTHING] * size for seat, size in enumerate(dealt_sizes(view))}
    lacking = _NOTHING
    for event in view.events:
        if isinstance(event, Played):
            hand = hands[event.seat]
            for card in event.cards:
                hand.pop(next((at for at, each in enumerate(hand) if card not in each), 0))
        elif isinstance(event, Drew):
            lacking = event.lacking
            older = [ruled_out | lacking for ruled_out in hands[event.seat]]
            hands[event.seat] = older + [_NOTHING] * event.count
        elif isinstance(event, Passed):
            # Few players keep a drawn card that fits.
            hands[event.seat][-1] = lacking
        elif isinstance(event, HandsMoved):
            hands |= {taker: hands[giver] for giver, taker in event.routes}
        elif isinstance(event, Challenged) and not event.guilty:
            hands[event.target] = [each | OF_COLOUR[event.colour] for each in hands[event.target]]
    return hands


def set_up(view: OchoView, hands: list[list[Card]], stock: list[Card]) -> OchoRound:
    """A round that matches this view, with these hands and this stock."""
    round_ = OchoRound(len(hands), view.options)
    round_.lay_out(hands, view.pile, stock)
    round_.turn, round_.drew, round_.colour = view.turn, view.drew, view.colour
    round_.direction, round_.penalty, round_.sender = view.direction, view.penalty, view.sender
    round_.before, round_.out = view.before, view.out
    return round_
