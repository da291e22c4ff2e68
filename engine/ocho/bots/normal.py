"""Rules of thumb, from the cards in sight and the sizes of the other hands."""

from random import Random

from msgspec.structs import replace

from engine.moves import CHALLENGE, Card, Move
from engine.ocho.bots.house_rules import (
    WORTH_A_CHALLENGE,
    bluff_chance,
    candidate_moves,
    giver,
    is_bluff,
)
from engine.ocho.cards import BACKFIRING, COLOUR, NUMBER_CARDS, REDS, SYMBOL, WILDS
from engine.ocho.view import OchoView, seat_after
from engine.view import View

# Merits share one scale, on which playing a number card is 0.
_WORTH_KEEPING = {"+2": 6.5, "xray": 10, "wild": 11.5, "wild+4": 14, "shield": 15}
_ATTACK = {"skip": 2.5, "+2": 6}
_NOT_PLAYING = -8
_DRAWING_FREELY = -12
_TAKING_A_PENALTY = -40
_HITTING_OURSELVES = -5
_A_CARD_FEWER = 6
_BLUFFING = -4
_NO_LAST_CARD = -12


def normal(view: View, chance: Random) -> Move:
    """Keeps its wilds, stays in its long colour, and holds back a seat that is nearly out."""
    assert isinstance(view, OchoView)
    moves = candidate_moves(view, chance)
    if len(moves) == 1:
        return moves[0]
    on_turn = as_if_on_turn(view)
    return max(moves, key=lambda move: merit(on_turn, move))


def as_if_on_turn(view: OchoView) -> OchoView:
    """Play goes on from a seat that jumps in, so a jump is weighed like any play."""
    return view if view.seat == view.turn else replace(view, turn=view.seat)


def merit(view: OchoView, move: Move) -> float:
    if move == CHALLENGE:
        return challenge_merit(bluff_chance(view))
    if not move.cards:
        needless = view.options["free_draw"] and not view.drew
        return _TAKING_A_PENALTY if view.penalty else _NOT_PLAYING + _DRAWING_FREELY * needless
    card, left = move.cards[-1], hand_after(view, move)
    if not left:
        return float("inf")
    if (other := giver(view, move)) is not None:
        return _exchange(view, left, other) + _A_CARD_FEWER * (len(move.cards) - 1)
    colour, symbol = move.colour or COLOUR[card], SYMBOL[card]
    total = _following(left, colour) - _WORTH_KEEPING.get(symbol, 0)
    total += _ATTACK.get(symbol, 0) * threat(view, view.next_seat)
    if view.partner is not None:
        total += _following(view.seen.get(view.partner, []), colour) * nearness(view, view.partner)
    if view.options["number_finish"] and NUMBER_CARDS.isdisjoint(left):
        total += _NO_LAST_CARD
    # Wilds kept to the end are a sure way out.
    elif all(kept in WILDS for kept in left):
        total += 10
    elif card in WILDS:
        total -= 14 / len(left)
    if symbol == "rev":
        previous = seat_after(view.turn, -view.direction, len(view.counts), view.out)
        total += 4.8 * (threat(view, view.next_seat) - threat(view, previous))
    elif card in BACKFIRING and _backfires(view, card, left):
        total += _HITTING_OURSELVES
    return total + _A_CARD_FEWER * (len(move.cards) - 1) + _BLUFFING * is_bluff(view, move)


def challenge_merit(guilty: float) -> float:
    return _TAKING_A_PENALTY + 50 * (guilty - WORTH_A_CHALLENGE)


def hand_after(view: OchoView, move: Move) -> list[Card]:
    left = view.hand.copy()
    for card in move.cards:
        left.remove(card)
    return left


def fewest(view: OchoView, left: list[Card]) -> int:
    """The size of the shortest hand in play, once this seat holds only `left`."""
    return min(len(left), *filter(None, view.counts))


def nearness(view: OchoView, seat: int) -> float:
    """How near a seat is to going out: 1 with two cards, and less with more."""
    return 2 / view.counts[seat] if view.counts[seat] else 0


def threat(view: OchoView, seat: int) -> float:
    """How much it is worth to hold a seat back. It is negative for a partner."""
    return -nearness(view, seat) if seat == view.partner else nearness(view, seat)


def _following(hand: list[Card], colour: str | None) -> float:
    """How well a hand could follow this colour."""
    held = [COLOUR[card] for card in hand].count(colour)
    return 3.5 + 9 * held / len(hand) if held else 0


def _exchange(view: OchoView, left: list[Card], other: int) -> float:
    """The merit of giving up this hand for that seat's."""
    if other == view.partner:
        return 0
    return 4 + 4 * (len(left) - view.counts[other]) - 5 * sum(card in WILDS for card in left)


def _backfires(view: OchoView, card: Card, left: list[Card]) -> bool:
    """Whether a Dead Red or a Boo Blue would hit this seat or its partner."""
    partner = view.partner
    if card == "deadred":
        ours = [left] if partner not in view.seen else [left, view.seen[partner]]
        return any(map(REDS.isdisjoint, ours))
    least = fewest(view, left)
    return len(left) == least or (partner is not None and view.counts[partner] == least)
