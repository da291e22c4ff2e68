"""An expert's network in NumPy, with its gradient and its optimiser."""

import json
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.network import WEIGHT_SCALE

Floats = NDArray[np.float32]

HIDDEN = (64, 32)
MERIT, ODDS, BONUS = OUTPUTS = range(3)
"""The first two are a `Rating`. The third, which is not shipped, is what the round will be worth
to the match beyond the chance of winning it."""


class Model:
    def __init__(self, layers: list[Floats]) -> None:
        self.layers = layers
        """Each has a column for each unit, and the biases in its last row."""

    @classmethod
    def random(cls, inputs: int, chance: np.random.Generator) -> Self:
        layers = [
            np.vstack([chance.normal(0, (2 / ins) ** 0.5, (ins, outs)), np.zeros(outs)])
            for ins, outs in pairwise((inputs, *HIDDEN, len(OUTPUTS)))
        ]
        layers[-1] *= 0.1
        return cls([layer.astype(np.float32) for layer in layers])

    @classmethod
    def read(cls, path: Path) -> Self:
        layers = json.loads(path.read_bytes())
        layers[-1].append([0] * len(layers[-1][0]))
        return cls([(np.array(units).T / WEIGHT_SCALE).astype(np.float32, "C") for units in layers])

    def write(self, path: Path) -> None:
        *hidden, last = (
            np.rint(each.T * WEIGHT_SCALE).astype(int).tolist() for each in self.layers
        )
        text = json.dumps([*hidden, last[:BONUS]], separators=(",", ":"))
        path.write_text(text.replace("],", "],\n") + "\n", encoding="ascii")

    def copy(self) -> Self:
        return type(self)([layer.copy() for layer in self.layers])

    def approach(self, other: "Model", share: float) -> None:
        for own, theirs in zip(self.layers, other.layers, strict=True):
            own += share * (theirs - own)

    def signals(self, rows: Floats) -> list[Floats]:
        """The inputs of each layer, and last the outputs, for a row of features a move."""
        signals = [rows]
        for layer in self.layers:
            sums = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        return signals

    def gradient(self, signals: list[Floats], slope: Floats) -> list[Floats]:
        """By layer, given the slope of the objective at each output."""
        gradient = []
        for layer, inputs in zip(self.layers[::-1], signals[-2::-1], strict=True):
            gradient.append(np.vstack([inputs.T @ slope, slope.sum(axis=0)]))
            if layer is not self.layers[0]:
                slope = slope @ layer[:-1].T * (inputs > 0)
        return gradient[::-1]


class Adam:
    """Kingma and Ba's optimiser, climbing."""

    _MEMORY, _SQUARE_MEMORY = 0.9, 0.995

    def __init__(self, model: Model) -> None:
        self._model = model
        self._means = [np.zeros_like(layer) for layer in model.layers]
        self._squares = [np.zeros_like(layer) for layer in model.layers]
        self._steps = 0

    def step(self, gradient: list[Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - self._SQUARE_MEMORY**self._steps) ** 0.5 / (1 - self._MEMORY**self._steps)
        for layer, slope, mean, square in zip(
            self._model.layers, gradient, self._means, self._squares, strict=True
        ):
            mean += (1 - self._MEMORY) * (slope - mean)
            square += (1 - self._SQUARE_MEMORY) * (slope * slope - square)
            layer += rate * mean / (np.sqrt(square) + 1e-7)


def sigmoid(odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(odds / 2)) / 2
    return chance
