"""Plays at random."""

from random import Random

from engine.moves import CHALLENGE, DRAW, PASS, Card, Move
from engine.ocho.bots.house_rules import WORTH_A_CHALLENGE, bluff_chance, choices
from engine.ocho.plays import PLAYS
from engine.ocho.view import OchoView
from engine.view import View

_ALERT = 0.5
"""How often it notices a chance to jump in."""


def easy(view: View, chance: Random) -> Move:
    """A random playable card, with a random colour. It draws only when it has none."""
    assert isinstance(view, OchoView)
    options = view.options
    if view.seat != view.turn:
        twin = view.twin
        return _in_full(view, twin, None) if twin and chance.random() < _ALERT else PASS
    if playable := view.playable:
        # Several times faster than `chance.choice`, which shows in a simulation.
        card = playable[int(chance.random() * len(playable))]
        plays = PLAYS[card]
        play = plays[int(chance.random() * len(plays))] if len(plays) > 1 else plays[0]
        if options["last_call"] or options["multiples"] or options["seven_zero"]:
            return _in_full(view, card, play.colour)
        return play
    if view.drew:
        return DRAW if options["draw_until"] else PASS
    return CHALLENGE if view.before and bluff_chance(view) > WORTH_A_CHALLENGE else DRAW


def _in_full(view: OchoView, card: Card, colour: str | None) -> Move:
    """The longest play with this card in it, called if need be, and for the shortest hand."""
    plays = (move for move in choices(view) if card in move.cards and move.colour == colour)
    return min(plays, key=lambda move: (-len(move.cards), view.counts[move.swap or 0]))
