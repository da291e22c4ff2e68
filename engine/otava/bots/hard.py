"""Gathers every rank where there is room, counts the cards, and blocks the next seat.

A small hand goes out only when the top card happens to suit it. A large one that holds every rank,
well linked, can start from almost any card and go all the way round.
"""

from random import Random

from engine.moves import Move
from engine.otava.bots.counting import OtavaCardCounter
from engine.otava.bots.easy import easy, lays_now
from engine.otava.bots.normal import choices, drawable, gaps, links, shape, top_after
from engine.otava.cardset import CardSet, joined, ranks, touching
from engine.otava.search import followers, way_out
from engine.view import View

ROOM_TO_GATHER = 27
"""Gathering needs this many cards outside the other hands, which leaves room for one gatherer."""
PATIENCE = 1000
"""After this many events, about 450 turns, it gives up gathering so that the round can end."""

# The search looks for at most 2 * CHOICES * DEALS ways out, in hands of at most ENDGAME + 1 cards.
CHOICES = 3
DEALS = 24
ENDGAME = 4
_LOSING = 40
"""The cost of letting the next seat out, on the scale of `shape`."""


def hard(view: View, chance: Random) -> Move:
    if not lays_now(view):
        return easy(view, chance)
    left_by = choices(view)
    if len(left_by) == 1:
        return next(iter(left_by))
    count = OtavaCardCounter(view)
    merits = {move: _merit(view, count, move, left) for move, left in left_by.items()}
    best = sorted(merits, key=merits.__getitem__, reverse=True)[:CHOICES]
    if view.counts[count.next_seat] <= ENDGAME:
        for _ in range(DEALS):
            hand, stock = count.deal(chance)
            for move in best:
                pile = top_after(view, move)
                if way_out(hand, pile) or way_out(hand + stock[:1], pile):
                    merits[move] -= _LOSING / DEALS
    return max(best, key=merits.__getitem__)


def _merit(view: View, count: OtavaCardCounter, move: Move, left: CardSet) -> float:
    total = shape(left) + 4 * (joined(left & -left, left) == left)
    if drawable(view) + len(view.hand) >= ROOM_TO_GATHER and len(view.events) < PATIENCE:
        total += left.bit_count() + 2 * ranks(left).bit_count() + 0.3 * links(left) - gaps(left)
    welcome, _ = touching(left)
    total += 10 * count.drawn(welcome)
    fed = count.held(followers(top_after(view, move)))
    return total - 2 * fed / view.counts[count.next_seat]
