"""Shuffling an encrypted deck, with Terelius and Wikström's proof that no card was changed.

The proof is the one in Haenni, Locher, Koenig and Dubuis, "Pseudo-Code Algorithms for Verifiable
Re-Encryption Mix-Nets" (2017), written additively. G is the base and Y the joint key; H and H[i]
are points with unknown logarithms. New card i is old card order[i], remasked by mask[i].

The shuffler commits to the order, C[order[i]] = r[order[i]] * G + H[i]. Hashing that with both
decks gives a weight u[j] for each old card, and v[i] = u[order[i]] is the weight of new card i. A
chain D[i] = d[i] * G + v[i] * D[i - 1], from D[-1] = H, hides the running product of v. Then one
sigma proof shows knowledge of w1 to w4, d and v such that

    sum(C) - sum(H[i])          = w1 * G                         each H[i] is used once in all
    D[last] - product(u) * H    = w2 * G                         v has the same product as u
    sum(u[j] * C[j])            = w3 * G + sum(v[i] * H[i])      v is what C makes of u
    sum(u[j] * old[j])          = sum(v[i] * new[i]) - w4 * (G, Y)
    D[i]                        = d[i] * G + v[i] * D[i - 1]

The first three and the chain force v to be u in the committed order. The fourth says that the
decks have the same weighted sum under the masks, which for weights that nobody could foresee means
that they hold the same cards.

The message is the new deck, C, D and the sigma proof: 6n + 5 fields of 32 bytes for n cards. The
proof carries its challenge where the paper's carries the n + 5 points that hash to it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import prod

from engine.messages import msg
from net.crypto.poker import sigma
from net.crypto.poker.deck import Card, remask
from net.crypto.poker.group import (
    BASE,
    ORDER,
    SIZE,
    BadProof,
    Point,
    Scalar,
    add,
    hash_to_point,
    hash_to_scalars,
    multiply,
    split,
    subtract,
    total,
    weighted_sum,
)
from net.crypto.poker.memo import Memo

_CHAIN_START = hash_to_point(b"chain")

_verified: Memo[tuple[Card, ...]] = Memo(16)
_mixed_here: Memo[bool] = Memo(16)


def shuffle(deck: Sequence[Card], joint: Point, secret: Scalar, context: bytes) -> bytes:
    """The deck in a new order under new masks, followed by the proof."""
    mixed = mix(deck, joint, secret, context)
    return mixed + prove_mix(deck, mixed, joint, secret, context)


def mix(deck: Sequence[Card], joint: Point, secret: Scalar, context: bytes) -> bytes:
    """The first part of a `shuffle`, which the next party needs. It is a fifth of the work."""
    inputs = _inputs(deck, joint, context)
    order, masks = _choices(inputs, secret, len(deck))
    mixed = write_deck(remask(deck[at], mask, joint) for at, mask in zip(order, masks, strict=True))
    _mixed_here.get((inputs, mixed), lambda: True)
    return mixed


def prove_mix(
    deck: Sequence[Card], mixed: bytes, joint: Point, secret: Scalar, context: bytes
) -> bytes:
    """The rest of it. It holds only if `mixed` is what `mix` makes of the same arguments."""
    inputs, new = _inputs(deck, joint, context), read_deck(mixed, len(deck))
    shuffled = _prove(deck, new, *_choices(inputs, secret, len(deck)), joint, secret, context)
    # Our own shuffle comes back to us like any other, and verifying it would tell us nothing.
    if _mixed_here.get((inputs, mixed), lambda: False):
        _verified.get((inputs, shuffled), lambda: new)
    return shuffled[len(mixed) :]


def proof_size(count: int) -> int:
    return (4 * count + 5) * SIZE


def write_deck(deck: Iterable[Card]) -> bytes:
    return b"".join(_points(deck))


def read_deck(message: bytes, count: int) -> tuple[Card, ...]:
    """Cut a message into cards, none of them checked yet."""
    points = split(message, 2 * count)
    return tuple(zip(points[::2], points[1::2], strict=True))


def _choices(inputs: Sequence[bytes], secret: Scalar, count: int) -> tuple[list[int], list[int]]:
    """The order and the masks. Sorting by random keys makes every order equally likely."""
    keys = hash_to_scalars(count, b"order", secret, *inputs)
    masks = hash_to_scalars(count, b"masks", secret, *inputs)
    return sorted(range(count), key=keys.__getitem__), masks


def verify_shuffle(
    deck: Sequence[Card], joint: Point, shuffled: bytes, context: bytes
) -> list[Card]:
    """The new deck in a message from `shuffle`."""
    key = (_inputs(deck, joint, context), shuffled)
    return list(_verified.get(key, lambda: _verify(deck, joint, shuffled, context)))


def _prove(
    old: Sequence[Card],
    new: Sequence[Card],
    order: Sequence[int],
    masks: Sequence[int],
    joint: Point,
    secret: Scalar,
    context: bytes,
) -> bytes:
    count = len(old)
    statement = [*_inputs(old, joint, context), *_points(new)]

    r = hash_to_scalars(count, b"commitment blinds", secret, *statement)
    commitments = [multiply(blind, BASE) for blind in r]
    for place, source in enumerate(order):
        commitments[source] = add(commitments[source], _generator(place))
    statement += commitments
    u = hash_to_scalars(count, b"weights", *statement)
    v = [u[source] for source in order]

    d = hash_to_scalars(count, b"chain blinds", secret, *statement)
    chain = []
    link, link_blind = _CHAIN_START, 0
    for blind, weight in zip(d, v, strict=True):
        link = _next_link(link, blind, weight)
        link_blind = (blind + weight * link_blind) % ORDER
        chain.append(link)
    statement += chain

    witness = [sum(r), link_blind, _dot(u, r), _dot(v, masks), *d, *v]
    proof = sigma.prove(statement, _right_sides(new, chain, joint), witness)
    return b"".join([*_points(new), *commitments, *chain, *proof])


def _verify(old: Sequence[Card], joint: Point, shuffled: bytes, context: bytes) -> tuple[Card, ...]:
    count = len(old)
    fields = split(shuffled, 6 * count + 5)
    new = read_deck(shuffled[: 2 * count * SIZE], count)
    commitments = fields[2 * count : 3 * count]
    chain = fields[3 * count : 4 * count]
    proof = fields[4 * count :]

    statement = [*_inputs(old, joint, context), *_points(new), *commitments]
    u = hash_to_scalars(count, b"weights", *statement)
    statement += chain

    # Every point received is validated by being multiplied: the commitments here, the chain as
    # targets and the new cards on the right sides. That also refuses a card whose mask was
    # cancelled to lay it face up, since its first point is the identity.
    left_sides = [
        subtract(total(commitments), total(map(_generator, range(count)))),
        subtract(chain[-1], multiply(prod(u), _CHAIN_START)),
        weighted_sum(u, commitments),
        *_weighted_card(u, old),
        *chain,
    ]
    if not sigma.holds(statement, _right_sides(new, chain, joint), left_sides, proof):
        raise BadProof(msg("the proof of a shuffle is wrong"))
    return new


def _right_sides(new: Sequence[Card], chain: Sequence[Point], joint: Point) -> sigma.LinearMap:
    """The right sides of the equations above, as a function of the unknowns."""
    count = len(new)

    def linear(unknowns: Sequence[int]) -> list[Point]:
        w1, w2, w3, w4, *rest = unknowns
        d, v = rest[:count], rest[count:]
        return [
            multiply(w1, BASE),
            multiply(w2, BASE),
            add(multiply(w3, BASE), weighted_sum(v, map(_generator, range(count)))),
            *remask(_weighted_card(v, new), -w4, joint),
            *map(_next_link, [_CHAIN_START, *chain[:-1]], d, v),
        ]

    return linear


def _inputs(deck: Sequence[Card], joint: Point, context: bytes) -> tuple[bytes, ...]:
    """The start of the statement: all that is fixed before the shuffler acts."""
    if not deck:
        raise ValueError("there are no cards to shuffle")
    return (b"shuffle", context, joint, *_points(deck))


def _points(deck: Iterable[Card]) -> list[Point]:
    return [point for card in deck for point in card]


def _weighted_card(weights: Sequence[int], deck: Sequence[Card]) -> Card:
    firsts, seconds = zip(*deck, strict=True)
    return weighted_sum(weights, firsts), weighted_sum(weights, seconds)


def _next_link(link: Point, blind: int, weight: int) -> Point:
    return add(multiply(blind, BASE), multiply(weight, link))


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(left, right, strict=True))


@cache
def _generator(place: int) -> Point:
    return hash_to_point(b"generator", place.to_bytes(4, "little"))
