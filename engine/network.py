"""The small network by which an expert weighs a move. `python -m training` makes its weights.

A game describes the table as a move would leave it, in features that are grouped by *aspect*, such
as the wilds kept.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from math import exp
from operator import mul
from pathlib import Path
from struct import Struct
from typing import NamedTuple

from engine.moves import Move

Features = Mapping[str, Sequence[float]]
"""By aspect, in the order in which the network was trained."""
Ranker = Callable[[list[Move], Callable[[Move], Features]], list[Move]]
"""Puts moves in order, best first, given a way to describe each."""

WEIGHT_SCALE = 1000
"""The file has a row of whole thousandths for each unit, with its bias last."""
_ONE = 1 << 20
"""A signal of 1, in fixed point."""


class Rating(NamedTuple):
    merit: float
    """Among the moves on offer, the one with the highest merit is best for the match."""
    odds: float
    """The log-odds of winning the round."""

    @property
    def chance(self) -> float:
        return 1 / (1 + exp(-max(self.odds, -50)))


class _Layer:
    """Keeps the weights of each input in one long integer, 64 bits to a unit.

    One multiplication then serves every unit, which in plain Python is several times faster.
    """

    _MIDDLE = 1 << 63
    """Added to each unit's sum, since a negative sum would borrow from the next unit's bits."""

    def __init__(self, units: list[list[int]]) -> None:
        *self._weights, biases = map(self._packed, zip(*units, strict=True))
        self._start = biases * _ONE + self._packed([self._MIDDLE] * len(units))
        self._sums = Struct(f"<{len(units)}Q")

    @staticmethod
    def _packed(numbers: Sequence[int]) -> int:
        return sum(number << 64 * place for place, number in enumerate(numbers))

    def __call__(self, signals: list[int]) -> list[int]:
        live = map(mul, compress(self._weights, signals), filter(None, signals))
        sums = self._sums.unpack(sum(live, self._start).to_bytes(self._sums.size, "little"))
        return [(each - self._MIDDLE) // WEIGHT_SCALE for each in sums]


class Network:
    def __init__(self, weights: Path) -> None:
        self.weights = weights

    @cached_property
    def _layers(self) -> list[_Layer]:
        return [_Layer(units) for units in json.loads(self.weights.read_bytes())]

    def rate(self, features: Features) -> Rating:
        *hidden, last = self._layers
        signals = [int(each * _ONE) for aspect in features.values() for each in aspect]
        for layer in hidden:
            signals = [each if each > 0 else 0 for each in layer(signals)]
        return Rating(*(each / _ONE for each in last(signals)))

    def rank(self, moves: list[Move], describe: Callable[[Move], Features]) -> list[Move]:
        if len(moves) == 1:
            return moves
        return sorted(moves, key=lambda move: self.rate(describe(move)).merit, reverse=True)
