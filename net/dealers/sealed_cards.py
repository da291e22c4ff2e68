"""The encrypted cards of a sealed deal, and what one peer has towards reading them.

Once a card is drawn, every party publishes its share but one, the card's *keeper*: the party that
holds the hand. That last share is sent only in envelopes, until the card is played or turned up.

A card that moves to another hand stays with its keeper, who sends the new holder a *ticket*: the
last share, with a proof of its own. The holder shows the ticket to play the card.
"""

from collections.abc import Sequence

from engine.messages import msg
from engine.moves import Card
from net.crypto import poker
from net.crypto.keys import digest
from net.dealers.dealer import DealContext

SHARE_SIZE = 32
TICKET_SIZE = 3 * SHARE_SIZE


class SealedCards:
    def __init__(self, context: DealContext) -> None:
        self._context = context
        self.keys: dict[int, bytes] = {}
        """Each party's public key."""
        self.encrypted: list[poker.Card] = []
        """This and all the fields below are by slot."""
        self.shares: list[dict[int, bytes]] = []
        """The shares that have been published, by party."""
        self.keepers: dict[int, int] = {}
        self._meanings: list[Sequence[Card]] = []
        """The cards that went into its shuffle. A card decrypts to its place there."""
        self._tickets: dict[int, bytes] = {}

    def add(self, deck: Sequence[poker.Card], faces: Sequence[Card]) -> None:
        self.encrypted += deck
        self.shares += [{} for _ in deck]
        self._meanings += [faces] * len(deck)

    def points(self, slots: Sequence[int]) -> list[bytes]:
        return [self.encrypted[slot][0] for slot in slots]

    def face(self, slot: int, *last_share: bytes) -> Card:
        # An envelope can be opened late, when its last share has been published too.
        shares = [*self.shares[slot].values(), *last_share][: len(self.keys)]
        return self._meanings[slot][poker.read_proven_card(self.encrypted[slot], shares)]

    def read_own(self, slot: int, secret: bytes) -> None:
        """As its keeper, learn a card that the others have given their shares of."""
        faces = self._context.round.faces
        if faces[slot] is None and len(self.shares[slot]) == len(self.keys) - 1:
            faces[slot] = self.face(slot, poker.own_share(secret, self.encrypted[slot][0]))

    def unmask(self, secrets: Sequence[bytes]) -> list[Card]:
        secret = poker.joint_secret(secrets)
        return [
            meaning[poker.read_card(card, [poker.own_share(secret, card[0])])]
            for card, meaning in zip(self.encrypted, self._meanings, strict=True)
        ]

    def shares_in(
        self, proof: bytes, party: int, points: Sequence[bytes], binding: bytes
    ) -> list[bytes]:
        """A party's share of each point. Raises `BadProof`."""
        if self._context.proven:
            return poker.read_shares(proof, len(points))
        return poker.verify_shares(self.keys[party], points, proof, binding)

    # Last shares

    def prove(self, secret: bytes, slots: Sequence[int], binding: bytes) -> bytes:
        return poker.prove_shares(secret, self.points(slots), binding) if slots else b""

    def verify(self, keeper: int, slots: Sequence[int], proof: bytes, binding: bytes) -> list[Card]:
        """The faces that a proof opens. Raises `BadProof`."""
        if not (slots or proof):
            return []
        shares = self.shares_in(proof, keeper, self.points(slots), binding)
        return list(map(self.face, slots, shares))

    def write_tickets(self, secret: bytes, slots: Sequence[int]) -> bytes:
        return b"".join(self.prove(secret, [slot], self._ticket_binding(slot)) for slot in slots)

    def read_tickets(self, slots: Sequence[int], tickets: bytes) -> list[Card]:
        """The faces that these tickets open. Raises `BadProof`."""
        if len(tickets) != TICKET_SIZE * len(slots):
            raise poker.BadProof(msg("a proof has the wrong length"))
        faces = []
        for place, slot in enumerate(slots):
            ticket = tickets[place * TICKET_SIZE :][:TICKET_SIZE]
            faces += self.verify(self.keepers[slot], [slot], ticket, self._ticket_binding(slot))
            self._tickets[slot] = ticket
        return faces

    def _ticket_binding(self, slot: int) -> bytes:
        return digest("ticket", self._context.deal, slot)

    # Plays: one proof for the cards that the party keeps, then a ticket for each of the others.

    def _split(self, party: int, slots: Sequence[int]) -> tuple[list[int], list[int]]:
        kept = [slot for slot in slots if self.keepers[slot] == party]
        return kept, [slot for slot in slots if slot not in kept]

    def prove_play(self, party: int, secret: bytes, slots: Sequence[int]) -> bytes:
        kept, moved = self._split(party, slots)
        proof = self.prove(secret, kept, self._context.binding(party))
        return b"".join([proof, *(self._tickets[slot] for slot in moved)])

    def played_faces(self, party: int, slots: Sequence[int], proof: bytes) -> tuple[Card, ...]:
        """Raises `BadProof`."""
        kept, moved = self._split(party, slots)
        end = max(0, len(proof) - TICKET_SIZE * len(moved))
        faces = self.verify(party, kept, proof[:end], self._context.binding(party))
        by_slot = dict(
            zip(kept + moved, faces + self.read_tickets(moved, proof[end:]), strict=True)
        )
        return tuple(by_slot[slot] for slot in slots)
