"""Listing Ocho's plays, with a bound: eight cards of one number can be laid in 7,364 ways."""

from collections import deque
from collections.abc import Iterator, Sequence

from engine.moves import Card, Move
from engine.ocho.cards import CARDS, COLOURS, NUMBER_CARDS, SYMBOL, WILDS

Cards = tuple[Card, ...]

PLAYS: dict[Card, tuple[Move, ...]] = {
    card: tuple(Move("play", (card,), colour) for colour in (COLOURS if card in WILDS else [None]))
    for card in CARDS
}
"""The plays of each card alone, with no swap or call. A wild has one for each colour."""


def same_number(hand: Sequence[Card], first: Card) -> Cards:
    """The other cards of a hand that have the number of this one."""
    if first not in NUMBER_CARDS:
        return ()
    same = [card for card in hand if SYMBOL[card] == SYMBOL[first]]
    same.remove(first)
    return tuple(same)


def multiples(hand: Sequence[Card], firsts: Sequence[Card]) -> Iterator[Cards]:
    """Every play of several cards that begins with one of `firsts`, some of them twice.

    The most useful come first, in case the caller stops early: all the cards of a number, ending
    on each of its colours. The rest follow, shortest first.
    """
    queue: deque[tuple[Cards, Cards]] = deque(
        ((first,), same_number(hand, first)) for first in firsts
    )
    for play, rest in queue:
        for last, others in _one_of(rest):
            yield (*play, *others, last)
    while queue:
        play, rest = queue.popleft()
        for card, others in _one_of(rest):
            yield (longer := (*play, card))
            queue.append((longer, others))


def _one_of(cards: Cards) -> Iterator[tuple[Card, Cards]]:
    """Each different card, and those that remain without it."""
    for card in dict.fromkeys(cards):
        at = cards.index(card)
        yield card, cards[:at] + cards[at + 1 :]
