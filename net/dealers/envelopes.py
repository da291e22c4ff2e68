"""The envelopes of a sealed deal, in which keepers send last shares.

Tickets, and whatever a bot is shown, are addressed to a key that comes from the party's secret for
this deal. So whoever is later given that secret can open them from the log, and play the hand. What
a person is merely shown goes to their own key, and stays theirs.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.messages import msg
from net.crypto import poker
from net.crypto.keys import EnvelopeKey, Identity, seal
from net.dealers.dealer import DealContext, Wait, Waits
from net.dealers.sealed_cards import SHARE_SIZE, TICKET_SIZE, SealedCards
from net.log.entries import HOST, Envelopes
from net.log.faults import Objection

_ENVELOPE_ROOM = 128
"""For the proof, and for HPKE's own key and tag."""

Due = Mapping[int, Mapping[int, Sequence[int]]]
"""Slots, by keeper and then by the seat that is to have them."""


class _SentEnvelope(Struct, frozen=True):
    step: int
    keeper: int
    slots: Sequence[int]
    tickets: bool
    envelope: bytes
    binding: bytes


class ShareEnvelopes:
    """Sends the envelopes of one deal, and opens each as soon as this peer has its key."""

    def __init__(self, context: DealContext, cards: SealedCards) -> None:
        self._context = context
        self._cards = cards
        self.addresses: dict[int, bytes] = {}
        """Each party's envelope key for this deal. Format 1 has none."""
        self.cheated: dict[int, int] = {}
        """The parties that were sent false tickets, and by whom."""
        self._unopened: dict[int, list[_SentEnvelope]] = {}

    def key_of(self, secret: bytes) -> EnvelopeKey:
        return EnvelopeKey(Identity(secret), self._context.deal)

    def send(self, due: Due, held: Mapping[int, bytes], tickets: bool = False) -> Waits[None]:
        context, cards = self._context, self._cards

        def party_of(seat: int) -> int | None:
            """The party whose key for this deal is addressed, if one is."""
            if self.addresses and (tickets or context.players[seat].is_bot):
                return seat if seat in self.addresses else HOST
            return None

        def make(keeper: int) -> Envelopes:
            envelopes = []
            for seat, slots in due[keeper].items():
                binding, party = context.binding(keeper, seat), party_of(seat)
                own_key = context.players[seat].envelope_key or context.host_envelope_key
                contents = (
                    cards.write_tickets(held[keeper], slots)
                    if tickets
                    else cards.prove(held[keeper], slots, binding)
                )
                key = own_key if party is None else self.addresses[party]
                envelopes.append(seal(contents, key, binding))
            return Envelopes(tuple(envelopes))

        def check(keeper: int, action: Envelopes) -> None:
            if len(action.envelopes) != len(due[keeper]):
                raise Objection(msg("sent the wrong number of envelopes"))
            pairs = list(zip(due[keeper].items(), action.envelopes, strict=True))
            size = TICKET_SIZE if tickets else SHARE_SIZE
            if any(len(each) > size * len(slots) + _ENVELOPE_ROOM for (_, slots), each in pairs):
                raise Objection(msg("sent an envelope that is too large"))
            for (seat, slots), envelope in pairs:
                binding = context.binding(keeper, seat)
                sent = _SentEnvelope(context.step, keeper, slots, tickets, envelope, binding)
                reader = HOST if context.players[seat].is_bot else seat
                if (party := party_of(seat)) is not None:
                    self._unopened.setdefault(party, []).append(sent)
                elif reader == context.me and context.keyring:
                    self._read(sent, context.keyring.envelope_key)
            self.open(held)

        yield Wait(list(due), Envelopes, check, make)

    def open(self, held: Mapping[int, bytes]) -> None:
        for party in held.keys() & self._unopened.keys():
            for sent in self._unopened.pop(party):
                if not self._read(sent, self.key_of(held[party])) and sent.tickets:
                    self.cheated[party] = sent.keeper

    def _read(self, sent: _SentEnvelope, key: EnvelopeKey) -> bool:
        """Learn the faces, or note a suspicion: others cannot see that an envelope is bad."""
        contents, slots = key.open(sent.envelope, sent.binding) or b"", sent.slots
        try:
            faces = (
                self._cards.read_tickets(slots, contents)
                if sent.tickets
                else self._cards.verify(sent.keeper, slots, contents, sent.binding)
            )
        except poker.BadProof:
            reason = msg("sent a false share of a card that was due to be shown")
            self._context.suspect(sent.step, sent.keeper, reason)
            return False
        for slot, face in zip(slots, faces, strict=True):
            self._context.round.faces[slot] = face
        return True
