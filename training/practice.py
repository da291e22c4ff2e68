"""Plays matches in the engine, and turns the learner's choices into samples."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from engine.moves import Move
from engine.network import Features
from engine.round import Round
from engine.simulate import play_round
from engine.view import View
from training.games import CURRICULA, Curriculum
from training.model import BONUS, MERIT, ODDS, Floats, Model, sigmoid

LAMBDA = 0.8
"""How far a return looks ahead before it trusts the network's own estimate, as in TD(λ)."""
_FORCED_KEPT = 0.15
"""A forced move teaches no choice, but the review asks for its odds, so some are kept."""


class Sample(NamedTuple):
    rows: Floats
    """The features of each move on offer."""
    taken: int
    chance: float
    """How likely that move was to be taken."""
    advantage: float
    won: float
    bonus: float
    """With `won`, the returns that the outputs `ODDS` and `BONUS` should have foreseen."""


class _Turn(NamedTuple):
    rows: Floats
    taken: int
    chances: Floats
    outputs: Floats


class Learner:
    """A bot for any number of seats in one round: the expert, with moves drawn by their merits."""

    def __init__(self, curriculum: Curriculum, model: Model | None) -> None:
        """With no model, it makes the teacher's moves."""
        self._curriculum, self._model = curriculum, model
        self._turns: dict[tuple[int, int], list[_Turn]] = defaultdict(list)
        """By seat and the place being played for, since each place is a contest of its own."""

    def __call__(self, view: View, chance: Random) -> Move:
        return self._curriculum.ranked(view, chance, partial(self._rank, view, chance))[0]

    def _rank(
        self, view: View, chance: Random, moves: list[Move], describe: Callable[[Move], Features]
    ) -> list[Move]:
        if len(moves) == 1 and chance.random() > _FORCED_KEPT:
            return moves
        rows = np.array([[*chain(*describe(move).values())] for move in moves], np.float32)
        if self._model:
            outputs = self._model.signals(rows)[-1]
        else:
            taught = self._curriculum.teacher(view, chance)
            if taught not in moves:
                return [taught]
            outputs = np.zeros((len(moves), 3), np.float32)
            outputs[:, MERIT] = [0 if move == taught else -np.inf for move in moves]
        chances = np.exp(outputs[:, MERIT] - outputs[:, MERIT].max())
        chances /= chances.sum()
        [taken] = chance.choices(range(len(moves)), chances.tolist())
        self._turns[view.turn, view.counts.count(0)].append(_Turn(rows, taken, chances, outputs))
        return [moves[taken]]

    def samples(self, round_: Round) -> Iterator[Sample]:
        """Walks back through each seat's turns, once the round is over."""
        # With no model there is no estimate to trust, so the result alone counts.
        trust = 1 - LAMBDA if self._model else 0
        for (seat, place), turns in self._turns.items():
            winners = round_.out[place : place + 1] if round_.out else round_.winners
            won = float(seat in winners)
            bonus = self._curriculum.worth(round_, seat, seat in winners) - won
            for rows, taken, chances, outputs in reversed(turns):
                usual_won = float(chances @ sigmoid(outputs[:, ODDS]))
                usual_bonus = float(chances @ outputs[:, BONUS])
                advantage = won + bonus - usual_won - usual_bonus
                yield Sample(rows, taken, float(chances[taken]), advantage, won, bonus)
                won += trust * (usual_won - won)
                bonus += trust * (usual_bonus - bonus)


def practise(game: str, model: Model | None, least: int, seed: str) -> tuple[list[Sample], int]:
    """Plays whole matches until there are enough samples. Returns them, and the rounds played."""
    curriculum, chance = CURRICULA[game], Random(f"training {seed}")
    samples: list[Sample] = []
    rounds = 0
    while len(samples) < least:
        match = curriculum.table(chance)
        # Each table has its own share of learners, from a lone one among others to all.
        share = chance.random()
        others = [
            chance.choice(curriculum.opponents) if seat and chance.random() > share else None
            for seat in range(match.seats)
        ]
        while not match.over:
            round_, learner = match.deal(), Learner(curriculum, model)
            play_round(match, round_, [bot or learner for bot in others], chance, chance)
            samples += learner.samples(round_)
        rounds += match.played
    return samples, rounds
