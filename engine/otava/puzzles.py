"""Otava's puzzles: go out in one play. A puzzle's number is its seed, the same for everyone.

A hand is made by laying a random play and picking it up again. Its difficulty is exact: the chance
of going out by laying, each time, any card that fits. Of a few hands, the puzzle is the one whose
chance is nearest to a figure that falls with the number.
"""

from functools import cache
from math import log
from random import Random

from msgspec.structs import replace

from engine.exercise import Exercise
from engine.messages import msg, nmsg
from engine.moves import Card
from engine.otava.cards import CARDS, step
from engine.otava.chain import Chain

MOST_CARDS = 14
_HANDS_TRIED = 24
_HARDER = 0.84
"""Each puzzle's chance of being solved by luck is this fraction of the one before."""


@cache
def _near(card: Card) -> list[Card]:
    return [near for near in CARDS if step(card, near) is not None]


def puzzle(number: int) -> Exercise:
    """Numbers count from 1."""
    chance, size = Random(f"puzzle {number}"), min(3 + number // 2, MOST_CARDS)
    pile, play = min(
        (_planted(size, chance) for _ in range(_HANDS_TRIED)),
        key=lambda hand: abs(log(luck(*hand)) - number * log(_HARDER)),
    )
    rest = sorted(
        (card for card in CARDS if card not in pile + play), key=lambda _: chance.random()
    )
    hands = sorted(play, key=CARDS.index), rest[:5], rest[5:11]
    return Exercise(
        position={
            "game": "otava",
            "hands": [" ".join(hand) for hand in hands],
            "pile": " ".join(pile),
            "stock": " ".join(rest[11:]),
        },
        task=nmsg(
            "Go out in one play: lay {count} card, without drawing.",
            "Go out in one play: lay all {count} cards, without drawing.",
            size,
        ),
        answer=f"play {' '.join(play)}",
        also=("play" + " *" * size,),
        moral=nmsg(
            "Out, with {count} card in one play.", "Out, with {count} cards in one play.", size
        ),
        wrong={
            "draw": msg("You have all that you need: a play that empties your hand takes no draw."),
            "*": msg(
                "That leaves cards in your hand. Look for one that can only come first or last."
            ),
        },
    )


def luck(pile: list[Card], hand: list[Card]) -> float:
    """The chance of going out by laying any card that fits, again and again."""

    @cache
    def from_here(chain: Chain, left: frozenset[Card]) -> float:
        if not left:
            return 1
        fitting = chain.followers(card for card in _near(chain.top) if card in left)
        # Dropping the cards laid lets the cache share chains that differ only in their order.
        chances = [from_here(replace(chain.then(c), cards=()), left - {c}) for c in fitting]
        return sum(chances) / len(chances) if chances else 0

    return from_here(Chain.on(pile), frozenset(hand))


def _planted(size: int, chance: Random) -> tuple[list[Card], list[Card]]:
    """The top two cards of a pile, and a play of this size on them."""
    while True:
        beneath = _any(list(CARDS), chance)
        pile = [beneath, _any([card for card in _near(beneath) if card != beneath], chance)]
        chain = Chain.on(pile)
        while fitting := chain.followers(card for card in _near(chain.top) if card not in pile):
            # A wholly random play is mostly groups, which are too easy, so runs are favoured.
            runs = [card for card in fitting if step(chain.top, card)]
            chain = chain.then(_any(runs if runs and chance.random() < 0.6 else fitting, chance))
            if len(chain.cards) == size:
                return pile, list(chain.cards)


def _any(cards: list[Card], chance: Random) -> Card:
    """Only `random` itself gives the same numbers in every version of Python."""
    return cards[int(chance.random() * len(cards))]
