"""Lets a trained network weigh the hand and the pile that each play would leave."""

from functools import cache
from pathlib import Path
from random import Random

from engine.moves import Move
from engine.network import Network, Ranker
from engine.otava.bots.easy import easy, lays_now
from engine.otava.bots.features import features
from engine.otava.bots.knowledge import OtavaKnowledge
from engine.otava.bots.normal import choices, drawable, shape
from engine.otava.view import OtavaView
from engine.view import View

NETWORK = Network(Path(__file__).with_name("weights.json"))

PLAYS_WEIGHED = 12
PATIENCE = 175
"""A round has run long after this many events a seat, which is about 80 turns each."""
_CROWDED = 12
"""With fewer cards than this left to draw, there is room for only one large hand."""
_TIDIEST, _NEARLY_AS_TIDY = 3, 2


def expert(view: View, chance: Random) -> Move:
    assert isinstance(view, OtavaView)
    return ranked(view, chance)[0]


def ranked(view: OtavaView, chance: Random, rank: Ranker = NETWORK.rank) -> list[Move]:
    """The moves that the network weighed, best first; or the one move that a rule decided."""
    if not lays_now(view) or has_run_long(view):
        return [easy(view, chance)]
    left_by = choices(view, PLAYS_WEIGHED)
    # Two plays of the same cards leave the same table if their last two cards are the same.
    moves = [*{(left, move.cards[-2:]): move for move, left in left_by.items()}.values()]
    if gives_way(view):
        shapes = {move: shape(left_by[move]) for move in moves}
        moves = sorted(moves, key=shapes.__getitem__, reverse=True)[:_TIDIEST]
        moves = [move for move in moves if shapes[move] >= shapes[moves[0]] - _NEARLY_AS_TIDY]
    if len(moves[0].cards) == len(view.hand):
        return moves
    known = cache(lambda: OtavaKnowledge(view, chance))
    return rank(moves, lambda move: features(known(), move))


def has_run_long(view: View) -> bool:
    """If so, it stops gathering and lays all it can: even thirty cards may have no way out."""
    return len(view.events) >= PATIENCE * len(view.counts)


def gives_way(view: View) -> bool:
    """Whether to stop gathering, since a round in which everyone gathers never ends."""
    outdone = sorted(view.counts)[-2] >= len(view.hand)
    return outdone and drawable(view) < _CROWDED
