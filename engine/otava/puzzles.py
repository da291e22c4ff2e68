"""Otava's puzzles: go out in one play.

A hand is made by laying a random play and picking it up again, so it always has a solution.
"""

from fractions import Fraction
from functools import cache
from random import Random

from msgspec.structs import replace

from engine.exercise import Exercise
from engine.messages import msg, nmsg
from engine.moves import Card
from engine.otava.cards import CARDS, step
from engine.otava.chain import Chain
from engine.puzzle import any_one, nearest_to_level, shuffled

MOST_CARDS = 14
_HANDS_TRIED = 24


@cache
def _near(card: Card) -> list[Card]:
    return [near for near in CARDS if step(card, near) is not None]


def puzzle(level: int, seed: str) -> Exercise:
    chance, size = Random(seed), min(3 + level // 2, MOST_CARDS)
    tried = (_planted(size, chance) for _ in range(_HANDS_TRIED))
    pile, play = nearest_to_level(level, tried, lambda each: luck(*each))
    rest = shuffled((card for card in CARDS if card not in pile + play), chance)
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


def luck(pile: list[Card], hand: list[Card]) -> Fraction:
    """The chance of going out by laying any card that fits, again and again."""

    @cache
    def from_here(chain: Chain, left: frozenset[Card]) -> Fraction:
        if not left:
            return Fraction(1)
        fitting = chain.followers(card for card in _near(chain.top) if card in left)
        # Dropping the cards laid lets the cache share chains that differ only in their order.
        chances = [from_here(replace(chain.then(c), cards=()), left - {c}) for c in fitting]
        return Fraction(sum(chances), len(chances) or 1)

    return from_here(Chain.on(pile), frozenset(hand))


def _planted(size: int, chance: Random) -> tuple[list[Card], list[Card]]:
    """The top two cards of a pile, and a play of this size on them."""
    while True:
        beneath = any_one(list(CARDS), chance)
        pile = [beneath, any_one([card for card in _near(beneath) if card != beneath], chance)]
        chain = Chain.on(pile)
        while fitting := chain.followers(card for card in _near(chain.top) if card not in pile):
            # A wholly random play is mostly groups, which are too easy, so runs are favoured.
            runs = [card for card in fitting if step(chain.top, card)]
            chain = chain.then(any_one(runs if runs and chance.random() < 0.6 else fitting, chance))
            if len(chain.cards) == size:
                return pile, list(chain.cards)
