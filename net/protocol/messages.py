"""Everything that is said on a link. People's text is cleaned here, as it is decoded."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from engine.errors import BadRules
from engine.messages import Text
from net import limits
from net.errors import Code, Refused
from net.log.codec import Bytes16, Bytes32, Count
from net.log.entries import Level, Player, Seat, Seats, Signature
from net.protocol.chairs import Chair as Chair
from net.protocol.chairs import Person as Person
from net.protocol.chairs import Port, ShortText
from net.protocol.chairs import Presence as Presence
from net.protocol.chairs import Rank as Rank
from net.protocol.chairs import Standby as Standby
from net.protocol.club import ClubFromGuest, ClubFromHost
from net.protocol.dealer_choice import WhyHostDealt
from net.protocol.evening import Evening
from net.protocol.options import LONGEST_WAIT, TableOptions
from net.reasons import CodedReason, reason_for
from net.replica.hosts import outranks
from net.text import CHAT_POINTS, check_code, clean, fit_name

PROTOCOL = 3
OPENING = 2
"""The version of the first messages, which stay as they are so that any two releases can tell each
other which must upgrade. A guest of protocol 2 answers only a greeting that has this number."""

ClockKind = Literal["turn", "grace", "void", "round"]
"""At nought: `turn` makes a move for the seat, `grace` lets a bot play it, `void` gives the deal
up, and `round` deals the next one."""


class _WireMessage(Struct):
    """A map with its kind under `type`. Keys that a later release adds are ignored."""


class Ping(_WireMessage, tag="ping"):
    pass


class Refusal(_WireMessage, tag="refusal"):
    """A request was turned down. After admission, the link stays."""

    code: Code
    reason: CodedReason

    @classmethod
    def of(cls, refused: Refused) -> Self:
        return cls(refused.code, reason_for(refused))

    @property
    def message(self) -> Text:
        return self.reason.message


# The handshake


class Greeting(_WireMessage, tag="greeting"):
    protocol: int
    table: Bytes16
    challenge: Bytes32
    private: bool
    speaks: int | None = None
    """The host's protocol, if that is later than the `OPENING` in `protocol`."""

    @classmethod
    def ours(cls, table: bytes, challenge: bytes, private: bool) -> Self:
        return cls(OPENING, table, challenge, private, PROTOCOL)


class VersionRefusal(_WireMessage, tag="refusal"):
    """For a guest of another protocol. It is in English, as that guest may not know the codes."""

    code: Code
    message: str


class Known(Struct, frozen=True):
    """How much of a match's log a peer has."""

    match: Bytes32
    length: Count
    term: Count = 0
    over: bool = False
    winner: Annotated[bytes, Meta(max_length=32)] = b""
    """Of the election of that term."""

    def outranks(self, other: "Known") -> bool:
        mine, theirs = (self.term, self.winner), (other.term, other.winner)
        return self.match == other.match and outranks(mine, theirs)

    def is_behind(self, other: "Known") -> bool:
        shorter = self.match == other.match and self.length < other.length
        return other.outranks(self) or (shorter and not self.outranks(other))


class Pledge(Struct, frozen=True):
    """A vote that may have elected a new host. The old host refuses a guest that has cast one."""

    term: Count
    candidate: Bytes32


class Hello(_WireMessage, tag="hello"):
    protocol: int
    name: ShortText
    identity: Bytes32
    envelope_key: Bytes32
    signature: bytes
    watch: bool = False
    browser: bool = False
    check_code: bool = False
    """The guest wants proof that the host knows the code, even if it is not asked for its own."""
    has_code: bool = False
    known: Known | None = None
    votes: bool = False
    port: Port | None = None
    """Reserved for hosting, on the address in `end`."""
    end: tuple[ShortText, Port] | None = None
    """The guest's end of this link, as the guest sees it. A tunnel makes the host see another."""
    pledge: Pledge | None = None
    log_only: bool = False
    """Wants no place at the table: only the log of the match in `known`."""
    program: bool = False
    """No person is at this seat."""


class CodeAsk(_WireMessage, tag="codeask"):
    spake: bytes


class CodeAnswer(_WireMessage, tag="codeanswer"):
    spake: bytes
    proof: Bytes32


class CodeConfirm(_WireMessage, tag="codeconfirm"):
    proof: Bytes32


