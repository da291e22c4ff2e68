"""The mathematics of the sealed dealer: Barnett–Smart mental poker on the ed25519 group.

Each party proves a key, and the keys add up to a joint key whose secret nobody has. The deck is
encrypted under it, and each party in turn shuffles it with a proof. Reading a card takes a share
from every party, so whoever holds theirs back is the only one who can read it.

    group      points, scalars and hashing, over libsodium
    sigma      the one zero-knowledge proof that all the others are cases of
    proofs     keys and decryption shares
    deck       cards as ElGamal pairs
    shuffling  the proof of shuffle
    memo       what this process has already verified

Every function gives the same result for the same arguments. What would be random is hashed from the
secret and the whole statement, so a step repeated after a crash sends the same bytes. `context`
says where a message belongs, and a proof holds under no other. Give each shuffle its own: the same
secret, deck and context make the same permutation.

Bad bytes from a peer raise `BadProof` and nothing else. This code has had no outside audit, and its
scalar arithmetic does not run in constant time.
"""

from net.crypto.poker.deck import Card, coin, fresh_deck, read_card, read_proven_card
from net.crypto.poker.group import BadProof, Point, Scalar
from net.crypto.poker.proofs import (
    derive_secret,
    joint_key,
    joint_secret,
    own_share,
    prove_key,
    prove_shares,
    public_key,
    read_shares,
    verify_key,
    verify_shares,
)
from net.crypto.poker.shuffling import (
    mix,
    proof_size,
    prove_mix,
    read_deck,
    shuffle,
    verify_shuffle,
    write_deck,
)

__all__ = [
    "BadProof",
    "Card",
    "Point",
    "Scalar",
    "coin",
    "derive_secret",
    "fresh_deck",
    "joint_key",
    "joint_secret",
    "mix",
    "own_share",
    "proof_size",
    "prove_key",
    "prove_mix",
    "prove_shares",
    "public_key",
    "read_card",
    "read_deck",
    "read_proven_card",
    "read_shares",
    "shuffle",
    "verify_key",
    "verify_shares",
    "verify_shuffle",
    "write_deck",
]
