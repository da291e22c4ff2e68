"""A play that is being built one card at a time, as data that names no game.

The hand controller keeps only the unfinished move, and asks `View.draft` how it can go on.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.messages import Text
from engine.moves import Card, Move


class Offer(Struct, frozen=True):
    word: str
    """As the notation has it: a colour's letter, or a seat's number."""
    label: Text
    move: Move
    """The play with this answer in it."""


class Ask(Struct, frozen=True):
    about: Literal["colour", "seat"]
    question: Text
    offers: tuple[Offer, ...]


class Draft(Struct, frozen=True):
    move: Move
    more: tuple[Card, ...]
    """The cards of the hand that can come next."""
    why_not: dict[Card, Text]
    """For each of its other cards, why it cannot."""
    ask: Ask | None
    """What must be answered, if the play is to end here."""
    call_due: bool
    """Ending here leaves one card. The player may forget to call, and pay for it."""

    def called(self) -> Move:
        return replace(self.move, call=self.call_due)
