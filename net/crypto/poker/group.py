"""The prime-order subgroup of ed25519: its arithmetic, its encoding, and hashes into it.

A point stays in its 32-byte encoding and only libsodium computes on it. A scalar is a Python
integer here and 32 little-endian bytes outside the package.

A valid point is canonically encoded, in the subgroup, and not the identity. `multiply` refuses any
other, because libsodium makes that check inside every multiplication; `add` and `subtract` take
anything on the curve. So a point from a peer must go through `multiply` or `check` before it is
trusted. The proofs multiply all of theirs, which saves checking each twice: a check costs almost
half as much as a multiplication. It is only complete from PyNaCl 1.6.2 on (CVE-2025-69277).
"""

import hashlib
from collections.abc import Iterable
from functools import reduce
from typing import TypeAlias

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from engine.messages import MessageError, msg

Point: TypeAlias = bytes
Scalar: TypeAlias = bytes

SIZE = 32
ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY: Point = b"\x01" + bytes(31)
BASE: Point = b"\x58" + b"\x66" * 31

_DOMAIN = b"ocho mental poker 1"
_WIDE = 64
_OUTSIDE = msg("a point is outside the group")


class BadProof(MessageError):
    """A peer's key, share or shuffle is malformed or false. The message is a short clause."""


def check(point: Point) -> Point:
    """The point itself, if it is valid."""
    if len(point) != SIZE or not sodium.crypto_core_ed25519_is_valid_point(point):
        raise _invalid(point)
    return point


def multiply(scalar: int, point: Point) -> Point:
    """`scalar` times a point, which must be valid whatever the scalar is."""
    if scalar % ORDER == 0:  # libsodium will not return the identity
        check(point)
        return IDENTITY
    if point == BASE:  # five times as fast
        return sodium.crypto_scalarmult_ed25519_base_noclamp(encode(scalar))
    try:
        return sodium.crypto_scalarmult_ed25519_noclamp(encode(scalar), point)
    except CryptoError:
        raise _invalid(point) from None


def add(left: Point, right: Point) -> Point:
    try:
        return sodium.crypto_core_ed25519_add(left, right)
    except CryptoError:
        raise BadProof(_OUTSIDE) from None


def subtract(left: Point, right: Point) -> Point:
    try:
        return sodium.crypto_core_ed25519_sub(left, right)
    except CryptoError:
        raise BadProof(_OUTSIDE) from None


def total(points: Iterable[Point]) -> Point:
    first, *rest = [*points] or [IDENTITY]
    return reduce(add, rest, first)


def weighted_sum(weights: Iterable[int], points: Iterable[Point]) -> Point:
    return total(multiply(weight, point) for weight, point in zip(weights, points, strict=True))


def encode(scalar: int) -> Scalar:
    return (scalar % ORDER).to_bytes(SIZE, "little")


def decode(scalar: Scalar) -> int:
    """The value of a scalar. Each value has one encoding, so a proof cannot be respelled."""
    value = int.from_bytes(scalar, "little")
    if len(scalar) != SIZE or value >= ORDER:
        raise BadProof(msg("a scalar is malformed"))
    return value


def split(message: bytes, count: int) -> list[bytes]:
    """Cut a message into exactly `count` points and scalars, none of them checked yet."""
    if len(message) != count * SIZE:
        raise BadProof(msg("a proof has the wrong length"))
    return [message[start : start + SIZE] for start in range(0, len(message), SIZE)]


def hash_to_scalars(count: int, label: bytes, *parts: bytes) -> list[int]:
    """Independent non-zero scalars. Each is reduced from 512 bits, so its bias is below 2^-256."""
    stream = _hash(count * _WIDE, label, *parts)
    return [
        1 + int.from_bytes(stream[start : start + _WIDE], "little") % (ORDER - 1)
        for start in range(0, len(stream), _WIDE)
    ]


def hash_to_point(label: bytes, *parts: bytes) -> Point:
    """A point whose logarithm nobody knows, to the base or to any other such point."""
    return sodium.crypto_core_ed25519_from_uniform(_hash(SIZE, label, *parts))


def _hash(size: int, *parts: bytes) -> bytes:
    # With its length before each part, no two lists of parts hash the same bytes.
    framed = (len(part).to_bytes(8, "little") + part for part in (_DOMAIN, *parts))
    return hashlib.shake_256(b"".join(framed)).digest(size)


def _invalid(point: Point) -> BadProof:
    return BadProof(msg("a point is the identity") if point == IDENTITY else _OUTSIDE)
