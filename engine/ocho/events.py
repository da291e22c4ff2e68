"""What can happen in Ocho alone."""

from engine.events import Event, Forced, HandsMoved, Played, Targeted
from engine.messages import Text, msg, nmsg
from engine.moves import Card
from engine.ocho.cards import COLOUR_NAMES
from engine.teller import Teller


def name_direction(direction: int) -> Text:
    return msg("clockwise") if direction > 0 else msg("anticlockwise")


class PlayedWild(Played):
    colour: str

    def tell(self, teller: Teller) -> Text:
        cards, colour = teller.cards(self.cards), COLOUR_NAMES[self.colour]
        if self.seat == teller.you:
            return msg("You played {cards} and named {colour}", cards=cards, colour=colour)
        return msg(
            "{name} played {cards} and named {colour}",
            cards=cards,
            colour=colour,
            name=teller.names[self.seat],
        )

    def tell_after_draw(self, teller: Teller, count: int) -> Text:
        cards, colour = teller.cards(self.cards), COLOUR_NAMES[self.colour]
        if not count:
            if self.seat == teller.you:
                return msg(
                    "You found nothing to draw and played {cards} and named {colour}",
                    cards=cards,
                    colour=colour,
                )
            return msg(
                "{name} found nothing to draw and played {cards} and named {colour}",
                cards=cards,
                colour=colour,
                name=teller.names[self.seat],
            )
        if self.seat == teller.you:
            return nmsg(
                "You drew a card and played {cards} and named {colour}",
                "You drew {count} cards and played {cards} and named {colour}",
                count,
                cards=cards,
                colour=colour,
            )
        return nmsg(
            "{name} drew a card and played {cards} and named {colour}",
            "{name} drew {count} cards and played {cards} and named {colour}",
            count,
            cards=cards,
            colour=colour,
            name=teller.names[self.seat],
        )


class Skipped(Event):
    seat: int

    def tell(self, teller: Teller) -> Text:
        if self.seat == teller.you:
            return msg("You lost a turn")
        return msg("{name} lost a turn", name=teller.names[self.seat])


class Reversed(Event):
    direction: int

    def tell(self, teller: Teller) -> Text:
        return msg("Play now goes {direction}", direction=name_direction(self.direction))


class Returned(Targeted):
    """A Shield sent the penalty back."""

    penalty: int

    def tell(self, teller: Teller) -> Text:
        name, other = teller.names[self.seat], teller.names[self.target]
        if self.seat == teller.you:
            return msg("You sent +{penalty} back to {other}", other=other, penalty=self.penalty)
        if self.target == teller.you:
            return msg("{name} sent +{penalty} back to you", name=name, penalty=self.penalty)
        return msg(
            "{name} sent +{penalty} back to {other}", name=name, other=other, penalty=self.penalty
        )


class TookPenalty(Forced):
    def tell(self, teller: Teller) -> Text:
        if self.seat == teller.you:
            return nmsg(
                "You took the penalty: a card", "You took the penalty: {count} cards", self.count
            )
        return nmsg(
            "{name} took the penalty: a card",
            "{name} took the penalty: {count} cards",
            self.count,
            name=teller.names[self.seat],
        )


class Hit(Forced, kw_only=True):
    """A Dead Red or a Boo Blue made this seat draw."""

    by: Card

    def tell(self, teller: Teller) -> Text:
        card = teller.card(self.by)
        if self.seat == teller.you:
            return nmsg(
                "{card} hit you: a card", "{card} hit you: {count} cards", self.count, card=card
            )
        return nmsg(
            "{card} hit {name}: a card",
            "{card} hit {name}: {count} cards",
            self.count,
            card=card,
            name=teller.names[self.seat],
        )


class Peeked(Event):
    seat: int

    def tell(self, teller: Teller) -> Text:
        if self.seat == teller.you:
            return msg("You saw one card of each opponent")
        return msg("{name} saw one card of each opponent", name=teller.names[self.seat])


class JumpedIn(Event):
    """The play that follows was made out of turn."""

    seat: int

    def tell(self, teller: Teller) -> Text:
        if self.seat == teller.you:
            return msg("You jumped in")
        return msg("{name} jumped in", name=teller.names[self.seat])


class Called(Event):
    seat: int

    def tell(self, teller: Teller) -> Text:
        if self.seat == teller.you:
            return msg("You called: one card left")
        return msg("{name} called: one card left", name=teller.names[self.seat])


class MissedCall(Forced):
    def tell(self, teller: Teller) -> Text:
        if self.seat == teller.you:
            return nmsg(
                "You went down to one card without a call, which cost a card",
                "You went down to one card without a call, which cost {count} cards",
                self.count,
            )
        return nmsg(
            "{name} went down to one card without a call, which cost a card",
            "{name} went down to one card without a call, which cost {count} cards",
            self.count,
            name=teller.names[self.seat],
        )


class Swapped(HandsMoved):
    def tell(self, teller: Teller) -> Text:
        target = dict(self.routes)[self.seat]
        name, other = teller.names[self.seat], teller.names[target]
        if self.seat == teller.you:
            return msg("You swapped hands with {other}", other=other)
        if target == teller.you:
            return msg("{name} swapped hands with you", name=name)
        return msg("{name} swapped hands with {other}", name=name, other=other)


class Rotated(HandsMoved):
    direction: int

    def tell(self, teller: Teller) -> Text:
        direction = name_direction(self.direction)
        return msg("Every hand moved one seat {direction}", direction=direction)


class Challenged(Targeted):
    """`seat` challenged the Wild Draw 4 of `target`, who is guilty if they held `colour`."""

    guilty: bool
    colour: str

    def tell(self, teller: Teller) -> Text:
        name, other = teller.names[self.seat], teller.names[self.target]
        colour = COLOUR_NAMES[self.colour]
        if self.guilty:
            if self.seat == teller.you:
                return msg(
                    "You challenged {other}, who did hold {colour}", other=other, colour=colour
                )
            if self.target == teller.you:
                return msg("{name} challenged you, who did hold {colour}", name=name, colour=colour)
            return msg(
                "{name} challenged {other}, who did hold {colour}",
                name=name,
                other=other,
                colour=colour,
            )
        if self.seat == teller.you:
            return msg("You challenged {other}, who held no {colour}", other=other, colour=colour)
        if self.target == teller.you:
            return msg("{name} challenged you, who held no {colour}", name=name, colour=colour)
        return msg(
            "{name} challenged {other}, who held no {colour}", name=name, other=other, colour=colour
        )


class LostChallenge(Forced):
    def tell(self, teller: Teller) -> Text:
        if self.seat == teller.you:
            return nmsg(
                "You lost the challenge: a card",
                "You lost the challenge: {count} cards",
                self.count,
            )
        return nmsg(
            "{name} lost the challenge: a card",
            "{name} lost the challenge: {count} cards",
            self.count,
            name=teller.names[self.seat],
        )


class Lapsed(Event):
    """Someone went out while a penalty was pending, and play goes on without it."""

    penalty: int

    def tell(self, teller: Teller) -> Text:
        return msg("The penalty of {penalty} lapsed", penalty=self.penalty)
