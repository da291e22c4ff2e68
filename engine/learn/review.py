"""Finding the kinds of mistake that cost a seat most, by what that seat could know.

The game's coach judges each move. A habit, such as not gathering in Otava, gives away the same
chance at every turn, so in each round a kind of mistake is charged once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from engine.game import Game
from engine.messages import Text
from engine.moves import Move
from engine.teller import Teller
from engine.view import View

SHOWN = 5


class Turn(NamedTuple):
    """One move of the seat under review."""

    round: int
    """From 1."""
    step: int
    """The step of the replay that shows the table just before the move."""
    view: View
    played: Move
    position: dict[str, Any]
    """The true position. It is for showing and for trying again, never for judging."""


class Mistake(NamedTuple):
    turn: Turn
    kind: str
    better: Move
    loss: float
    """The estimated fall in the chance of winning the round."""
    reason: Text
    """Why the better move is better, worded as a hint's reason is."""


class Finding(NamedTuple):
    """A kind of mistake."""

    example: Mistake
    """The charge of the round in which it cost most."""
    times: int
    """How often it was made in the match."""
    total: float
    """The sum of its charges in all rounds."""


def review(
    game: Game, turns: Iterable[Turn], teller: Teller, seed: int
) -> Iterator[Mistake | None]:
    """One answer for each turn, so that a caller can show progress, or stop."""
    coach = game.coach() if game.coach else None
    for turn in turns:
        chance = Random(f"review {seed} {turn.round} {turn.step}")
        critique = coach.judge(turn.view, turn.played, teller, chance) if coach else None
        yield Mistake(turn, *critique) if critique else None


def charged(found: Iterable[Mistake | None]) -> list[Mistake]:
    """One mistake of each kind in each round, worst first.

    Each is charged its share of the chance that the costlier ones of its round have left, so a
    round's losses never add up to more than 1.
    """
    repeats: dict[tuple[int, str], list[Mistake]] = defaultdict(list)
    for mistake in _worst_first(filter(None, found)):
        repeats[mistake.turn.round, mistake.kind].append(mistake)
    # Of many estimates the highest is the likeliest to be too high, so the middle one is charged.
    typical = _worst_first(alike[(len(alike) - 1) // 2] for alike in repeats.values())
    left: dict[int, float] = defaultdict(lambda: 1)
    charges = []
    for mistake in typical:
        charges.append(mistake._replace(loss=mistake.loss * left[mistake.turn.round]))
        left[mistake.turn.round] -= charges[-1].loss
    return _worst_first(charges)


def findings(found: Iterable[Mistake | None]) -> list[Finding]:
    """One for each of the costliest kinds of mistake, worst first."""
    mistakes = list(filter(None, found))
    times = Counter(mistake.kind for mistake in mistakes)
    by_kind: dict[str, list[Mistake]] = defaultdict(list)
    for charge in charged(mistakes):
        by_kind[charge.kind].append(charge)
    return [
        Finding(charges[0], times[kind], sum(each.loss for each in charges))
        for kind, charges in by_kind.items()
        if round(charges[0].loss, 2)
    ][:SHOWN]


def _worst_first(mistakes: Iterable[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.loss)
