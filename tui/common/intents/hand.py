"""What a player does with their hand."""

from engine.moves import Card, Move
from tui.common.intents.base import Intent


class AtStep(Intent):
    """Something done with the hand. It is dropped if the table has moved on."""

    step: int


class Tap(AtStep):
    card: Card
    copy: int
    """Which of the hand's equal cards, from 0."""


class Build(AtStep):
    """Go on from this beginning of a play, or with None put all the cards back."""

    move: Move | None


class Make(AtStep):
    """Make this move, once all that it needs has been asked."""

    move: Move


class Call(AtStep):
    pass


class Longest(AtStep):
    pass


class Hint(AtStep):
    pass


HandIntent = Tap | Build | Make | Call | Longest | Hint
