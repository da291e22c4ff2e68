"""Counts the cards, and plays close choices out on deals that fit what it has seen."""

from random import Random

from engine.moves import CHALLENGE, Card, Move
from engine.ocho.bots.counting import OchoCardCounter, set_up
from engine.ocho.bots.house_rules import USUAL_SHARE, bluff_chance, candidate_moves, giver
from engine.ocho.bots.normal import (
    as_if_on_turn,
    challenge_merit,
    fewest,
    hand_after,
    merit,
    normal,
    threat,
)
from engine.ocho.cards import COLOUR, SYMBOL, WILDS
from engine.ocho.rules import OchoRound
from engine.ocho.view import OchoView
from engine.view import View

# The search makes at most CHOICES * DEALS * HORIZON moves.
CHOICES = 3
DEALS = 24
HORIZON = 10
ENDGAME = 3
"""The search begins when a hand is down to this many cards."""
_CLOSE = 4
"""Moves within this much merit of the best are searched."""
_WINNING = 40
"""The merit of a certain win."""


def hard(view: View, chance: Random, endgame: int = ENDGAME) -> Move:
    assert isinstance(view, OchoView)
    moves = candidate_moves(view, chance)
    if len(moves) == 1:
        return moves[0]
    # Imagined deals would not know what playing a Wild Draw 4 says of its sender's hand.
    searching = (
        view.seat == view.turn and not view.before and min(filter(None, view.counts)) <= endgame
    )
    view = as_if_on_turn(view)
    count = OchoCardCounter(view)
    merits = {move: merit(view, move) + _foresight(view, count, move) for move in moves}
    if view.before:
        merits[CHALLENGE] = challenge_merit(counted_bluff_chance(view, count))
    moves.sort(key=merits.__getitem__, reverse=True)
    close = [move for move in moves[:CHOICES] if merits[move] > merits[moves[0]] - _CLOSE]
    if len(close) < 2 or not searching:
        return moves[0]
    for _ in range(DEALS):
        hands, stock = count.deal(chance)
        for move in close:
            round_ = set_up(view, hands, stock)
            merits[move] += _WINNING / DEALS * _play_out(round_, move, chance)
    return max(close, key=merits.__getitem__)


def counted_bluff_chance(view: OchoView, count: OchoCardCounter) -> float:
    assert view.before and view.sender is not None
    return bluff_chance(view, count.lacks(view.sender, view.before))


def _foresight(view: OchoView, count: OchoCardCounter, move: Move) -> float:
    """The merit that counting cards adds to that of `normal`'s rules of thumb."""
    if not move.cards or giver(view, move) is not None:
        return 0
    card, left = move.cards[-1], hand_after(view, move)
    colour = move.colour or COLOUR[card] or ""
    # Leave a colour that the others lack, above all those who are nearly out.
    total = 8 * sum(count.lacks(seat, colour) * threat(view, seat) for seat in count.hidden)
    total -= 14 * (count.share(colour) - USUAL_SHARE)
    # Shed a whole colour, and a symbol that is held twice.
    total += 1.8 * (COLOUR[card] not in (None, *map(COLOUR.get, left)))
    total += 1.8 * (card not in WILDS and SYMBOL[card] in map(SYMBOL.get, left))
    if card == "deadred":
        total += 4 + 6 * sum(count.lacks(seat, "r") * threat(view, seat) for seat in count.hidden)
    elif card == "booblue":
        least = fewest(view, left)
        total += 4 + 6 * sum(threat(view, s) for s in count.hidden if view.counts[s] == least)
    return total


def _play_out(round_: OchoRound, move: Move, chance: Random) -> float:
    """Make a move, let `normal` play every seat for a while, and rate the mover's chances."""
    team, placed = round_.team(round_.turn), len(round_.out)
    for _ in range(HORIZON):
        round_.make(move, round_.slots_for(move))
        round_.settle(chance)
        if len(round_.out) > placed:
            return round_.out[placed] in team
        if round_.over:
            return round_.winners == team
        move = normal(round_.view(round_.turn), chance)
    standings = [_standing(round_.known(hand)) if hand else 0 for hand in round_.hands]
    return sum(standings[seat] for seat in team) / sum(standings)


def _standing(hand: list[Card]) -> float:
    """A rough weight for a hand's chance of winning: higher with few cards and many wilds."""
    return (1 + sum(card in WILDS for card in hand)) / (1 + len(hand))
