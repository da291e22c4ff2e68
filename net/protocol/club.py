"""What a host and a guest say about the table's club, beside the game's own messages.

host   ClubOffer     the club's name and id, and a fresh nonce
guest  JoinClub      if it is no member, and its player has agreed
host   ClubSecret    once the guest is admitted, in an envelope
guest  ClubProof     a nonce of its own, and proof that it holds the secret
host   ClubProof

From then on each side fetches what it lacks, by the messages of `ExchangeMessage`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from net import limits
from net.log.codec import Bytes32, Count
from net.protocol.chairs import Person, ShortText
from net.text import fit_name

BUCKETS = 256

MatchId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
Checksum = Annotated[int, Meta(ge=0)]


class ClubMessage(Struct):
    pass


# Membership


class ClubOffer(ClubMessage, tag="cluboffer"):
    name: ShortText
    id: Bytes32
    nonce: Bytes32

    def __post_init__(self) -> None:
        self.name = fit_name(self.name)


class JoinClub(ClubMessage, tag="joinclub"):
    pass


class Applicants(ClubMessage, tag="applicants"):
    """Who has asked to join, and waits for the person who runs the lobby."""

    people: Annotated[tuple[Person, ...], Meta(max_length=limits.CONNECTIONS)]
    decider: Bytes32 | None


class Admit(ClubMessage, tag="admit"):
    identity: Bytes32
    admitted: bool = True


class ClubSecret(ClubMessage, tag="clubsecret"):
    envelope: bytes | None
    """None if the guest was not admitted."""


class ClubProof(ClubMessage, tag="clubproof"):
    nonce: Bytes32
    proof: Bytes32


# The exchange of records


class Holdings(ClubMessage, tag="holdings"):
    """The other side fetches what it lacks, and answers `CaughtUp`. Until then no more are sent."""

    digests: Annotated[tuple[Checksum, ...], Meta(min_length=BUCKETS, max_length=BUCKETS)]


class CaughtUp(ClubMessage, tag="caughtup"):
    pass


class AskListing(ClubMessage, tag="asklisting"):
    bucket: Annotated[int, Meta(ge=0, lt=BUCKETS)]


class Listed(Struct, frozen=True, array_like=True):
    id: MatchId
    checksum: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    rated_at: float
    size: Count


class BucketListing(ClubMessage, tag="listing"):
    records: Annotated[tuple[Listed, ...], Meta(max_length=limits.CLUB_LISTING)]


class AskRecord(ClubMessage, tag="askrecord"):
    id: MatchId
    offset: Count


class RecordPart(ClubMessage, tag="recordpart"):
    part: bytes
    """Empty if the record is not there."""


class ClubProgress(ClubMessage, tag="clubprogress"):
    """How the host's part in the exchange is going."""

    fetched: Count
    wanted: Count
    sent: Count
    """A measure of what it has sent, which shows only that the exchange is alive."""
    busy: bool
    """More may yet come to the guest that is told this."""


class ClubProblem(ClubMessage, tag="clubproblem"):
    """For the player at the machine that met it. A host sends it only to its own seat."""

    kind: Literal["bad-record", "two-endings", "too-large", "club-full", "storage"]
    match: str = ""


ExchangeMessage = Holdings | CaughtUp | AskListing | BucketListing | AskRecord | RecordPart
ClubFromHost = (
    ClubOffer | Applicants | ClubSecret | ClubProof | ClubProgress | ClubProblem | ExchangeMessage
)
ClubFromGuest = JoinClub | Admit | ClubProof | ExchangeMessage
