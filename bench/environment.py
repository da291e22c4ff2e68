"""Steps a second in `engine.rl.raw_env`, beside RLCard's UNO environment.

Both make an observation at every step, and take a random legal action from it. They take turns, and
each figure is the best of its tries in CPU time. Run it as `python -m bench.environment`.
"""

import importlib
from functools import partial
from random import Random

from bench.figure import Figure, report
from bench.moves import best_rates
from engine.rl import raw_env

STEPS = 10_000
PLAYERS = 4


def measure() -> list[Figure]:
    ocho, otava, rlcard = best_rates([partial(_ours, "ocho"), partial(_ours, "otava"), _rlcard])
    return [
        Figure(name, rate, "steps a second", "RLCard's UNO", rlcard, "1 or more", rate >= rlcard)
        for name, rate in (("Ocho's environment", ocho), ("Otava's environment", otava))
    ]


def _ours(game: str) -> int:
    env, chance, steps = raw_env(game, PLAYERS), Random(0), 0
    while steps < STEPS:
        env.reset(seed=steps)
        seen, _, over, _, _ = env.last()
        while not over:
            env.step(chance.choice(seen["action_mask"].nonzero()[0].tolist()))
            seen, _, over, _, _ = env.last()
            steps += 1
    return steps


def _rlcard() -> int:
    env = importlib.import_module("rlcard").make("uno", {"seed": 0, "game_num_players": PLAYERS})
    chance, steps = Random(0), 0
    while steps < STEPS:
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(chance.choice(list(state["legal_actions"])))
            steps += 1
    return steps


if __name__ == "__main__":
    report(measure())
