"""Everything that a page is sent. `page/models.d.ts` is made from this file, for `tsc`.

All text is plain, and ready to show. A card is the name of one of the deck's faces.
"""

from typing import Literal

from msgspec import Struct

from tui.web.intents import Ask

Tone = Literal["plain", "good", "warning", "bad"]


class Button(Struct):
    label: str
    ask: Ask | None
    """None while it cannot be pressed."""
    main: bool = False
    key: str = ""
    pressed: bool | None = None
    """Of a button that stays down."""


class Remark(Struct):
    text: str
    tone: Tone = "plain"


class Grid(Struct):
    """A small table of figures."""

    title: str
    headings: list[str]
    rows: list[list[str]]


# Cards


class Face(Struct):
    name: str
    """As it is said aloud."""
    layout: Literal["badge", "pips"]
    ink: str
    paper: str
    sign: str
    """A figure, or the name of a picture in `page/cards/art.js`."""
    family: str = ""
    """A colour's letter, or a suit's: it tells cards apart with no help from colour."""
    label: str = ""
    rainbow: tuple[str, ...] = ()


class Held(Struct):
    id: str
    card: str
    about: str
    tap: Ask | None
    dim: bool
    picked: int
    """Its place in the play that is being built, from 1, or 0."""


# The lobby


class Chair(Struct):
    name: str
    bot: bool
    notes: list[str]
    levels: list[Button]
    tools: list[Button]


class Field(Struct):
    name: str
    label: str
    meaning: str
    kind: Literal["switch", "number", "choice"]
    value: str
    choices: list[tuple[str, str]]
    """Each value and its label. For a number, they are suggestions."""
    unavailable: str
    problem: str
    """Why the last value was refused."""


class Fieldset(Struct):
    title: str
    fields: list[Field]
    folded: bool


# The table


class Seat(Struct):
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
    about: str
    said: str
    heaped: bool
    """Only the top card matters."""
    facts: list[str]
    tint: str = ""
    """The face whose colour is in force."""
    direction: int = 0
    penalty: int = 0


class Call(Struct):
    text: str
    tone: Literal["panel", "lit", "alarm"]
    seconds: int | None
    """Left on the clock."""
    detail: str = ""


class Choice(Struct):
    button: Button
    face: str
    """The face whose colours it takes, if any."""


class Question(Struct):
    text: str
    card: str
    choices: list[Choice]
    cancel: Ask


class Hand(Struct):
    cards: list[Held]
    laying: list[str]
    second_tap_plays: bool
    note: Remark
    buttons: list[Button]
    draw: Ask | None
    put_back: Ask | None
    question: Question | None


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


class Standing(Struct):
    name: str
    bot: bool
    notes: list[str]
    won: bool
    cards: list[str]
    counted: str
    gain: str
    total: int


class Sheet(Struct):
    title: str
    won: bool
    standings: list[Standing]
    remarks: list[Remark]
    grids: list[Grid]
    buttons: list[Button]


# What is sent. The latest of each kind stands until the next.


class Sent(Struct, tag=True, kw_only=True):
    pass


class Deck(Sent):
    faces: dict[str, Face]
    back: tuple[str, str]
    """Ink and paper."""


class Prose(Struct):
    """One element of a page of rules."""

    tag: str
    children: list["Prose | str"]


class Example(Struct):
    cards: list[str]
    title: str
    text: str


class Rulebook(Sent):
    examples: list[Example]
    pages: list[Prose]


class Said(Struct):
    number: int
    name: str
    text: str
    mine: bool


class Chat(Sent):
    lines: list[Said]
    reactions: tuple[str, ...]
    longest: int


class Entrance(Sent):
    title: str
    game: str
    cards: list[str]
    question: Literal["name", "code"]
    label: str
    text: str
    value: str
    problem: str
    small_print: str
    tries: int


class Parting(Struct):
    title: str
    text: str
    stay: str
    leave: Button


class Room(Sent):
    title: str
    """For the tab."""
    heading: str
    subheading: str
    menu: list[Button]
    leave: Ask
    parting: Parting | None
    """What to ask before leaving."""


class Lobby(Room):
    terms: list[str]
    cards: list[str]
    primer: str
    chairs: list[Chair]
    free: int
    watchers: str
    seating: list[Button]
    form: list[Fieldset]
    grids: list[Grid]
    state: Remark
    buttons: list[Button]


class Table(Room):
    deal: str
    """Changes with each deal."""
    seats: list[Seat]
    me: int | None
    my_turn: bool
    middle: Middle | None
    call: Call
    hand: Hand
    story: list[list[Words]]
    events: int
    news: list[str]
    """The last of the `events`, one sentence each."""
    motions: list[Motion]
    sheet: Sheet
    between_rounds: bool


# These are told once.


class Pong(Sent):
    pass


class Notice(Sent):
    text: str


class Receipt(Sent):
    id: str
    problem: str


class Farewell(Sent):
    title: str
    text: str
    afterwards: Literal["wait", "offer", "nothing"]
    """The page waits for the table to come back, or offers to go to it, or neither."""


Screen = Entrance | Lobby | Table
Message = Screen | Deck | Rulebook | Chat | Pong | Notice | Receipt | Farewell
