"""What one seat can work out about the cards that it does not see."""

from random import Random

from engine.events import Passed, Played, Reshuffled, TurnedUp
from engine.moves import Card
from engine.otava.cardset import CARD, DECK, CardSet, as_set, each
from engine.otava.chain import Chain
from engine.view import View


class OtavaCardCounter:
    """After a reshuffle the stock is the old pile, so every other unseen card is in a hand."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.next_seat = (view.turn + 1) % len(view.counts)
        self._passed_on: list[Card] = []
        """The top of the pile on which the next seat passed, if that was its latest move."""
        pile: list[Card] = []
        shuffled = None
        for event in view.events:
            if isinstance(event, Played):
                pile += event.cards
                if event.seat == self.next_seat:
                    self._passed_on = []
            elif isinstance(event, Passed) and event.seat == self.next_seat:
                self._passed_on = pile[-2:]
            elif isinstance(event, Reshuffled):
                shuffled, pile = pile[:-1], pile[-1:]
            elif isinstance(event, TurnedUp):
                pile.append(event.card)

        self.unseen = DECK & ~as_set([*view.hand, *view.pile])
        self.maybe_in_stock = self.unseen if shuffled is None else self.unseen & as_set(shuffled)
        if self.maybe_in_stock.bit_count() < view.stock:
            # The round began from a position, so the events do not tell the whole pile.
            self.maybe_in_stock = self.unseen

    def held(self, cards: CardSet) -> float:
        """How many of these cards the other hands hold, on average."""
        in_stock = self.drawn(cards) * self._view.stock
        return (cards & self.unseen).bit_count() - in_stock

    def drawn(self, cards: CardSet) -> float:
        """The chance that a card drawn from this stock is one of these."""
        return (cards & self.maybe_in_stock).bit_count() / (self.maybe_in_stock.bit_count() or 1)

    def deal(self, chance: Random) -> tuple[list[Card], list[Card]]:
        """A hand for the next seat, and a stock, that fit what has been seen."""
        stock = [CARD[card] for card in each(self.maybe_in_stock)]
        stock = chance.sample(stock, min(self._view.stock, len(stock)))
        held = [CARD[card] for card in each(self.unseen ^ as_set(stock))]
        chance.shuffle(held)
        if self._passed_on:
            # It drew and passed, so it probably holds nothing that it could have laid.
            fitting = Chain.on(self._passed_on).followers(held)
            held.sort(key=fitting.__contains__)
        return held[: self._view.counts[self.next_seat]], stock
