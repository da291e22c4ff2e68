"""Keys and decryption shares, each with its proof.

A key is secret * BASE. It comes with Schnorr's proof that its owner knows the secret; without one
the last party could pick "my key minus all of yours" and own the joint key.

A share of a point is secret * point. Any number of shares come with a single Chaum–Pedersen proof
that they use the key's secret. As in RFC 9497, the points and the shares are each summed with the
same hashed weights, and the proof is about the two sums: errors cannot be made to cancel, because
the weights depend on the shares.

    proven key      key, challenge, response
    proven shares   one share for each point, challenge, response
"""

from collections.abc import Sequence

from engine.messages import msg
from net.crypto.poker import sigma
from net.crypto.poker.group import (
    BASE,
    IDENTITY,
    ORDER,
    BadProof,
    Point,
    Scalar,
    check,
    decode,
    encode,
    hash_to_scalars,
    multiply,
    split,
    total,
    weighted_sum,
)
from net.crypto.poker.memo import Memo

_verified: Memo[tuple[Point, ...]] = Memo(64)


def derive_secret(seed: bytes) -> Scalar:
    """A secret, never zero, that is as hard to guess as the seed."""
    return encode(hash_to_scalars(1, b"secret", seed)[0])


def public_key(secret: Scalar) -> Point:
    """The key of a secret, which may be one that a peer revealed."""
    return multiply(_value(secret), BASE)


def prove_key(secret: Scalar, context: bytes) -> bytes:
    """The public key, with proof that the sender knows its secret."""
    key = public_key(secret)
    proof = sigma.prove([b"key", context, key], _times([BASE]), [_value(secret)])
    return b"".join([key, *proof])


def verify_key(proven: bytes, context: bytes) -> Point:
    """The key in a message from `prove_key`."""
    key, *proof = split(proven, 3)
    if not sigma.holds([b"key", context, key], _times([BASE]), [key], proof):
        raise BadProof(msg("the proof of a key is wrong"))
    return key


def joint_key(keys: Sequence[Point]) -> Point:
    """The key that the deck is encrypted under. Each of `keys` must come from `verify_key`."""
    joint = total(map(check, keys))
    if joint == IDENTITY:  # it would encrypt nothing
        raise BadProof(msg("the keys cancel out"))
    return joint


def joint_secret(secrets: Sequence[Scalar]) -> Scalar:
    """The secret of the joint key, once every party has revealed theirs."""
    joint = sum(map(_value, secrets))
    if joint % ORDER == 0:
        raise BadProof(msg("the secrets cancel out"))
    return encode(joint)


def own_share(secret: Scalar, point: Point) -> Point:
    """A share without a proof, for reading one's own card."""
    return multiply(_value(secret), point)


def prove_shares(secret: Scalar, points: Sequence[Point], context: bytes) -> bytes:
    """This party's share of each point, with proof that its key's secret made them all."""
    shares = [own_share(secret, point) for point in points]
    key = public_key(secret)
    statement = [b"shares", context, key, *points, *shares]
    bases = [BASE, *_folded(statement, points)]
    proven = b"".join([*shares, *sigma.prove(statement, _times(bases), [_value(secret)])])
    # Our own shares come back to us like any others, and verifying them would tell us nothing.
    _verified.get((key, tuple(points), proven, context), lambda: tuple(shares))
    return proven


def read_shares(proven: bytes, count: int) -> list[Point]:
    """The shares in a message that has passed `verify_shares` before. Nothing is checked."""
    return split(proven, count + 2)[:count]


def verify_shares(
    key: Point, points: Sequence[Point], proven: bytes, context: bytes
) -> list[Point]:
    """The shares in a message from `prove_shares`, in the order of `points`."""

    def verify() -> tuple[Point, ...]:
        *shares, challenge, response = split(proven, len(points) + 2)
        statement = [b"shares", context, key, *points, *shares]
        bases = [BASE, *_folded(statement, points)]
        targets = [key, *_folded(statement, shares)]
        if not sigma.holds(statement, _times(bases), targets, [challenge, response]):
            raise BadProof(msg("the proof of a share is wrong"))
        return tuple(shares)

    return list(_verified.get((key, tuple(points), proven, context), verify))


def _value(secret: Scalar) -> int:
    value = decode(secret)
    if value == 0:
        raise BadProof(msg("a secret is zero"))
    return value


def _times(bases: Sequence[Point]) -> sigma.LinearMap:
    """The map from one scalar to that multiple of each base."""
    return lambda scalars: [multiply(scalars[0], base) for base in bases]


def _folded(statement: Sequence[bytes], points: Sequence[Point]) -> list[Point]:
    """One point that stands for all of `points`. A lone point, as in a draw, stands for itself."""
    if len(points) < 2:
        return list(points)
    return [weighted_sum(hash_to_scalars(len(points), b"weights", *statement), points)]
