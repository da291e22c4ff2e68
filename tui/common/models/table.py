"""A match under way, apart from the viewer's hand and the score sheet."""

from typing import Literal

from msgspec import Struct

from engine.messages import Text
from engine.moves import Card
from tui.common.intents.base import Request
from tui.common.models.evening import Podium
from tui.common.models.parts import Button, Remark, Tone

Place = int | Literal["stock", "pile"]
StatusKind = Literal[
    "lost",
    "awaited",
    "paused",
    "outcome",
    "absent",
    "dealing",
    "checking",
    "sitting-out",
    "autopilot",
    "turn",
    "jump",
    "waiting",
]


class StatusLine(Struct, frozen=True):
    """The one thing most worth saying now. It names no key or button."""

    kind: StatusKind
    text: Text
    tone: Literal["panel", "lit", "alarm"] = "panel"
    detail: Text = ""
    """What the viewer can do on their turn."""
    seconds: int | None = None
    """Left on the clock that belongs with this line, if one runs."""
    countdown: Text = ""
    """That clock in words, between rounds."""
    progress: float | None = None
    """Of a shuffle, from 0 to 1."""


class MatchFact(Struct):
    """One part of the heading, such as the round."""

    text: Text
    short: Text
    tone: Tone = "plain"


class TableSeat(Struct, kw_only=True):
    number: int
    name: str
    bot: bool
    notes: list[Text]
    """The most important is first."""
    short_notes: list[Text]
    """The same notes, in fewer letters."""
    unattended: bool
    """Its player is not there, or not playing."""
    count: int | None
    seen: list[Card]
    score: int | None
    on_turn: bool
    said: Text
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


class Motion(Struct):
    """Cards that change places. A place is a seat's number, "stock" or "pile"."""

    event: int
    """The index of the event that moves them."""
    source: Place
    target: Place
    cards: list[Card | None]
    """None is face down."""


class SeatOffer(Struct):
    """A watcher who has the name of an absent player, and whom the viewer may give that seat."""

    watcher: str
    absent: str
    ask: Request


class WaitChoice(Struct):
    """A sealed deal needs someone who is away, and the viewer may wait for them or deal again."""

    title: Text
    text: Text
    wait: Request
    deal_again: Request


TableAction = Literal[
    "play again",
    "next match",
    "change the game",
    "podium",
    "back to the lobby",
    "leave",
    "next round",
    "wait for the others",
    "ask for a seat",
    "wait for a seat",
    "take back the cards",
    "pause",
    "resume",
]


class TableButton(Button, kw_only=True):
    action: TableAction
    """Lets a front end give the button a key, or a label in its own style."""


class TableModel(Struct, kw_only=True):
    game: Text
    facts: list[MatchFact]
    """The most important is first, so a front end that is short of room drops the last."""
    seats: list[TableSeat]
    notices: list[Remark]
    """What is unusual about this deal."""
    seat_offers: list[SeatOffer]
    wait_choice: WaitChoice | None
    podium: Podium | None
    """Once the viewer is done with the scores of the evening's last match."""
    pause: TableButton | None
    """None unless the viewer may pause the table, or resume it."""
    buttons: list[TableButton]
    """What the viewer can do now instead of playing cards."""
