"""What the levels share about house rules: which moves to weigh, and when to challenge."""

from random import Random

from engine.moves import PASS, Move
from engine.ocho.cards import OF_COLOUR, SYMBOL
from engine.ocho.plays import same_number
from engine.ocho.view import OchoView, seat_after

USUAL_SHARE = 0.22
"""How much of the deck has any one colour."""
WORTH_A_CHALLENGE = 0.25
"""The chance of a bluff above which a challenge gains more than the 2 cards that it risks."""
_BLUFFING = 0.12
"""How much less often a Wild Draw 4 comes from a hand that holds the colour in force."""
_DARING = 0.4


def choices(view: OchoView) -> list[Move]:
    """The legal moves that are worth weighing: one card of a number, or all, but not some.

    Out of turn, `PASS` stands for not jumping in.
    """
    moves = view.legal()
    if view.seat != view.turn:
        return [*moves, PASS]
    if not view.options["multiples"]:
        return moves
    distinct = {
        (move.verb, len(move.cards), move.cards[-1:], move.colour, move.swap): move
        for move in moves
        if len(move.cards) < 2 or len(move.cards) > len(same_number(view.hand, move.cards[0]))
    }
    return list(distinct.values())


def giver(view: OchoView, move: Move) -> int | None:
    """The seat whose hand this play would bring, if it moves hands."""
    if view.options["seven_zero"] and move.cards and SYMBOL[move.cards[0]] == "0":
        return seat_after(view.turn, -view.direction, len(view.counts), view.out)
    return move.swap


def bluff_chance(view: OchoView, lacks: float | None = None) -> float:
    """The chance that the Wild Draw 4 on the pile is a bluff.

    `lacks` is the chance that its sender has none of the colour, before this play is taken into
    account. By default it comes from the size of their hand.
    """
    assert view.before and view.sender is not None
    if not OF_COLOUR[view.before].isdisjoint(view.seen.get(view.sender, ())):
        return 1
    if lacks is None:
        lacks = (1 - USUAL_SHARE) ** view.counts[view.sender]
    return _BLUFFING * (1 - lacks) / (_BLUFFING * (1 - lacks) + lacks)


def is_bluff(view: OchoView, move: Move) -> bool:
    """Whether a challenge would catch this play out."""
    if move.cards != ("wild+4",) or view.penalty or not view.options["challenge"]:
        return False
    return not OF_COLOUR[view.colour].isdisjoint(view.hand)


def candidate_moves(view: OchoView, chance: Random) -> list[Move]:
    """Usually `choices`. If the next seat is nearly out, it is sometimes only the bluffs."""
    moves = choices(view)
    if view.options["challenge"] and view.counts[view.next_seat] <= 2:
        bluffs = [move for move in moves if is_bluff(view, move)]
        if bluffs and chance.random() < _DARING:
            return bluffs
    return moves
