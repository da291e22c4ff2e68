"""A match under way, apart from the viewer's hand."""

from typing import Literal

from msgspec import Struct

from engine.messages import Text


class TableSeat(Struct):
    name: str
    bot: bool
    notes: list[str]
    trouble: bool
    count: int | None
    seen: list[str]
    score: int | None
    on_turn: bool
    said: str
    """All of the above, for a screen reader."""


class Middle(Struct):
    stock: int
    pile: list[str]
    """The top card is last."""
    about: Text
    said: str
    heaped: bool
    """Only the top card matters."""
    facts: list[Text]
    tint: str = ""
    """The face whose colour is in force."""
    direction: int = 0
    penalty: int = 0


class StatusLine(Struct):
    text: str
    tone: Literal["panel", "lit", "alarm"]
    seconds: int | None
    """Left on the clock."""
    detail: str = ""


class Words(Struct):
    text: str
    card: str | None


class Motion(Struct):
    """Cards that change places. A place is a seat's number, "stock" or "pile"."""

    event: int
    source: str
    target: str
    cards: list[str | None]
    """None is face down."""
