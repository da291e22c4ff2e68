"""What the rules ask when they need chance or a hidden face, or move whole hands.

The rules never read a hidden face. At a table a dealer answers, and the answer goes into the log.
A copy that knows every face answers for itself: see `Round.settle`.
"""

from msgspec import Struct

from engine.moves import Card


class Shuffle(Struct, frozen=True):
    """Shuffle `cards` into the slots from `first` on. The answer is their faces, where known."""

    cards: tuple[Card, ...]
    first: int


class Pick(Struct, frozen=True):
    """The answer is one random number below each bound."""

    bounds: tuple[int, ...]


class Show(Struct, frozen=True):
    """Turn these slots face up for everyone. The answer is their faces."""

    slots: tuple[int, ...]


class Holds(Struct, frozen=True):
    """Does this seat hold any of these cards? The answer is yes or no."""

    seat: int
    cards: frozenset[Card]


class Transfer(Struct, frozen=True):
    """Whole hands are about to change seats. The answer is None, once their takers can use them."""

    routes: tuple[tuple[int, int], ...]
    """For each hand, who gives it and who takes it."""


Question = Shuffle | Pick | Show | Holds | Transfer
