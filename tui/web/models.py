"""Everything that a page is sent. `page/models.d.ts` is made from this file, for `tsc`.

All text is plain, and ready to show. A card is the name of one of the deck's faces.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from engine.messages import Text
from tui.common.intents.base import Intent
from tui.common.models.evening import Podium
from tui.common.models.hand import Hand
from tui.common.models.options import Fieldset
from tui.common.models.parts import Button, Grid, Remark
from tui.common.models.sheet import ScoreSheet
from tui.common.models.table import Middle, Motion, StatusLine, TableSeat


class Face(Struct):
    name: Text
    """As it is said aloud."""
    layout: Literal["badge", "pips"]
    ink: str
    paper: str
    sign: str
    """A figure, or the name of a picture in `page/cards/art.js`."""
    family: str = ""
    """A colour's letter, or a suit's: it tells cards apart with no help from colour."""
    label: Text = ""
    rainbow: tuple[str, ...] = ()


# What is sent. The latest of each kind stands until the next.


class Sent(Struct, tag=True, kw_only=True):
    pass


class CardFaces(Sent, tag="Deck"):
    faces: dict[str, Face]
    back: tuple[str, str]
    """Ink and paper."""


class Prose(Struct):
    """One element of a page of rules."""

    tag: str
    children: list["Prose | str"]


class Example(Struct):
    cards: list[str]
    title: Text
    text: Text


class Rulebook(Sent):
    examples: list[Example]
    pages: list[Prose]


class Said(Struct):
    number: int
    name: str
    text: str
    mine: bool


class ChatPanel(Sent, tag="Chat"):
    lines: list[Said]
    reactions: tuple[Text, ...]
    longest: int


class Entrance(Sent):
    title: Text
    game: Text
    cards: list[str]
    question: Literal["name", "code"]
    label: Text
    text: Text
    value: str
    problem: Text
    small_print: list[Text]
    tries: int


class Parting(Struct):
    title: Text
    text: Text
    stay: Text
    leave: Button


class Words(Struct):
    """A stretch of a sentence, and the card that it names, if any."""

    text: str
    card: str | None


class Farewell(Sent):
    title: Text
    text: Text
    afterwards: Literal["wait", "offer", "nothing"]
    """The page waits for the table to come back, or offers to go to it, or neither."""


class Reminder(Struct):
    text: Text
    answer: Button


class SeatedPage(Sent):
    title: Text
    """For the tab."""
    heading: Text
    subheading: Text
    menu: list[Button]
    leave: Intent
    parting: Parting | None
    """What to ask before leaving."""
    chat: bool
    """Whether to offer it."""


class SeatRow(Struct):
    name: str
    bot: bool
    notes: Sequence[Text]
    levels: Sequence[Button]
    tools: list[Button]


class LessonRow(Struct):
    title: Text
    state: Text
    open: Intent
    next: bool
    """It is the one to take now."""


class LessonList(Struct):
    about: Text
    rows: list[LessonRow]


class Application(Struct):
    """Someone who has asked to join the club."""

    title: Text
    text: Text
    buttons: list[Button]


class LobbyPage(SeatedPage, tag="Lobby"):
    club: Text
    application: Application | None
    terms: list[Text]
    cards: list[str]
    primer: Text
    dealer: Text
    chairs: list[SeatRow]
    free: int
    watchers: Text
    seating: list[Button]
    form: Sequence[Fieldset]
    grids: list[Grid]
    reading: Intent | None
    """Sent when a panel opens, so that whoever runs the table is not taken for idle."""
    reminder: Reminder | None
    """The same as `state`, if it must show even over a panel."""
    state: Remark
    buttons: list[Button]
    lessons: LessonList | None


class Study(Struct):
    """What a table has if it shows a lesson or a review."""

    caption: list[Remark]
    close: Intent


class TablePage(SeatedPage, tag="Table"):
    deal: str
    """Changes with each deal."""
    seats: list[TableSeat]
    me: int | None
    my_turn: bool
    middle: Middle | None
    call: StatusLine
    hand: Hand
    story: list[list[Words]]
    events: int
    news: list[str]
    """The last of the `events`, one sentence each."""
    motions: list[Motion]
    sheet: ScoreSheet
    podium: Podium | None
    between_rounds: bool
    if_host_is_lost: Farewell | None
    study: Study | None = None


# These are told once.


class Pong(Sent):
    pass


class Notice(Sent):
    text: Text


class Receipt(Sent):
    id: str
    problem: Text


Screen = Entrance | LobbyPage | TablePage
Message = Screen | CardFaces | Rulebook | ChatPanel | Pong | Notice | Receipt | Farewell
