"""An offer of the table to a guest, from when they are asked until it lapses."""

from msgspec import Struct

from net import limits
from net.host.peers import Peer
from net.protocol.messages import Accept


class PendingOffer(Struct):
    heir: Peer
    until: float
    acceptance: Accept | None = None
    declined: bool = False

    def accept(self, acceptance: Accept, now: float) -> None:
        """The heir accepts again whenever the log grows, but only the first time extends this."""
        if self.acceptance is None:
            self.until = now + limits.HANDSHAKE_TIME
        self.acceptance = acceptance
