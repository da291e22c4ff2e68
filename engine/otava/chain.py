"""A play, built card by card. This is the one statement of which card may follow which."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from engine.errors import IllegalMove
from engine.messages import Text, any_of, capitalised, full_stop, msg
from engine.moves import Card
from engine.otava.cards import SUITS, beside, name_card, name_rank, run_on, step

_NO_STEP = msg("the card does not fit")
_GROUP_OFF_SUIT = msg("a group cannot join a run that changed suit")
_RUN_OFF_SUIT = msg("with a group, the whole run is in suit")
_TURN_OFF_SUIT = msg("a run turns round in suit")
_START_OFF_SUIT = msg("a run starts in suit")


class Chain(Struct, frozen=True):
    """Every beginning of a legal play is itself legal, so a chain can always be laid as it is."""

    top: Card
    run: int
    """Which way the last step went: 1, -1, or 0 if it was no run."""
    cards: tuple[Card, ...] = ()
    grouped: bool = False
    off_suit: bool = False

    @classmethod
    def on(cls, pile: Sequence[Card]) -> Self:
        return cls(pile[-1], run_on(pile))

    def _fault(self, card: Card) -> Text | None:
        way = step(self.top, card)
        if way is None or card in self.cards:
            return _NO_STEP
        if way == 0:
            return _GROUP_OFF_SUIT if self.off_suit else None
        if card[-1] == self.top[-1]:
            return None
        if self.grouped:
            return _RUN_OFF_SUIT
        if way == self.run:
            return None
        return _TURN_OFF_SUIT if self.run else _START_OFF_SUIT

    def why_not(self, card: Card) -> Text | None:
        """Why this card cannot come next, and what can; None if it can."""
        if card in self.cards:
            return msg("the {card} is in this play already", card=name_card(card))
        if not (fault := self._fault(card)):
            return None
        if fault is _NO_STEP:
            fault = msg("the {card} does not fit", card=name_card(card))
        top, allowed = name_card(self.top), self.allows()
        return msg("{reason}: the {top} takes {allowed}", reason=fault, top=top, allowed=allowed)

    def allows(self) -> Text:
        """The cards that can come next, in words."""
        ranks, cards = [], []
        for way in (0, -1, 1):
            near = beside(self.top, way)
            others = {near[:-1] + suit for suit in SUITS} - {near}
            if self.followers(others):
                ranks.append(msg("any {rank}", rank=name_rank(near[:-1])))
            elif way and self.followers([near]):
                cards.append(msg("the {card}", card=name_card(near)))
        return any_of(ranks + cards or [msg("nothing more")])

    def followers(self, hand: Iterable[Card]) -> list[Card]:
        """The cards of a hand that can come next."""
        return [card for card in hand if self._fault(card) is None]

    def then(self, card: Card) -> Self:
        if self._fault(card) and (reason := self.why_not(card)):
            raise IllegalMove(full_stop(capitalised(reason)))
        way = step(self.top, card) or 0
        return type(self)(
            card,
            way,
            (*self.cards, card),
            grouped=self.grouped or way == 0,
            off_suit=self.off_suit or (way != 0 and card[-1] != self.top[-1]),
        )
