"""Rules of thumb that keep its own hand connected, so that it can go out in one play."""

from random import Random

from engine.moves import DRAW, PASS, Card, Move
from engine.otava.bots.easy import easy, lays_now
from engine.otava.bots.finishing import SMALL, starts
from engine.otava.cardset import CardSet, as_set, ranks, touching, up
from engine.otava.search import followers, some_plays
from engine.otava.view import OtavaView
from engine.view import View

_PLAYS_WEIGHED = 40
LOW_STOCK = 5


def normal(view: View, chance: Random) -> Move:
    """Draws first, then lays whatever leaves a small, well-joined hand, which may be nothing."""
    if not lays_now(view):
        return easy(view, chance)
    left_by = choices(view)
    return max(left_by, key=lambda move: shape(left_by[move]) + haste(view, move, left_by[move]))


def haste(view: View, move: Move, left: CardSet) -> float:
    """Extra merit under `quick`: keep a way out, and leave the next seat little to lay."""
    assert isinstance(view, OtavaView)
    if not view.options["quick"]:
        return 0
    ways_out = starts(left).tops() & ~left if left.bit_count() <= SMALL else 0
    fed = followers(top_after(view, move)) & ~as_set(view.hand + view.pile)
    feeding = fed.bit_count() / view.counts[(view.turn + 1) % len(view.counts)]
    return 0.8 * ways_out.bit_count() - 2 * gaps(left) - 1.5 * (move == DRAW) - 5 * feeding


def choices(view: View, most: int = _PLAYS_WEIGHED) -> dict[Move, CardSet]:
    """The moves worth weighing, and the hand that each leaves."""
    hand = as_set(view.hand)
    found = some_plays(view.hand, view.pile, most)
    left_by = {Move("play", play): hand ^ as_set(play) for play in found}
    if found and as_set(found[0]) == hand:
        return {Move("play", found[0]): 0}
    if not view.drew:
        left_by[DRAW] = hand
    # If everyone held on to their cards while there was nothing to draw, the round would block.
    elif not found or drawable(view) >= LOW_STOCK:
        left_by[PASS] = hand
    return left_by


def top_after(view: View, move: Move) -> list[Card]:
    """The top two cards, which are all of the pile that a play depends on."""
    return [*view.pile[-2:], *move.cards][-2:]


def drawable(view: View) -> int:
    """How many cards can still be drawn, counting those that a reshuffle would bring."""
    return view.stock + len(view.pile) - 1


def shape(hand: CardSet) -> float:
    touched, _ = touching(hand)
    strays = (hand & ~touched).bit_count()
    return 3.5 * links(hand) - 2 * (hand.bit_count() + strays + gaps(hand))


def links(hand: CardSet) -> int:
    """Pairs of cards one rank apart in one suit."""
    return (hand & up(hand)).bit_count()


def gaps(hand: CardSet) -> int:
    """The stretches of ranks that the hand lacks, which no play can cross."""
    held = ranks(hand)
    return (held & ~up(held)).bit_count()
