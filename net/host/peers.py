"""A connection as the table sees it, and what the table asks its shell to do."""

from collections.abc import Iterator

from msgspec import Struct, field

from net import limits
from net.log.entries import Player
from net.protocol.messages import (
    Entries,
    FromHost,
    Hello,
    Known,
    Person,
    Pledge,
    Standby,
    Status,
    Welcome,
    pieces,
)
from net.reasons import CodedReason
from net.replica.replica import Replica

_DROP_AT = 4 * limits.MESSAGES_A_SECOND


class RateLimiter(Struct):
    """A leaky bucket of one peer's chat and refused messages."""

    level: float = 0.0
    at: float = 0.0

    def add(self, now: float) -> None:
        self.level = max(0.0, self.level - (now - self.at) * limits.MESSAGES_A_SECOND) + 1
        self.at = now

    @property
    def too_fast(self) -> bool:
        return self.level > limits.MESSAGES_A_SECOND

    @property
    def flooding(self) -> bool:
        return self.level > _DROP_AT


class Peer(Struct, eq=False):
    identity: bytes
    player: Player
    wants_seat: bool
    """They came to play, so they sit down as soon as the lobby has a free seat."""
    known: Known | None
    """The cursor: how much of which log has been sent."""
    ready: bool = True
    """Done with the scores of the last match."""
    namesake: int | None = None
    """The seat of the absent player whose name this watcher came with."""
    notice: CodedReason | None = None
    """Shown in the lobby until they next do something."""
    standby: Standby | None = None
    tunnelled: bool = False
    pledge: Pledge | None = None
    log_only: bool = False
    program: bool = False
    record: list[bytes] | None = None
    """The log that it is sending, if it was asked whether it had seen the match end elsewhere."""
    record_size: int = 0
    rate: RateLimiter = field(default_factory=RateLimiter)
    status: Status | None = None
    clock: object = None
    """These two are what was last sent, so that only changes are."""

    @classmethod
    def from_hello(cls, hello: Hello, end: tuple[str, int] | None = None) -> "Peer":
        """`end` is where the hello came from. Only that address is passed on to the others."""
        identity, browser = hello.identity, hello.browser
        player = Player(hello.name, identity, hello.envelope_key, None, browser, hello.votes)
        peer = cls(identity, player, not hello.watch, hello.known)
        peer.pledge, peer.log_only = hello.pledge, hello.log_only
        peer.program = hello.program and not browser
        if hello.port and end and not browser:
            peer.tunnelled = hello.end != end
            peer.standby = None if peer.tunnelled else Standby(identity, end[0], hello.port)
        return peer

    @property
    def person(self) -> Person:
        return Person(self.player.name, self.identity)

    def add_to_record(self, message: object) -> bool:
        """False once the log is whole, or too large, or if it was never asked for."""
        if self.record is None or not isinstance(message, Entries):
            return False
        self.record += message.entries
        self.record_size += sum(map(len, message.entries)) + len(message.entries)
        return self.record_size <= limits.RECORD

    def catch_up(self, replica: Replica) -> Iterator[Entries]:
        """The rest of the log, the same bytes for everyone. Moves the cursor to its end."""
        known, self.known = self.known, known_of(replica)
        return pieces(replica.entries, self.known, known)


def known_of(replica: Replica) -> Known:
    return Known(
        replica.id, len(replica.entries), replica.term, replica.match.over, replica.hosts.winner
    )


class Send(Struct, frozen=True):
    peer: Peer
    message: FromHost | Welcome


class HangUp(Struct, frozen=True):
    peer: Peer


class Note(Struct, frozen=True):
    """One line for whoever keeps the table running."""

    text: str


Effect = Send | HangUp | Note
