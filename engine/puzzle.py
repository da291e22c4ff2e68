"""What the games' puzzles are made with.

A seed must give one puzzle everywhere. So chances are exact fractions, since floats are summed and
rounded differently from one Python to another, and of `Random` only `random` is used, since only
it is promised to give the same numbers in every version.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

Item = TypeVar("Item")

_HARDER = Fraction(84, 100)
"""Each level's chance of being solved by luck is this fraction of the one before."""
_HARDEST = 200
"""No hand is as hard as this level asks."""


def nearest_to_level(level: int, hands: Iterable[Item], luck: Callable[[Item], Fraction]) -> Item:
    """`luck` is the chance of solving a hand blindly."""
    wanted = _HARDER ** min(level, _HARDEST)

    def distance(hand: Item) -> Fraction:
        ratio = luck(hand) / wanted
        return max(ratio, 1 / ratio)

    return min(hands, key=distance)


def any_one(items: Sequence[Item], chance: Random) -> Item:
    return items[int(chance.random() * len(items))]


def shuffled(items: Iterable[Item], chance: Random) -> list[Item]:
    return sorted(items, key=lambda _: chance.random())
