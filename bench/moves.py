"""Ocho moves a second with four easy bots, beside two other card-game engines.

Each move is chosen from a fresh view, checked by `View.check` and made by `Round.make`, as at a
table, on one core. Signatures and the log are not included: see `bench.latency`.

Run it as `python -m bench.moves`, after `pip install rlcard open_spiel`. The engines take turns,
and each figure is the best of its tries in CPU time, so that a busy machine slows them alike.
"""

import importlib
import time
from collections.abc import Callable
from random import Random

from bench.figure import Figure, report
from engine.match import Rules
from engine.simulate import simulate

ROUNDS = 400
TRIES = 9


def measure() -> list[Figure]:
    ocho, rlcard, open_spiel = best_rates([_ocho, _rlcard, _open_spiel])
    figure = Figure("Ocho, four easy bots", ocho, "moves a second")
    return [
        figure._replace(reference_name="RLCard's UnoGame", reference=rlcard),
        figure._replace(reference_name="OpenSpiel's crazy_eights", reference=open_spiel),
    ]


def best_rates(engines: list[Callable[[], int]]) -> list[float]:
    """Each engine is a function that returns how many moves it made."""
    tries = [[_moves_a_second(engine) for engine in engines] for _ in range(TRIES)]
    return [max(rates) for rates in zip(*tries, strict=True)]


def _moves_a_second(engine: Callable[[], int]) -> float:
    start = time.process_time()
    moves = engine()
    return moves / (time.process_time() - start)


def _ocho() -> int:
    return sum(outcome.moves for outcome in simulate(Rules(), ["easy"] * 4, ROUNDS, seed=0))


def _rlcard() -> int:
    game = importlib.import_module("rlcard.games.uno.game").UnoGame(num_players=4)
    game.np_random.seed(0)
    chance, moves = Random(0), 0
    for _ in range(ROUNDS):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(chance.choice(state["legal_actions"]))
            moves += 1
    return moves


def _open_spiel() -> int:
    """Dealing a card is an action there. It takes time, but only the players' moves count."""
    game = importlib.import_module("pyspiel").load_game("crazy_eights", {"players": 4})
    chance, moves = Random(0), 0
    for _ in range(ROUNDS):
        state = game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(chance.choice(state.legal_actions()))
    return moves


if __name__ == "__main__":
    report(measure())
