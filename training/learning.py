"""Improves a model on samples, by imitation or by proximal policy optimisation (PPO)."""

from collections.abc import Iterator, Sequence

import numpy as np

from training.model import BONUS, MERIT, ODDS, Floats, Model, sigmoid
from training.practice import Sample

BATCH = 1024
_CLIP = 0.2
"""A sample stops pushing once its move is this much more or less likely than when it was made."""
_POLICY = 3
"""The weight of the choice in the objective, beside that of the two estimates."""


def batches(
    samples: Sequence[Sample], passes: int, chance: np.random.Generator
) -> Iterator[list[Sample]]:
    for _ in range(passes):
        for part in np.array_split(chance.permutation(len(samples)), len(samples) // BATCH or 1):
            yield [samples[at] for at in part]


def gradient(
    model: Model, batch: Sequence[Sample], entropy: float, imitating: bool
) -> list[Floats]:
    """The way to a better model. Every move of every sample goes through the network at once."""
    rows, *columns = zip(*batch, strict=True)
    offset, chance_then, advantage, won, bonus = map(np.array, columns)
    sizes = np.array([len(each) for each in rows])
    starts = np.cumsum(sizes) - sizes
    taken = starts + offset

    def by_move(by_sample: Floats) -> Floats:
        return np.repeat(by_sample, sizes)

    signals = model.signals(np.concatenate(rows))
    outputs = signals[-1]
    logs = outputs[:, MERIT] - by_move(np.maximum.reduceat(outputs[:, MERIT], starts))
    logs -= by_move(np.log(np.add.reduceat(np.exp(logs), starts)))
    chances = np.exp(logs)

    if imitating:
        push = np.full(len(batch), 1 / _POLICY)
    else:
        ratio = chances[taken] / chance_then
        push = advantage * ratio * (np.sign(advantage) * (ratio - 1) < _CLIP)
    surprise = by_move(np.add.reduceat(chances * logs, starts)) - logs

    slope = np.zeros_like(outputs)
    slope[:, MERIT] = _POLICY * chances * (entropy * surprise - by_move(push))
    slope[taken, MERIT] += _POLICY * push
    slope[taken, ODDS] = won - sigmoid(outputs[taken, ODDS])
    slope[taken, BONUS] = bonus - outputs[taken, BONUS]
    slope /= len(batch)
    return model.gradient(signals, slope)
