"""A simulation in pieces that each have a seed, so that any number of cores gives one result."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from multiprocessing import Pool

from engine.match import Rules
from engine.simulate import Outcome, simulate, simulate_match

ROUNDS_A_PIECE = 10
ALONE = 0.3
"""Seconds in this process first, since a short simulation is over before others could start."""
MOST_ON_WINDOWS = 60
"""Windows waits on at most 63 handles, and a pool needs one for each worker and a few besides."""


@dataclass(frozen=True)
class Contest:
    rules: Rules
    levels: list[str]
    seed: int
    count: int
    of_matches: bool

    def outcomes(self) -> Iterator[Outcome]:
        pieces = iter(range(0, self.count, 1 if self.of_matches else ROUNDS_A_PIECE))
        cores, began = _cores(), time.perf_counter()
        for done, first in enumerate(pieces):
            if cores > 1 and time.perf_counter() - began > ALONE:
                with Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
                    # A worker takes a quarter as many pieces at a time as were done alone.
                    results = pool.imap(self._play, chain([first], pieces), done // 4 + 1)
                    yield from chain.from_iterable(results)
                return
            yield from self._play(first)

    def _play(self, first: int) -> list[Outcome]:
        seed = f"{self.seed} {first}"
        if self.of_matches:
            return [simulate_match(self.rules, self.levels, seed)]
        return list(
            simulate(self.rules, self.levels, min(ROUNDS_A_PIECE, self.count - first), seed)
        )


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    cores = len(allowed(0)) if allowed else os.cpu_count() or 1
    return min(cores, MOST_ON_WINDOWS) if sys.platform == "win32" else cores
