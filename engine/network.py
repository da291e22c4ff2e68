"""The small fitted network by which an expert weighs a move. The programs in fitting/ make it.

A game describes the table as a move would leave it, in features that are grouped by *aspect*, such
as the wilds kept. Since whole aspects can be exchanged between two moves, the network can be asked
which of them made it prefer one.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import exp
from operator import mul
from pathlib import Path
from typing import NamedTuple

Features = Mapping[str, Sequence[float]]
"""By aspect, in the order in which the network was fitted."""


class Rating(NamedTuple):
    merit: float
    """Among the moves on offer, the one with the highest merit is best for the match."""
    odds: float
    """The log-odds of winning the round."""

    @property
    def chance(self) -> float:
        return 1 / (1 + exp(-max(self.odds, -50)))


class Network:
    def __init__(self, weights: Path) -> None:
        self._weights = weights

    @cached_property
    def _layers(self) -> list[list[list[float]]]:
        """The file has a row of thousandths for each unit, with its bias last."""
        layers = json.loads(self._weights.read_bytes())
        return [[[weight / 1000 for weight in unit] for unit in layer] for layer in layers]

    def rate(self, features: Features) -> Rating:
        *hidden, last = self._layers
        signals = [*map(float, chain(*features.values())), 1.0]
        for layer in hidden:
            signals = [max(sum(map(mul, unit, signals)), 0.0) for unit in layer] + [1.0]
        return Rating(*(sum(map(mul, unit, signals)) for unit in last))

    def deciding(self, chosen: Features, rival: Features) -> list[str]:
        """The aspects that favour the chosen move over the rival, strongest first."""
        gap = self.rate(chosen).merit - self.rate(rival).merit
        weights = {}
        for aspect in chosen:
            if chosen[aspect] != rival[aspect]:
                without = self.rate({**chosen, aspect: rival[aspect]}).merit
                given = self.rate({**rival, aspect: chosen[aspect]}).merit
                weights[aspect] = gap - (without - given)
        return sorted((a for a in weights if weights[a] > 0), key=weights.__getitem__, reverse=True)
