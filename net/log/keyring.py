"""The secrets with which one peer takes part in one match."""

from net.crypto.keys import EnvelopeKey, Identity
from net.log.entries import EntryBody, pack_body


class Keyring:
    """A seat's secrets or, with `host`, the dealer's.

    The salt is fresh for each match, so a host that plays an old log again gets new secrets, not
    ones that it has seen opened.
    """

    def __init__(self, identity: Identity, table: bytes, salt: bytes, host: bool = False) -> None:
        self.identity = identity
        self.table = table
        self.host = host
        self.envelope_key = EnvelopeKey(identity, table, dealer=host)
        self._salt = salt

    def secret_for(self, deal: bytes) -> bytes:
        return self.identity.derive("deal", self._salt, deal)

    def chance_for(self, prompt: bytes) -> bytes:
        """Seeds a bot's choice, which then is the same after a crash, and hidden from others."""
        return self.identity.derive("bot", self._salt, prompt)

    def sign(self, body: EntryBody) -> bytes:
        """The signed entry for this body."""
        packed = pack_body(body)
        return packed + self.identity.sign("entry", self.table, packed)
