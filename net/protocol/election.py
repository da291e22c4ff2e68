"""What guests say to each other while their host is lost. `guest.election` has the logic."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from net import limits
from net.log.codec import Bytes32
from net.log.entries import Signature
from net.protocol.messages import Entries, Known, Ping

LAST_TERM = 2**31

OutageChoice = Literal["wait", "carry on"]
DiskFault = Literal["full", "locked", "failing"]
Intention = OutageChoice | DiskFault | None
"""A vote must be stored before it is sent, so a voter whose disk fails says that for its choice."""
Term = Annotated[int, Meta(ge=0, le=LAST_TERM)]


class ElectionState(Struct, tag="election"):
    """The guest that was called sends `callers` and `standing`, and the caller its vote."""

    known: Known
    choice: Intention
    callers: Annotated[tuple[tuple[Bytes32, Intention], ...], Meta(max_length=limits.SEATS)] = ()
    """The voters who have reached the sender, and what each has chosen."""
    standing: Term = 0
    """The term for which the sender asks for votes, if it does."""
    voted: Term = 0
    voted_for: Bytes32 | None = None
    vote: Signature | None = None
    """For the receiver, in the term `voted`, on the sender's log as it stands."""


FromPeer = Ping | ElectionState | Entries
