"""`python -m training GAME` trains that game's expert. It needs the extra `train`."""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import click
import numpy as np
from threadpoolctl import threadpool_limits

from training.games import CURRICULA
from training.learning import batches, gradient
from training.model import Adam, Model
from training.practice import practise

_IMITATING = 0.1
"""From nothing, this share of the time goes to copying the teacher."""
_PASSES = 3
"""Playing costs far more than learning, so each sample is used this many times."""
_IMITATION_RATE, _FIRST_RATE, _LATER_RATE = 3e-3, 6e-4, 1e-4
_AVERAGING = 3
"""The result is a mean of the models so far, mostly the last 1 in this many, which calms noise."""


@click.command(context_settings={"show_default": True})
@click.argument("game", type=click.Choice(CURRICULA))
@click.option("--minutes", type=click.FloatRange(0), default=60, help="How long to train.")
@click.option("--from-nothing", is_flag=True, help="Do not go on from the shipped weights.")
@click.option("--workers", type=click.IntRange(1), default=os.cpu_count(), help="Cores to use.")
@click.option("--samples", type=click.IntRange(1), default=16384, help="Samples to a generation.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where the weights go, after each generation.  [default: over the shipped ones]",
)
def main(
    game: str,
    minutes: float,
    from_nothing: bool,
    workers: int,
    samples: int,
    seed: int,
    output: Path | None,
) -> None:
    """Train GAME's expert against the engine."""
    curriculum, chance = CURRICULA[game], np.random.default_rng(seed)
    if from_nothing:
        [first, *_], _ = practise(game, None, 1, "")
        model = Model.random(first.rows.shape[1], chance)
    else:
        model = Model.read(curriculum.network.weights)
    adam, average = Adam(model), model.copy()
    start, done, rounds = time.monotonic(), 0.0, 0

    # The matrices are small, so threads would only take cores from the workers.
    threadpool_limits(1)
    with ProcessPoolExecutor(workers, get_context("spawn"), threadpool_limits, (1,)) as pool:
        for generation in count(1):
            imitating = from_nothing and done < _IMITATING
            task = partial(practise, game, None if imitating else model, -(-samples // workers))
            fresh = []
            for some, played in pool.map(
                task, [f"{seed} {generation} {n}" for n in range(workers)]
            ):
                fresh += some
                rounds += played
            rate = _FIRST_RATE if from_nothing else _LATER_RATE
            rate = _IMITATION_RATE if imitating else rate * (1 - 0.7 * done)
            for batch in batches(fresh, _PASSES, chance):
                adam.step(gradient(model, batch, curriculum.entropy, imitating), rate)
            average.approach(model, _AVERAGING / (generation + _AVERAGING - 1))
            average.write(output or curriculum.network.weights)

            spent = (time.monotonic() - start) / 60
            click.echo(f"{spent:.1f} minutes: generation {generation}, {rounds:,} rounds")
            if spent >= minutes:
                break
            done = spent / minutes


if __name__ == "__main__":
    main()
