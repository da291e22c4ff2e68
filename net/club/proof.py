"""How two ends of a link show each other that they hold a club's secret.

The handshake has proved both keys. A proof covers them, the side that makes it, and a nonce from
each side, so one that is relayed, reflected or replayed proves nothing on another link.
"""

import hmac
from typing import Literal

from msgspec import Struct

from net.crypto.keys import derive, digest
from net.protocol.club import ClubProof

Side = Literal["host", "guest"]


class Binding(Struct, frozen=True):
    """One offer of a club on one link."""

    host: bytes
    guest: bytes
    nonce: bytes
    """The host's nonce, which came with the offer."""

    @property
    def envelope_info(self) -> bytes:
        return digest("club secret", self.host, self.guest, self.nonce)

    def prove(self, secret: bytes, side: Side, nonce: bytes) -> ClubProof:
        """`nonce` is the guest's."""
        parts = side, self.host, self.guest, self.nonce, nonce
        return ClubProof(nonce, derive(secret, "club member", *parts))

    def holds(self, secret: bytes, side: Side, nonce: bytes, proof: bytes) -> bool:
        return hmac.compare_digest(self.prove(secret, side, nonce).proof, proof)
