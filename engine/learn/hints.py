"""A hint: one move, and why."""

from random import Random
from typing import NamedTuple

from engine.coach import in_words
from engine.game import Game
from engine.messages import Text
from engine.moves import Move
from engine.teller import Teller
from engine.view import View


class Advice(NamedTuple):
    move: Move
    reason: Text = ""
    """In lower case with no full stop, to follow the move: `keeps your Shield`."""


def advise(game: Game, view: View, teller: Teller, chance: Random) -> Advice:
    """For a seat that has a legal move."""
    if not game.coach:
        *_, strongest = game.bots.values()
        return Advice(strongest(view, chance))
    coach = game.coach()
    move, *rivals = coach.ranked(view, chance)
    return Advice(move, in_words(coach.reasons(view, move, rivals, teller)))
