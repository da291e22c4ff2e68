"""Ocho's puzzles: go out before the one other player has a turn.

With two seats a Skip and a Reverse both keep the turn, and so does a Draw 2 where nothing answers a
penalty. A hand is a random line of those, ending in a number, so it always has a solution. No
hidden card bears on it.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from random import Random

from engine.exercise import Exercise
from engine.messages import msg
from engine.moves import Card
from engine.ocho.cards import CARDS, NUMBER_CARDS, SYMBOL, deck, matches
from engine.puzzle import any_one, nearest_to_level, shuffled

MOST_CARDS = 11
_HANDS_TRIED = 48
_REPLIES = {"skip": (), "rev": (), "+2": ("draw",)}
"""The symbols that keep the turn, each with all that the other seat can do about it."""
_DECK = deck(specials=False)
_ACTIONS = [card for card in _DECK if SYMBOL[card] in _REPLIES]
_NUMBERS = [card for card in _DECK if card in NUMBER_CARDS]


def puzzle(level: int, seed: str) -> Exercise:
    chance, size = Random(seed), min(4 + level // 3, MOST_CARDS)
    tried = (_planted(size, chance) for _ in range(_HANDS_TRIED))
    top, *hand = nearest_to_level(level, tried, lambda cards: luck(cards[0], cards[1:]))
    rest = shuffled(_without(_DECK, [top, *hand]), chance)
    return Exercise(
        position={
            "game": "ocho",
            "options": {"stacking": False, "specials": False},
            "hands": [" ".join(sorted(hand, key=CARDS.index)), rest[0]],
            "pile": top,
            "stock": " ".join(rest[1:]),
        },
        task=msg(
            "Play all your cards, one by one, before owl gets a turn. With two players a Reverse"
            " skips too, and here nothing answers a Draw 2."
        ),
        line=tuple(f"play {card}" for card in hand[:-1]),
        steps={f"play ?{symbol}": replies for symbol, replies in _REPLIES.items()},
        answer=f"play {hand[-1]}",
        moral=msg("Out, and owl never had a turn."),
        wrong={
            "draw": msg("That order left cards that do not fit. Work back from your number card."),
            "*": msg("A number card gives owl a turn, so it must come last."),
        },
    )


def luck(top: Card, hand: list[Card]) -> Fraction:
    """The chance of going out by playing any card that fits, with the number kept for last."""
    [number] = NUMBER_CARDS.intersection(hand)

    @cache
    def from_here(top: Card, left: tuple[Card, ...]) -> Fraction:
        fitting = _fitting(top)
        if not left:
            return Fraction(number in fitting)
        chances = [
            from_here(card, left[:place] + left[place + 1 :])
            for place, card in enumerate(left)
            if card in fitting
        ]
        return Fraction(sum(chances), len(chances) or 1)

    return from_here(top, tuple(sorted(card for card in hand if card != number)))


def _planted(size: int, chance: Random) -> list[Card]:
    """The top of a pile, and then a hand of this size in an order that goes out."""
    while True:
        cards = [any_one(_NUMBERS, chance)]
        for kind in [*[_ACTIONS] * (size - 1), _NUMBERS]:
            if fitting := [card for card in _without(kind, cards) if card in _fitting(cards[-1])]:
                cards.append(any_one(fitting, chance))
        if len(cards) == size + 1:
            return cards


def _fitting(top: Card) -> frozenset[Card]:
    return matches(top, top[0])


def _without(cards: Sequence[Card], taken: list[Card]) -> list[Card]:
    return list((Counter(cards) - Counter(taken)).elements())