class Welcome(_WireMessage, tag="welcome"):
    log: Known | None
    """How long the log of the latest match is. Entries, chat and then a `Status` follow."""
    standing_by: bool = False
    """This is no table yet, but a guest whose host is lost too: see `election`."""
    unfinished: bool = False
    """The guest has a seat in that match, which is under way here. If it has seen the match end at
    another host, it answers with that log and `Finished`."""
    wants_log: bool = False
    """The guest is not let in, as its log outranks the table's. It sends that, and `Finished`."""


# From the host


class Status(_WireMessage, tag="status"):
    """Who is at the table and how it is set. Sent to all whenever it changes."""

    host: ShortText
    options: TableOptions
    seats: Annotated[tuple[Chair, ...], Meta(max_length=limits.SEATS)]
    watchers: Annotated[tuple[Chair, ...], Meta(max_length=limits.WATCHERS + limits.SEATS)] = ()
    owner: Bytes32 | None = None
    """The person who runs the lobby, if anyone does."""
    under_way: bool = False
    paused: bool = False
    code: str | None = None
    web: bool = False
    ranking: Annotated[tuple[Rank, ...], Meta(max_length=20)] = ()
    evening: Evening = Evening()
    rematch: Annotated[tuple[Bytes32, ...], Meta(max_length=limits.SEATS)] | None = None
    """While the next match can start without the lobby: who is ready for it."""
    awaited: Seats = ()
    """A resumed match is paused until these are back, or the owner goes on without them."""
    standbys: Annotated[tuple[Standby, ...], Meta(max_length=limits.SEATS)] = ()
    movable: bool = True
    """False for a match whose log has a format that knows only one host."""
    tunnelled: bool = False
    """Someone who would stand by is behind a tunnel, where the others cannot reach them."""
    paused_by_owner: bool = False
    """`paused` is also set while the table waits for people. This pause ends only on request."""
    waiting: Annotated[tuple[Person, ...], Meta(max_length=limits.WATCHERS + limits.SEATS)] = ()
    """Who has asked for a seat, first come first. Those who are not in `watchers` are away."""
    barred: Annotated[tuple[Person, ...], Meta(max_length=limits.BARRED)] = ()
    """Who was removed, and stays out until the owner lets them in."""
    offered_to: Bytes32 | None = None
    """Who is being asked to take the table. A match is paused meanwhile."""
    club: ShortText | None = None
    """The name of the table's club, on the host's word."""
    held: Seats = ()
    """These are away, and the owner has chosen that the deal waits for them without a limit."""
    host_dealt: WhyHostDealt | None = None
    """Why the host deals the match under way, or would deal the next. None if that is sealed."""

    def __post_init__(self) -> None:
        self.host = fit_name(self.host)
        self.club = self.club and fit_name(self.club)
        self.code = self.code and check_code(self.code)
        try:
            self.options.check()
        except BadRules as error:
            raise ValueError(str(error)) from None

    @property
    def obstacle(self) -> Text:
        """Why a match cannot start with these seats; empty if it can, or has."""
        return "" if self.under_way else self.options.obstacle([c.level for c in self.seats])

    def last_to_leave(self, identity: bytes) -> bool:
        """Whether a match would be given up if this person left it."""
        return all(c.identity in (None, identity) or c.state == "left" for c in self.seats)


class Entries(_WireMessage, tag="entries"):
    match: Bytes32
    first: Count
    entries: tuple[bytes, ...]


def pieces(log: Sequence[bytes], ours: Known, theirs: Known | None) -> Iterator[Entries]:
    """What a peer lacks of a log. A peer at another term may hold a fork, so it gets all of it."""
    forked = theirs and (theirs.outranks(ours) or ours.outranks(theirs))
    same = theirs and theirs.match == ours.match and not forked
    first, size = theirs.length if theirs and same else 0, 0
    for step in range(first, len(log)):
        size += len(log[step])
        if size >= limits.LOG_PIECE or step == len(log) - 1:
            yield Entries(ours.match, first, tuple(log[first : step + 1]))
            first, size = step + 1, 0


class Clock(_WireMessage, tag="clock"):
    """The table is counting down, or with no `kind` has stopped counting."""

    kind: ClockKind | None
    seconds: Annotated[float, Meta(ge=0, le=2 * LONGEST_WAIT)] = 0.0
    seats: Seats = ()


