"""Otava's cards: the 52 of an ordinary deck."""

from collections.abc import Sequence
from functools import cache

from engine.messages import CardName, Text, msg
from engine.moves import Card

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}

CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK = {card: RANKS.index(card[:-1]) for card in CARDS}

_VALUES = {"J": 10, "Q": 10, "K": 10, "A": 15}
_RANK_NAMES = {"J": msg("Jack"), "Q": msg("Queen"), "K": msg("King"), "A": msg("Ace")}


def value(card: Card) -> int:
    return _VALUES.get(card[:-1]) or int(card[:-1])


@cache
def name_card(card: Card) -> CardName:
    rank = name_rank(card[:-1])
    spoken = {
        "c": msg("{rank} of clubs", rank=rank),
        "d": msg("{rank} of diamonds", rank=rank),
        "h": msg("{rank} of hearts", rank=rank),
        "s": msg("{rank} of spades", rank=rank),
    }
    return CardName(card, card[:-1] + SUITS[card[-1]], spoken[card[-1]])


def name_rank(rank: str) -> Text:
    return _RANK_NAMES.get(rank, rank)


def beside(card: Card, way: int) -> Card:
    """The card of the same suit that is this many ranks up."""
    return RANKS[(RANK[card] + way) % len(RANKS)] + card[-1]


def effect(card: Card) -> Text:
    lower, rank, higher = (name_rank(beside(card, way)[:-1]) for way in (-1, 0, 1))
    return msg(
        "joins any {rank} in a group, or {lower} and {higher} in a run,"
        " and counts {points} if left in hand",
        rank=rank,
        lower=lower,
        higher=higher,
        points=value(card),
    )


def step(beneath: Card, card: Card) -> int | None:
    """1 for a rank up, -1 for a rank down, 0 for the same rank. Ranks go round past the Ace."""
    return {0: 0, 1: 1, len(RANKS) - 1: -1}.get((RANK[card] - RANK[beneath]) % len(RANKS))


def run_on(pile: Sequence[Card]) -> int:
    """Which way the run on top of a pile goes: 1, -1, or 0 if there is none."""
    return step(pile[-2], pile[-1]) or 0 if len(pile) > 1 else 0
