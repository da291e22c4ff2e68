"""Names for seats, cards and moves, as one listener hears them."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct

from engine.messages import CardName, Series, Text, msg, pmsg
from engine.moves import Card, Move


class Teller(Struct, frozen=True):
    names: Sequence[str]
    you: int | None
    """The listener's seat. A sentence about that seat has a template of its own."""
    card: Callable[[Card], CardName]
    between_cards: Text
    colours: Mapping[str, Text]

    def cards(self, cards: Iterable[Card]) -> Text:
        return Series(map(self.card, cards), self.between_cards)

    def who(self, seat: int) -> Text:
        """A seat as a label, or at the head of a list. It is never the subject of a verb."""
        return pmsg("a seat's label", "You") if seat == self.you else self.names[seat]

    def whom(self, seat: int) -> Text:
        """A seat inside a list."""
        return pmsg("in a list of players", "you") if seat == self.you else self.names[seat]

    def move(self, move: Move) -> Text:
        """A move as an instruction, in lower case: "play Ocho Wild and name red"."""
        if move.verb != "play":
            return _BARE_MOVES[move.verb]
        cards = self.cards(move.cards)
        if move.colour:
            colour = self.colours[move.colour]
            if move.call:
                return msg("play {cards} and name {colour} and call", cards=cards, colour=colour)
            return msg("play {cards} and name {colour}", cards=cards, colour=colour)
        if move.swap is not None:
            name = self.names[move.swap]
            if move.call:
                return msg("play {cards} and swap with {name} and call", cards=cards, name=name)
            return msg("play {cards} and swap with {name}", cards=cards, name=name)
        if move.call:
            return msg("play {cards} and call", cards=cards)
        return msg("play {cards}", cards=cards)


_BARE_MOVES = {
    "draw": pmsg("a move", "draw"),
    "pass": pmsg("a move", "pass"),
    "challenge": pmsg("a move", "challenge"),
}
