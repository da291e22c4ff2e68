"""What a player does with their hand."""

from engine.moves import Card, Move
from tui.common.intents.base import Intent


class AtStep(Intent):
    """Something done with the hand. It is dropped if the table has moved on."""

    step: int


class PickCard(AtStep):
    """Add a card to the play or, if it is in the play, put it back with those after it."""

    card: Card
    copy: int
    """Which of the hand's equal cards, from 0."""


class TapCard(PickCard):
    """Where a play is usually one card, the first tap picks it and the second plays it."""


class PickLongest(AtStep):
    pass


class PutBack(AtStep):
    """Close any question, and put back all but the first `keep` cards of the play."""

    keep: int = 0


class Lay(AtStep):
    """Play the cards that are picked."""


class MakeMove(AtStep):
    """Make this move. If a play has yet to name a colour or a seat, that is asked first."""

    move: Move


class CallLastCard(AtStep):
    """It holds until a move is sent. A second call changes nothing, so none is undone by chance."""


class AskHint(AtStep):
    pass


HandIntent = PickCard | TapCard | PickLongest | PutBack | Lay | MakeMove | CallLastCard | AskHint
