"""Everything that a front end shows, at one moment. A scene is replaced, never changed."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from net.club.scene import ClubScene
from net.crypto.keys import digest, in_words
from net.guest.match_scene import MatchScene
from net.protocol.election import Intention, OutageChoice
from net.protocol.messages import Chair, Chat, ClockKind, Status


class Countdown(Struct, frozen=True):
    kind: ClockKind
    ends: float
    """On the clock of `time.monotonic`."""
    seats: tuple[int, ...]


class Role(Enum):
    """What a seat does in a change of host."""

    PLAYER = auto()
    """Votes when its player says so, and can host."""
    VOTER = auto()
    """Votes, and never hosts."""
    FOLLOWER = auto()
    """Only follows a host that the others chose."""
    CARRY_ON = auto()
    """A program that has agreed in advance to carry on, and to host."""

    @property
    def votes(self) -> bool:
        return self is not Role.FOLLOWER

    @property
    def program(self) -> bool:
        return self in (Role.FOLLOWER, Role.CARRY_ON)

    @property
    def hosts(self) -> bool:
        return self in (Role.PLAYER, Role.CARRY_ON)


class Obstacle(StrEnum):
    """Why a table cannot be carried on without its host, or not just now."""

    NO_MATCH = auto()
    OLD_MATCH = auto()
    """Its log has a format that knows only one host."""
    NO_VOTE = auto()
    """This guest has no say, and follows if the others carry on."""
    TOO_FEW = auto()
    NO_HOST = auto()
    """Nobody who is left has a program that hosts."""
    TUNNEL = auto()
    UNREACHABLE = auto()
    """Too few voters answer: they have gone, or a firewall is in the way."""
    PLEDGED = auto()
    """This guest's vote went to someone who no longer answers, and keeps it from the old host."""


class Voter(Struct, frozen=True):
    seat: int
    name: str
    reached: bool
    choice: Intention


class Outage(Struct, frozen=True):
    """The host is not there."""

    host: str
    seat: int | None
    ask_at: float
    """When the grace time ends, on the clock of `time.monotonic`."""
    asking: bool
    choice: OutageChoice | None = None
    voters: tuple[Voter, ...] = ()
    needed: int = 1
    heir: str = ""
    """Set while the table is moving to this person."""
    obstacle: Obstacle | None = None

    @property
    def can_carry_on(self) -> bool:
        return self.asking and self.obstacle in (None, Obstacle.UNREACHABLE, Obstacle.PLEDGED)


class NewHost(Struct, frozen=True):
    name: str
    seat: int | None
    address: str
    mine: bool
    """This guest is the new host."""
    lost: bool
    """The old one was lost. Otherwise it handed the table over."""


class Scene(Struct, frozen=True):
    me: bytes
    """This guest's identity."""
    status: Status
    connected: bool = True
    chat: tuple[Chat, ...] = ()
    match: MatchScene | None = None
    """The match under way, or the one just finished, until the guest goes back to the lobby."""
    countdown: Countdown | None = None
    outage: Outage | None = None
    """Set while not `connected`."""
    hosting: bool = False
    offered: bool = False
    """The host asks this guest to take the table, and waits for `Session.answer_offer`."""
    club: ClubScene | None = None
    new_keys: frozenset[bytes] = frozenset()
    """Of those here whose name this profile knows only with another key."""

    @property
    def heirs(self) -> tuple[Chair, ...]:
        """Those to whom this guest could hand the table."""
        able = {standby.identity for standby in self.status.standbys if self.hosting}
        seats = self.status.seats if self.status.movable else ()
        return tuple(c for c in seats if c.identity in able and c.state not in ("away", "left"))

    @property
    def seat(self) -> int | None:
        """This guest's place in `status.seats`; None when watching."""
        seats = self.status.seats
        return next((seat for seat, chair in enumerate(seats) if chair.identity == self.me), None)

    @property
    def watching(self) -> bool:
        return (self.match.seat if self.match else self.seat) is None

    @property
    def owner(self) -> bool:
        return self.status.owner == self.me

    @property
    def roster(self) -> str:
        """A fingerprint of who is seated. Players who read out the same one share a table.

        In the lobby that is the host's word. In a match it comes from the signed log.
        """
        chairs = self.match.chairs if self.match else self.status.seats
        parts = [part for chair in chairs for part in (chair.name, chair.identity or b"")]
        return in_words(digest("roster", *parts))
