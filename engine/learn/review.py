"""Finding the moves that cost a seat most, by what that seat could know.

Where the expert would have moved otherwise, both moves are made on the same imagined deals. Play
goes on until the seat's next turn, when the expert's network rates its chance of the round. The
loss is the mean difference, and it counts only if it is large beside its standard error.
"""

from collections.abc import Iterable, Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from engine.coach import GameCoach
from engine.game import Game
from engine.messages import Text
from engine.moves import Move
from engine.round import Round
from engine.teller import Teller
from engine.view import View

SHOWN = 5
LEAST_LOSS = 0.01
CLEAR = 3
"""A loss is reported only if it is at least this many standard errors."""
FIRST_DEALS, DEALS = 16, 96
"""A small sample decides whether to take the large one. Only the large one gives the result."""


class Turn(NamedTuple):
    """One move of the seat under review."""

    round: int
    """From 1."""
    step: int
    """The step of the replay that shows the table just before the move."""
    view: View
    played: Move
    position: dict[str, Any]
    """The true position. It is for showing, never for judging."""


class Mistake(NamedTuple):
    turn: Turn
    better: Move
    loss: float
    """The estimated fall in the chance of winning the round."""
    noise: float
    """The standard error of the loss."""
    reason: Text
    """Why the better move is better, worded as a hint's reason is."""


def review(
    game: Game, turns: Iterable[Turn], teller: Teller, seed: int
) -> Iterator[Mistake | None]:
    """One answer for each turn, so that a caller can show progress, or stop."""
    coach = game.coach() if game.coach else None
    for turn in turns:
        chance = Random(f"review {seed} {turn.round} {turn.step}")
        yield _judge(game, coach, turn, teller, chance) if coach else None


def worst(found: Iterable[Mistake | None]) -> list[Mistake]:
    return sorted(filter(None, found), key=lambda mistake: -mistake.loss)[:SHOWN]


def _judge(
    game: Game, coach: GameCoach[Any], turn: Turn, teller: Teller, chance: Random
) -> Mistake | None:
    view, played = turn.view, turn.played
    better = coach.ranked(view, chance)[0]
    if better == played or (view.seat != view.turn and not better.cards):
        return None

    def measure(deals: int) -> tuple[float, float]:
        seeds = [chance.random() for _ in range(deals)]
        falls = [
            _outlook(game, coach, view, better, seed) - _outlook(game, coach, view, played, seed)
            for seed in seeds
        ]
        return fmean(falls), stdev(falls) / sqrt(deals)

    if sum(measure(FIRST_DEALS)) < 2 * LEAST_LOSS:
        return None
    loss, noise = measure(DEALS)
    if loss < max(LEAST_LOSS, CLEAR * noise):
        return None
    return Mistake(turn, better, loss, noise, coach.reason(view, better, [played], teller, chance))


def _outlook(game: Game, coach: GameCoach[Any], view: View, move: Move, seed: float) -> float:
    """The seat's chance of the round after this move, on the deal that the seed gives."""
    seat, chance = view.seat, Random(seed)
    assert seat is not None
    round_ = coach.imagine(view, chance)
    placed = len(round_.out)
    _make(round_, move, seat, chance)
    while round_.drew and not round_.over:
        _make(round_, coach.ranked(round_.view(seat), chance)[0], seat, chance)
    while not round_.over and len(round_.out) == placed:
        now = round_.view(round_.turn)
        if round_.turn == seat and (prospect := coach.prospect(now, chance)) is not None:
            return prospect
        _make(round_, game.bots["normal"](now, chance), round_.turn, chance)
    # In a round that is played for places, the next place is what there is to win.
    return seat in (round_.out[placed:] if placed else round_.out or round_.winners)


def _make(round_: Round, move: Move, seat: int, chance: Random) -> None:
    round_.make(move, round_.slots_for(move, seat), seat)
    round_.settle(chance)
