"""What a log holds. An entry is an `EntryBody`, packed, followed by its author's signature.

Records keep these bytes for good. Tags and the order of fields are the format: add an action, or a
field at the end with a default that is None, False or empty, and never change what is here.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, to_builtins

from engine.catalog import Level as Level
from engine.errors import BadRules
from engine.match import Rules
from engine.messages import msg
from engine.moves import Card, Move
from net import limits
from net.crypto.keys import SIGNATURE_SIZE, Identity, can_seal_to, verify
from net.log.codec import Bytes16, Bytes32, Count, pack
from net.log.formats import FORMAT_1_FIELDS, StoredRules
from net.text import fit_name

HOST = -1
"""Stands where a seat would for the host in its part as dealer. Its own seat is an ordinary one."""

Seat = Annotated[int, Meta(ge=0, lt=limits.SEATS)]
Signature = Annotated[bytes, Meta(min_length=SIGNATURE_SIZE, max_length=SIGNATURE_SIZE)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=limits.SEATS)]
Time = Annotated[int, Meta(ge=0, lt=2**43)]
"""The host's clock, in milliseconds of Unix time."""

SEALED_PARTNERS = msg(
    "At a sealed table a person and a bot cannot be partners, since the host would see that hand:"
    " change the seats, or turn teams off."
)


class Player(Struct, array_like=True):
    """A person, who has an identity and an envelope key, or a bot, which has a level."""

    name: Annotated[str, Meta(max_length=200)]
    identity: Bytes32 | None = None
    envelope_key: Bytes32 | None = None
    level: Level | None = None
    browser: bool = False
    """A visitor, by browser or by SSH, whose keys are on the host's machine."""
    votes: bool = False
    """Has a say in who takes over from a host that is lost."""

    def __post_init__(self) -> None:
        self.name = fit_name(self.name)
        if not (self.identity is None) == (self.envelope_key is None) == self.is_bot:
            raise ValueError("a player is either a person or a bot")

    @property
    def is_bot(self) -> bool:
        return self.level is not None


def has_bot_partner(rules: Rules, bots: Sequence[bool]) -> bool:
    """Whether a person is on one side with a bot. `bots` says of each seat whether it is one."""
    kinds = {(rules.side(seat), is_bot) for seat, is_bot in enumerate(bots)}
    return len(kinds) > len({side for side, _ in kinds})


def check_roster(rules: Rules, players: Sequence[Player], sealed: bool) -> None:
    """Raise `BadRules` unless these players can sit down together."""
    rules.check(len(players))
    people = [player for player in players if not player.is_bot]
    if len({person.identity for person in people}) < len(people):
        raise BadRules(msg("One person cannot have two seats."))
    if not all(can_seal_to(person.envelope_key or b"") for person in people):
        raise BadRules(msg("A player's envelope key cannot be used."))
    if sealed and (option := rules.out_of_turn):
        raise BadRules(
            msg(
                "{option} ({flag}) does not go with a sealed table (--sealed): a move"
                " that came too late would have shown the host a card. Turn one of them off.",
                option=option.label,
                flag=option.flag,
            )
        )
    if sealed and has_bot_partner(rules, [player.is_bot for player in players]):
        raise BadRules(SEALED_PARTNERS)


class ClubMark(Struct, frozen=True, array_like=True):
    """Says that a table is a club's. The id is a public key, so only a member can make one."""

    id: Bytes32
    signature: Signature

    @classmethod
    def made_with(cls, key: Identity, table: bytes, host: bytes) -> Self:
        return cls(key.public, key.sign("club table", table, host))

    def is_for(self, table: bytes, host: bytes) -> bool:
        return verify(self.id, self.signature, "club table", table, host)


class _Action(Struct, array_like=True):
    """Stored as its tag and then its fields, in order. A class or a field may be renamed."""


# The course of a match. Only the host writes these.


class Start(_Action, tag="start"):
    table: Bytes16
    nonce: Bytes16
    host: Bytes32
    host_envelope_key: Bytes32
    rules: StoredRules
    sealed: bool
    players: Annotated[tuple[Player, ...], Meta(max_length=limits.SEATS)]
    format: Annotated[int, Meta(ge=1, le=2**31)] = 1
    revision: Count = 1
    """The revision of the game's rules that the match follows."""
    at: Time | None = None
    club: ClubMark | None = None


class Sit(_Action, tag="sit"):
    """Between rounds, a person takes over a seat."""

    seat: Seat
    player: Player


