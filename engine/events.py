"""The public events of a round, and the sentence that tells each one."""

import re

from msgspec import Struct

from engine.messages import Text, msg, nmsg
from engine.moves import Card
from engine.teller import Teller

_PLACES = (
    msg("first place"),
    msg("second place"),
    msg("third place"),
    msg("fourth place"),
    msg("fifth place"),
    msg("sixth place"),
)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


class Event(Struct, gc=False, tag_field="kind", tag=_snake_case):
    """A front end tells events apart by their type, or outside Python by their `kind`."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def tell(self, teller: Teller) -> Text:
        """A sentence, without its full stop."""
        raise NotImplementedError


class TurnedUp(Event):
    card: Card

    def tell(self, teller: Teller) -> Text:
        return msg("The dealer turned up {card}", card=teller.card(self.card))


class Played(Event):
    seat: int
    cards: tuple[Card, ...]

    def tell(self, teller: Teller) -> Text:
        cards = teller.cards(self.cards)
        if self.seat == teller.you:
            return msg("You played {cards}", cards=cards)
        return msg("{name} played {cards}", cards=cards, name=teller.names[self.seat])

    def tell_after_draw(self, teller: Teller, count: int) -> Text:
        cards = teller.cards(self.cards)
        if not count:
            if self.seat == teller.you:
                return msg("You found nothing to draw and played {cards}", cards=cards)
            return msg(
                "{name} found nothing to draw and played {cards}",
                cards=cards,
                name=teller.names[self.seat],
            )
        if self.seat == teller.you:
            return nmsg(
                "You drew a card and played {cards}",
                "You drew {count} cards and played {cards}",
                count,
                cards=cards,
            )
        return nmsg(
            "{name} drew a card and played {cards}",
            "{name} drew {count} cards and played {cards}",
            count,
            cards=cards,
            name=teller.names[self.seat],
        )

    def tell_before_draw(self, teller: Teller, count: int) -> Text:
        cards = teller.cards(self.cards)
        if not count:
            if self.seat == teller.you:
                return msg("You played {cards} and found nothing to draw", cards=cards)
            return msg(
                "{name} played {cards} and found nothing to draw",
                cards=cards,
                name=teller.names[self.seat],
            )
        if self.seat == teller.you:
            return nmsg(
                "You played {cards} and drew a card",
                "You played {cards} and drew {count} cards",
                count,
                cards=cards,
            )
        return nmsg(
            "{name} played {cards} and drew a card",
            "{name} played {cards} and drew {count} cards",
            count,
            cards=cards,
            name=teller.names[self.seat],
        )


class Drew(Event):
    seat: int
    count: int
    lacking: frozenset[Card] = frozenset()
    """The cards that the seat cannot hold, if its draw was legal. The audit checks this."""

    def tell(self, teller: Teller) -> Text:
        if not self.count:
            if self.seat == teller.you:
                return msg("You found nothing to draw")
            return msg("{name} found nothing to draw", name=teller.names[self.seat])
        if self.seat == teller.you:
            return nmsg("You drew a card", "You drew {count} cards", self.count)
        return nmsg(
            "{name} drew a card",
            "{name} drew {count} cards",
            self.count,
            name=teller.names[self.seat],
        )


class Forced(Drew):
    """Cards that a seat was made to take."""


class Targeted(Event):
    """One seat did something to another, such as returning a penalty."""

    seat: int
    target: int


class HandsMoved(Event):
    seat: int
    routes: tuple[tuple[int, int], ...]
    """For each hand that moved, who gave it and who took it."""


class Passed(Event):
    seat: int

    def tell(self, teller: Teller) -> Text:
        if self.seat == teller.you:
            return msg("You passed")
        return msg("{name} passed", name=teller.names[self.seat])

    def tell_after_draw(self, teller: Teller, count: int) -> Text:
        if not count:
            if self.seat == teller.you:
                return msg("You found nothing to draw and passed")
            return msg("{name} found nothing to draw and passed", name=teller.names[self.seat])
        if self.seat == teller.you:
            return nmsg("You drew a card and passed", "You drew {count} cards and passed", count)
        return nmsg(
            "{name} drew a card and passed",
            "{name} drew {count} cards and passed",
            count,
            name=teller.names[self.seat],
        )


class Reshuffled(Event):
    def tell(self, teller: Teller) -> Text:
        return msg("The pile was shuffled into a new stock")


class WentOut(Event):
    seat: int
    place: int | None = None
    """From 1, in a round that is played for places."""

    def tell(self, teller: Teller) -> Text:
        if self.place:
            place = _PLACES[self.place - 1]
            if self.seat == teller.you:
                return msg("You went out in {place}", place=place)
            return msg("{name} went out in {place}", place=place, name=teller.names[self.seat])
        if self.seat == teller.you:
            return msg("You went out")
        return msg("{name} went out", name=teller.names[self.seat])


class Blocked(Event):
    def tell(self, teller: Teller) -> Text:
        return msg("The round is blocked: it can go no further")
