"""Lets a trained network weigh the table that each move would leave."""

from functools import cache
from pathlib import Path
from random import Random

from engine.moves import CHALLENGE, DRAW, Move
from engine.network import Network, Ranker
from engine.ocho.bots.counting import OchoCardCounter
from engine.ocho.bots.features import features
from engine.ocho.bots.hard import counted_bluff_chance, hard
from engine.ocho.bots.house_rules import WORTH_A_CHALLENGE, candidate_moves
from engine.ocho.bots.knowledge import OchoKnowledge
from engine.ocho.view import OchoView
from engine.view import View

NETWORK = Network(Path(__file__).with_name("weights.json"))

LARGE_HAND = 10
"""With this many cards it never draws by choice. The network sometimes would, and the hand would
only grow. With fewer, leaving the choice to the network wins more rounds."""
_SURE_OF_A_BLUFF = 0.7
"""The chance of a bluff above which it challenges even though it could answer the penalty."""


def expert(view: View, chance: Random) -> Move:
    assert isinstance(view, OchoView)
    return ranked(view, chance)[0]


def ranked(view: OchoView, chance: Random, rank: Ranker = NETWORK.rank) -> list[Move]:
    """The moves that the network weighed, best first; or the one move that a rule decided."""
    if view.seat != view.turn:
        return [hard(view, chance)]
    moves = [move for move in candidate_moves(view, chance) if move != CHALLENGE]
    if way_out := [move for move in moves if len(move.cards) == len(view.hand)]:
        return way_out[:1]
    if len(view.hand) >= LARGE_HAND and view.options["free_draw"] and not view.penalty:
        moves = [move for move in moves if move != DRAW] or moves
    known = cache(lambda: OchoKnowledge(view))
    moves = rank(moves, lambda move: features(known(), known().after(move)))
    if view.before:
        enough = WORTH_A_CHALLENGE if moves[0] == DRAW else _SURE_OF_A_BLUFF
        if counted_bluff_chance(view, OchoCardCounter(view)) > enough:
            return [CHALLENGE]
    return moves