class Deal(_Action, tag="deal"):
    """A round is dealt, with these people taking part in the shuffle."""

    people: Seats
    early: bool = False
    """Shuffled while the scores are read. Until a `Cut`, the next `Deal` or `Sit` replaces it."""


class Cut(_Action, tag="cut"):
    """An early deal goes ahead."""


class Void(_Action, tag="void"):
    """The deal is given up, because these seats did not do their part."""

    late: Seats


class Close(_Action, tag="close"):
    """The round is scored, and audited if its secrets have come."""

    at: Time | None = None
    """Only the `Close` that ends the match has a time."""


class PassHost(_Action, tag="pass host"):
    """The host passes the table to a seated person. The round goes on."""

    host: Bytes32
    envelope_key: Bytes32
    consent: Signature
    secrets: bytes
    """What the old host holds of the deal under way, in an envelope."""


class Elected(_Action, tag="elected"):
    """A voter takes over from a host that was lost, and signs this itself."""

    term: Count
    host: Bytes32
    envelope_key: Bytes32
    votes: Annotated[tuple[tuple[Seat, Signature], ...], Meta(max_length=limits.SEATS)]


# Playing


class Play(_Action, tag="play"):
    written: tuple[Literal["play", "draw", "pass", "challenge"], tuple[Card, ...], str | None]
    """The verb, the cards and the colour."""
    slots: tuple[Count, ...]
    proof: bytes = b""
    automatic: bool = False
    """The player's own program moved, because time ran out."""
    hinted: bool = False
    swap: Seat | None = None
    call: bool = False

    @classmethod
    def of(cls, move: Move, slots: tuple[int, ...], proof: bytes = b"", **marks: bool) -> Self:
        written = (move.verb, move.cards, move.colour)
        return cls(written, slots, proof, swap=move.swap, call=move.call, **marks)

    @property
    def move(self) -> Move:
        return Move(*self.written, self.swap, self.call)


class Answer(_Action, tag="answer"):
    """The answer to a question of the rules."""

    value: bool | tuple[Count | Card, ...]


class Envelopes(_Action, tag="envelopes"):
    """One for each seat that is due to see something, in seat order."""

    envelopes: tuple[bytes, ...]


class Reveal(_Action, tag="reveal"):
    secret: Bytes32


class Commit(_Action, tag="commit"):
    commitment: Bytes32


# The sealed dealer


class Key(_Action, tag="key"):
    proven: bytes
    envelope_key: Bytes32 | None = None
    """The party's envelope key for this deal, made from the same secret as the proven key."""


class Mix(_Action, tag="mix"):
    """Format 1's shuffle: a `Deck` and its `Proof` in one."""

    proven: bytes


class Deck(_Action, tag="deck"):
    cards: bytes


class Proof(_Action, tag="proof"):
    proof: bytes


class Shares(_Action, tag="shares"):
    proven: bytes


class Handover(_Action, tag="handover"):
    """Someone who leaves on purpose gives the host their key for this round, in an envelope."""

    envelope: bytes


class Leave(_Action, tag="leave"):
    """A person leaves on purpose. Deals then go on without them, and they forfeit the match.

    It answers the match's first entry, so that no other entry can cross it on the way.
    """

    step: Count
    """The length of the log that they had. Once they answer a later step, the entry is stale."""


HostAction = Start | Sit | Deal | Cut | Void | Close | PassHost | Elected
Action = (
    HostAction
    | Play | Answer | Envelopes | Reveal | Commit
    | Key | Mix | Deck | Proof | Shares | Handover | Leave
)  # fmt: skip
"""Something that a seat or the host does."""


class EntryBody(Struct, array_like=True):
    seat: Annotated[int, Meta(ge=HOST, lt=limits.SEATS)]
    by_host: bool
    """The host signs, for itself, for a bot, or for a person who is not there."""
    answers: Bytes32
    """The hash of the entry that this one answers."""
    action: Action


def _fields(action: Action) -> list[object]:
    """The tag and the fields, less the later additions that are not used."""
    fields = list(to_builtins(action, builtin_types=(bytes,)))
    least = 1 + FORMAT_1_FIELDS.get(fields[0], len(fields))
    while len(fields) > least and (fields[-1] is False or fields[-1] in (None, b"")):
        fields.pop()
    return fields


def pack_body(body: EntryBody) -> bytes:
    return pack((body.seat, body.by_host, body.answers, _fields(body.action)))


def fits_format(action: Action, format_: int) -> bool:
    if format_ > 1:
        return format_ > 2 or not isinstance(action, Leave)
    tag, *fields = _fields(action)
    return len(fields) == FORMAT_1_FIELDS.get(str(tag))
