"""A hint: the expert's move, and what decided it."""

from random import Random
from typing import NamedTuple

from engine.coach import RIVALS
from engine.game import Game
from engine.messages import Text
from engine.moves import Move
from engine.teller import Teller
from engine.view import View


class Advice(NamedTuple):
    move: Move
    reason: Text = ""
    """In lower case with no full stop, to follow the move: `keeps your Shield`."""
    best_play: Move | None = None
    """The best play, when the advice is to gather cards and play nothing."""


def advise(game: Game, view: View, teller: Teller, chance: Random) -> Advice:
    """For a seat that has a legal move."""
    if not game.coach:
        *_, strongest = game.bots.values()
        return Advice(strongest(view, chance))
    coach = game.coach()
    # The reason must come from the same imagined deals as the choice did.
    state = chance.getstate()
    move, *rivals = coach.ranked(view, chance)
    chance.setstate(state)
    reason = coach.reason(view, move, rivals[:RIVALS], teller, chance)
    return Advice(move, reason, rivals[0] if rivals and coach.gathers(move) else None)
