"""Cards as ElGamal pairs under the joint key.

Card number n is a fixed point, its face. Encrypted with a mask r, it is the pair

    (r * BASE, face + r * joint)

and anyone can add to r without knowing it. The parties' shares of the first point add up to
r * joint, so taking them all from the second point leaves the face.
"""

from collections.abc import Sequence
from functools import cache, reduce
from typing import TypeAlias

from engine.messages import msg
from net.crypto.poker.group import (
    BASE,
    BadProof,
    Point,
    add,
    check,
    hash_to_point,
    multiply,
    subtract,
)

Card: TypeAlias = tuple[Point, Point]

MOST_CARDS = 256


def fresh_deck(count: int, joint: Point) -> list[Card]:
    """Cards 0 to `count` - 1 in order. Their mask is 1, so everyone makes the same deck."""
    if not 1 <= count <= MOST_CARDS:
        raise ValueError(f"a deck has 1 to {MOST_CARDS} cards, not {count}")
    check(joint)
    return [(BASE, add(face, joint)) for face in list(_numbers())[:count]]


def remask(card: Card, mask: int, joint: Point) -> Card:
    """The same card, which only the holders of every secret could recognise."""
    return add(card[0], multiply(mask, BASE)), add(card[1], multiply(mask, joint))


def read_card(card: Card, shares: Sequence[Point]) -> int:
    """A card's number, from every party's share of `card[0]` or the joint secret's one share."""
    return read_proven_card(card, [check(share) for share in shares])


def read_proven_card(card: Card, shares: Sequence[Point]) -> int:
    """The same, from shares that `verify_shares` or `own_share` gave, and that are thus valid."""
    face = reduce(subtract, shares, card[1])
    if face not in _numbers():
        raise BadProof(msg("the shares open no card"))
    return _numbers()[face]


def coin(context: bytes) -> Point:
    """A point for a joint random pick.

    Nobody can predict another's share of it or choose their own, so a hash of all the shares is
    fair, though the last to answer sees the result first. It is unrelated to any card, so its
    shares open none.
    """
    return hash_to_point(b"coin", context)


@cache
def _numbers() -> dict[Point, int]:
    return {hash_to_point(b"face", bytes([number])): number for number in range(MOST_CARDS)}
