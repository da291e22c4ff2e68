"""Identities, signatures and envelopes, from `cryptography` and libsodium.

Every secret is derived from one profile's seed, so a process that restarts has all that it had.
"""

import hashlib
import hmac
from functools import lru_cache

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

SIGNATURE_SIZE = 64

_HPKE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.CHACHA20_POLY1305)

Part = bytes | str | int


def _join(purpose: str, parts: tuple[Part, ...]) -> bytes:
    """Each part follows its length, so that no two lists of parts give the same bytes."""
    pieces = [p if isinstance(p, bytes) else str(p).encode() for p in (f"ocho {purpose}", *parts)]
    return b"".join([len(piece).to_bytes(4) + piece for piece in pieces])


def digest(purpose: str, *parts: Part) -> bytes:
    return hashlib.sha256(_join(purpose, parts)).digest()


def derive(secret: bytes, purpose: str, *parts: Part) -> bytes:
    return hmac.digest(secret, _join(purpose, parts), "sha256")


def short(fingerprint: bytes) -> str:
    """The start of a hash, for people to read to each other."""
    return fingerprint[:8].hex(" ", 2)


@lru_cache(maxsize=8)
def in_words(fingerprint: bytes) -> str:
    """A whole hash as 24 words of BIP 39's list, to be read aloud.

    Finding two things with one fingerprint takes about 2^128 tries. With `short` it takes 2^32.
    """
    from mnemonic import Mnemonic

    return Mnemonic("english").to_mnemonic(fingerprint)


def verify(identity: bytes, signature: bytes, purpose: str, *parts: Part) -> bool:
    """Whether a signature holds. Every entry needs this, and libsodium halves OpenSSL's time."""
    from nacl import bindings, exceptions  # Not needed until there is a table.

    if (len(identity), len(signature)) != (32, SIGNATURE_SIZE):
        return False
    try:
        bindings.crypto_sign_open(signature + _join(purpose, parts), identity)
    except exceptions.BadSignatureError:
        return False
    return True


class Identity:
    """Who a profile is. `public` is also the fingerprint of the tables that it hosts."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self.signing_key = Ed25519PrivateKey.from_private_bytes(self.derive("identity"))
        self.public = self.signing_key.public_key().public_bytes_raw()

    def derive(self, purpose: str, *parts: Part) -> bytes:
        return derive(self._seed, purpose, *parts)

    def sign(self, purpose: str, *parts: Part) -> bytes:
        return self.signing_key.sign(_join(purpose, parts))


class EnvelopeKey:
    """Opens the envelopes of one seat, or of the dealer, at one table."""

    def __init__(self, identity: Identity, table: bytes, dealer: bool = False) -> None:
        purpose = "dealer's envelopes" if dealer else "seat's envelopes"
        self._private = X25519PrivateKey.from_private_bytes(identity.derive(purpose, table))
        self.public = self._private.public_key().public_bytes_raw()

    def open(self, envelope: bytes, info: bytes) -> bytes | None:
        try:
            return _HPKE.decrypt(envelope, self._private, info)
        except (InvalidTag, ValueError):
            return None


def seal(contents: bytes, envelope_key: bytes, info: bytes) -> bytes:
    return _HPKE.encrypt(contents, X25519PublicKey.from_public_bytes(envelope_key), info)


def can_seal_to(envelope_key: bytes) -> bool:
    """False for the few points on which key agreement fails."""
    try:
        X25519PrivateKey.generate().exchange(X25519PublicKey.from_public_bytes(envelope_key))
    except ValueError:
        return False
    return True
