"""Finding the kinds of mistake that cost a seat most, by what that seat could know.

The game's coach judges each move. A habit, such as not gathering in Otava, gives away the same
chance at every turn, so in each round a kind of mistake is charged once, at its costliest.
"""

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
    worst: Mistake
    times: int
    """How often this kind of mistake was made in the match."""


def review(
    game: Game, turns: Iterable[Turn], teller: Teller, seed: int
) -> Iterator[Mistake | None]:
    """One answer for each turn, so that a caller can show progress, or stop."""
    coach = game.coach() if game.coach else None
    for turn in turns:
        chance = Random(f"review {seed} {turn.round} {turn.step}")
        fault = coach.judge(turn.view, turn.played, teller, chance) if coach else None
        yield Mistake(turn, *fault) if fault else None


def charged(found: Iterable[Mistake | None]) -> list[Mistake]:
    """The costliest mistake of each kind in each round, worst first.

    Each is charged its share of the chance that the costlier ones of its round have left, so a
    round's losses never add up to more than 1.
    """
    charges: dict[tuple[int, str], Mistake] = {}
    left: dict[int, float] = {}
    for mistake in _worst_first(filter(None, found)):
        round_ = mistake.turn.round
        if (round_, mistake.kind) not in charges:
            loss = mistake.loss * left.setdefault(round_, 1)
            charges[round_, mistake.kind] = mistake._replace(loss=loss)
            left[round_] -= loss
    return _worst_first(charges.values())


def findings(found: Iterable[Mistake | None]) -> list[Finding]:
    """One for each of the costliest kinds of mistake, worst first."""
    mistakes = list(filter(None, found))
    kinds = [mistake.kind for mistake in mistakes]
    worst: dict[str, Mistake] = {}
    for mistake in charged(mistakes):
        worst.setdefault(mistake.kind, mistake)
    shown = [each for each in worst.values() if round(each.loss, 2)][:SHOWN]
    return [Finding(mistake, kinds.count(mistake.kind)) for mistake in shown]


def _worst_first(mistakes: Iterable[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.loss)
