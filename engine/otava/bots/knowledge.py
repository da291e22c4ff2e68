"""What the seat on turn knows of the other hands.

Each shuffle puts a known batch of cards in the stock. Everyone sees how many a seat draws from that
batch, and which of them it lays, so how many it still holds of each batch is known exactly.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from random import Random

from engine.events import Drew, Played, Reshuffled, TurnedUp
from engine.moves import Card
from engine.otava.bots.finishing import FirstCards, starts
from engine.otava.cards import RANKS, value
from engine.otava.cardset import CARD, DECK, CardSet, as_set, each
from engine.otava.view import OtavaView

DEALS = 16
ENDGAME = 5
"""The next seat's ways out are looked for once it is down to this many cards."""
_SHORT_OF_A_RANK = 0.77
_RANK_SETS = [0b1111 << 4 * rank for rank in range(len(RANKS))]


@dataclass
class ShuffledBatch:
    cards: CardSet
    """The cards of one shuffle that have not been seen since."""
    held: Counter[int] = field(default_factory=Counter)
    """How many of them each other seat holds."""


class OtavaKnowledge:
    def __init__(self, view: OtavaView, chance: Random) -> None:
        self.view = view
        self.seat = view.turn
        self.hand, self.pile = as_set(view.hand), as_set(view.pile)
        seats = len(view.counts)
        self.others = [(self.seat + places) % seats for places in range(1, seats)]
        self.largest = max(self.others, key=view.counts.__getitem__)
        self.smallest = min(self.others, key=view.counts.__getitem__)
        self.batches = self._batches()
        self.maybe_in_stock = self.batches[-1].cards
        self._chance = chance

    def _batches(self) -> list[ShuffledBatch]:
        batches, pile = [ShuffledBatch(DECK)], list[Card]()
        for event in self.view.events:
            if isinstance(event, Drew):
                batches[-1].held[event.seat] += event.count
            elif isinstance(event, Played):
                pile += event.cards
                laid = as_set(event.cards)
                for batch in batches:
                    batch.held[event.seat] -= (batch.cards & laid).bit_count()
                    batch.cards &= ~laid
            elif isinstance(event, Reshuffled):
                batches.append(ShuffledBatch(as_set(pile[:-1])))
                del pile[:-1]
            elif isinstance(event, TurnedUp):
                pile.append(event.card)
                batches[0].cards &= ~as_set(pile)
        unseen = DECK & ~self.hand & ~self.pile
        for batch in batches:
            batch.cards &= unseen
        for seat in self.others:
            batches[0].held[seat] = self.view.counts[seat] - sum(b.held[seat] for b in batches[1:])
        if all(self._adds_up(batch) for batch in batches):
            return [batch for batch in batches[:-1] if batch.cards] + batches[-1:]
        # The round began from a position, so the events do not tell the whole pile.
        return [
            ShuffledBatch(unseen, Counter({seat: self.view.counts[seat] for seat in self.others}))
        ]

    def _adds_up(self, batch: ShuffledBatch) -> bool:
        held = [batch.held[seat] for seat in self.others]
        return min(held) >= 0 and sum(held) <= batch.cards.bit_count()

    def lacks(self, seat: int, cards: CardSet) -> float:
        """The chance that a seat holds none of these cards."""
        return prod(
            max(0, 1 - (batch.cards & cards).bit_count() / max(batch.cards.bit_count() - taken, 1))
            for batch in self.batches
            for taken in range(batch.held[seat])
        )

    def _expected(self, seat: int, cards: CardSet) -> float:
        return sum(batch.held[seat] * part(cards, batch.cards) for batch in self.batches)

    @cached_property
    def wanted(self) -> CardSet:
        """The ranks that the largest hand probably lacks."""
        return sum(r for r in _RANK_SETS if self._expected(self.largest, r) < _SHORT_OF_A_RANK)

    @cached_property
    def values(self) -> dict[int, float]:
        """What each other hand is worth, on average."""
        means = [worth(b.cards) / (b.cards.bit_count() or 1) for b in self.batches]
        return {
            seat: sum(b.held[seat] * mean for b, mean in zip(self.batches, means, strict=True))
            for seat in self.others
        }

    @cached_property
    def dangers(self) -> list[tuple[FirstCards, FirstCards]]:
        """How the next seat could go out, before and after its draw, in deals that fit."""
        following, found = self.others[0], []
        for _ in range(DEALS if self.view.counts[following] <= ENDGAME else 0):
            hands, stock = self.deal(self._chance, [following])
            hand = as_set(hands[following])
            source = stock[:1] or self._chance.sample(self.view.pile[:-1], len(self.view.pile) > 1)
            found.append((starts(hand), starts(hand | as_set(source))))
        return found

    def deal(self, chance: Random, seats: list[int]) -> tuple[dict[int, list[Card]], list[Card]]:
        """Hands for these seats, and a stock, that fit what has been seen."""
        hands: dict[int, list[Card]] = {seat: [] for seat in seats}
        for batch in self.batches:
            cards = cards_of(batch.cards)
            chance.shuffle(cards)
            for seat, hand in hands.items():
                hand += cards[: batch.held[seat]]
                del cards[: batch.held[seat]]
        return hands, cards[: self.view.stock]


def cards_of(cards: CardSet) -> list[Card]:
    return [CARD[card] for card in each(cards)]


def worth(cards: CardSet) -> int:
    return sum(map(value, cards_of(cards)))


def part(cards: CardSet, of: CardSet) -> float:
    """The chance that one of `of`, taken at random, is among these cards."""
    return (cards & of).bit_count() / (of.bit_count() or 1)
