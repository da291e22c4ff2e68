"""A hint: the expert's move, and what decided it."""

from random import Random
from typing import NamedTuple

from engine.catalog import LEVELS
from engine.coach.base import RIVALS
from engine.coach.coaches import COACHES
from engine.game import Game
from engine.moves import Move
from engine.teller import Teller
from engine.view import View


class Advice(NamedTuple):
    move: Move
    reason: str = ""
    """In lower case with no full stop, to follow the move: `keeps your Shield`."""
    best_play: Move | None = None
    """When the advice is to gather cards, the play for someone who would rather lay some."""


def advise(game: Game, view: View, teller: Teller, chance: Random) -> Advice:
    """For a seat that has a legal move."""
    if not (coach := COACHES.get(game.name)):
        strongest = next(level for level in reversed(LEVELS) if level in game.bots)
        return Advice(game.bots[strongest](view, chance))
    # The reason must come from the same imagined deals as the choice did.
    state = chance.getstate()
    move, *rivals = coach.ranked(view, chance)
    chance.setstate(state)
    reason = coach.reason(view, move, rivals[:RIVALS], teller, chance)
    return Advice(move, reason, rivals[0] if rivals and coach.gathers(move) else None)
