"""Lets a fitted network weigh the table that each move would leave."""

from pathlib import Path
from random import Random

from engine.moves import CHALLENGE, DRAW, Move
from engine.network import Network
from engine.ocho.bots.counting import OchoCardCounter
from engine.ocho.bots.features import features
from engine.ocho.bots.hard import counted_bluff_chance, hard
from engine.ocho.bots.house_rules import WORTH_A_CHALLENGE, candidate_moves, is_bluff
from engine.ocho.bots.knowledge import OchoKnowledge
from engine.ocho.view import OchoView
from engine.view import View

NETWORK = Network(Path(__file__).with_name("weights.json"))

# The network was fitted without jumps and challenges, so rules of thumb decide those.
_BLUFFING = 3
_SURE_OF_A_BLUFF = 0.7
"""The chance of a bluff above which it challenges even though it could answer the penalty."""


def expert(view: View, chance: Random) -> Move:
    assert isinstance(view, OchoView)
    return ranked(view, chance)[0]


def ranked(view: OchoView, chance: Random) -> list[Move]:
    """The moves that the network weighed, best first; or the one move that a rule decided."""
    if view.seat != view.turn:
        return [hard(view, chance)]
    moves = [move for move in candidate_moves(view, chance) if move != CHALLENGE]
    if way_out := [move for move in moves if len(move.cards) == len(view.hand)]:
        return way_out[:1]
    if len(moves) > 1:
        known = OchoKnowledge(view)

        def merit(move: Move) -> float:
            rating = NETWORK.rate(features(known, known.after(move)))
            return rating.merit - _BLUFFING * is_bluff(view, move)

        moves.sort(key=merit, reverse=True)
    if view.before:
        enough = WORTH_A_CHALLENGE if moves[0] == DRAW else _SURE_OF_A_BLUFF
        if counted_bluff_chance(view, OchoCardCounter(view)) > enough:
            return [CHALLENGE]
    return moves
