"""Everything that a page can ask for. Most come to it inside a button, and are sent back as is."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.moves import Card, Move
from net.protocol import messages as m


class _Ask(Struct, tag=True, tag_field="ask"):
    pass


class Ping(_Ask):
    pass


class Prefer(_Ask):
    """The page keeps these, and says them whenever it connects."""

    colour_blind: bool = False
    by_suit: bool = False


class Answer(_Ask):
    """To the question at the entrance."""

    text: str


class Say(_Ask):
    id: Annotated[str, Meta(max_length=32)]
    """A line that is sent again, because the page heard no receipt, is said once."""
    text: str


class Request(_Ask):
    """Passed on to the table, which knows who may ask for what."""

    request: m.Request


class Set(_Ask):
    """One field of the lobby's form."""

    name: str
    value: str


class Do(_Ask):
    what: Literal["start", "go-on", "leave"]


class AtStep(_Ask):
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


Ask = Ping | Prefer | Answer | Say | Request | Set | Do | Tap | Build | Make | Call | Longest | Hint