class Nudge(_WireMessage, tag="nudge"):
    """Time is up at a sealed table, where only the player's own program can move for them."""

    step: Count


class Chat(_WireMessage, tag="chat"):
    number: Count
    name: ShortText
    text: ShortText

    def __post_init__(self) -> None:
        self.name, self.text = fit_name(self.name), clean(self.text)[:CHAT_POINTS]


class Bye(Refusal, tag="bye"):
    """The host ends the link, and the guest is not to come back by itself."""


class HostOffer(_WireMessage, tag="offer"):
    """The host would like to hand the table to this guest."""


class TableMoved(_WireMessage, tag="moved"):
    """The table is now this guest's, and the link ends."""

    heir: Standby
    seats: Annotated[tuple[Player, ...], Meta(max_length=limits.SEATS)] = ()
    """Of a lobby that is handed over."""


FromHost = Ping | Refusal | Bye | Status | Entries | Clock | Nudge | Chat | HostOffer | TableMoved
AnyFromHost = FromHost | ClubFromHost


# From a guest


class Submit(_WireMessage, tag="submit"):
    entry: bytes


class Say(_WireMessage, tag="say"):
    text: str


class Ready(_WireMessage, tag="ready"):
    """Done with the scores of this round: on to the next."""

    round: Count


class Again(_WireMessage, tag="again"):
    """Done with the scores of the match: back to the lobby."""


class Rematch(_WireMessage, tag="rematch"):
    """Ready for the next match, and staying at the scores until it starts."""


class Wake(_WireMessage, tag="wake"):
    """The player is here: take the autopilot off, and do not count them as idle."""


class ReadingRules(_WireMessage, tag="reading"):
    """The player has opened the rules or the like, so doing nothing for a while is not idling."""


class TakeSeat(_WireMessage, tag="takeseat"):
    """A watcher would like a seat, as soon as there is one."""


class Leaving(_WireMessage, tag="leave"):
    pass


class SitOut(_WireMessage, tag="sitout"):
    """This guest has lost its key for the deal, so there is no use in waiting for it."""


class Accept(_WireMessage, tag="accept"):
    """This guest will take the table. In a match, with its consent at the log's present step."""

    consent: tuple[Bytes32, Signature] | None


class Decline(_WireMessage, tag="decline"):
    """This guest will not take the table."""


class Finished(_WireMessage, tag="finished"):
    """The `Entries` that this guest has just sent are the whole of the table's match."""


# From the person who runs the lobby


class Configure(_WireMessage, tag="configure"):
    options: TableOptions


class AddBot(_WireMessage, tag="addbot"):
    level: Level | None = None


class SetLevel(_WireMessage, tag="setlevel"):
    seat: Seat
    level: Level


class Remove(_WireMessage, tag="remove"):
    seat: Seat


class LetIn(_WireMessage, tag="letin"):
    """Someone who was removed may join again."""

    identity: Bytes32


class SwapSeats(_WireMessage, tag="swapseats"):
    seat: Seat
    other: Seat


class ShuffleSeats(_WireMessage, tag="shuffleseats"):
    pass


class Partner(_WireMessage, tag="partner"):
    """Put these two on one side."""

    seat: Seat
    other: Seat


class GiveSeat(_WireMessage, tag="giveseat"):
    """From the next round, a watcher has the seat of someone who is away."""

    seat: Seat
    identity: Bytes32


class Begin(_WireMessage, tag="begin"):
    pass


class HoldLobby(_WireMessage, tag="holdlobby"):
    """The next match waits for `Begin`, however ready everyone is."""


class Pause(_WireMessage, tag="pause"):
    paused: bool


class WaitForLost(_WireMessage, tag="waitforlost"):
    """A sealed deal needs someone who is away: wait until they are back, or else deal again."""

    wait: bool


Arrangement = Configure | AddBot | SetLevel | SwapSeats | ShuffleSeats | Partner | HoldLobby
Command = Arrangement | Remove | LetIn | GiveSeat | Begin | Pause | WaitForLost
Request = Say | Ready | Again | Rematch | Wake | ReadingRules | TakeSeat | Command
FromGuest = Ping | Submit | Leaving | SitOut | Accept | Decline | Entries | Finished | Request
AnyFromGuest = FromGuest | ClubFromGuest
