"""The parts of a table's status: who sits there, how they have done, and who could host."""

from ipaddress import ip_address
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from net.log.codec import Bytes32, Count
from net.log.entries import Level, Seat
from net.reasons import CodedReason
from net.text import fit_name

ShortText = Annotated[str, Meta(max_length=2000)]
Port = Annotated[int, Meta(ge=1, lt=2**16)]
Presence = Literal["here", "away", "autopilot", "left"]
"""`away` is waited for; a bot plays for `autopilot` and `left`."""


class Chair(Struct):
    """One seat, in the lobby or in a match."""

    name: ShortText
    identity: Bytes32 | None
    level: Level | None
    """Set for a bot."""
    state: Presence = "here"
    ready: bool = True
    """False while still looking at the last scores."""
    browser: bool = False
    wants_seat: bool = False
    """A watcher has asked for one."""
    namesake: Seat | None = None
    """The seat of the absent player whose name this watcher came with."""
    hinted: bool = False
    notice: CodedReason | None = None
    """For this person, in a lobby: why they gained or lost the running of it, or soon will."""

    def __post_init__(self) -> None:
        self.name = fit_name(self.name)


class Person(Struct, frozen=True):
    """Someone whom the table remembers, though they have no seat. Stored with the table."""

    name: ShortText
    identity: Bytes32

    def __post_init__(self) -> None:
        force_setattr(self, "name", fit_name(self.name))


class Rank(Struct):
    """A row of the host's leaderboard."""

    name: ShortText
    wins: Count
    played: Count
    rating: Annotated[float, Meta(ge=-1e6, le=1e6)]

    def __post_init__(self) -> None:
        self.name = fit_name(self.name)


class Standby(Struct, frozen=True):
    """Where a guest will listen if the table needs a new host. Stored in tables and bookmarks."""

    identity: Bytes32
    host: Annotated[str, Meta(max_length=64)]
    port: Port

    def __post_init__(self) -> None:
        ip_address(self.host)  # With a host name here, a peer could make every guest query DNS.
