"""Ocho's cards: the deck, their names, and which go on which."""

from functools import cache

from engine.messages import CardName, Text, msg, pmsg
from engine.moves import Card

COLOURS = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
"""Each colour's letter, and the word that may be typed for it."""
COLOUR_NAMES: dict[str, Text] = {
    "r": msg("red"),
    "y": msg("yellow"),
    "g": msg("green"),
    "b": msg("blue"),
}
COLOUR_SPELLINGS = {word: letter for letter, name in COLOURS.items() for word in (letter, name)}

NUMBERS = frozenset("0123456789")
WILDS = ("wild", "wild+4", "shield", "xray")
"""The cards that name a colour."""
BACKFIRING = frozenset({"deadred", "booblue"})
"""These can hit their own player, so nobody is made to play them."""
SPECIALS = BACKFIRING | {"shield", "xray"}

_SYMBOLS = (*sorted(NUMBERS), "skip", "rev", "+2")
_ONE_COLOUR_ONLY = {"r": ("deadred",), "b": ("booblue",)}

COLOUR: dict[Card, str | None] = {
    card: colour
    for colour in COLOURS
    for card in (*(colour + symbol for symbol in _SYMBOLS), *_ONE_COLOUR_ONLY.get(colour, ()))
} | dict.fromkeys(WILDS)
CARDS = tuple(COLOUR)
SYMBOL = {card: card if card in WILDS or card in SPECIALS else card[1:] for card in CARDS}
ACTIONS = frozenset(
    card for card in CARDS if SYMBOL[card] in ("skip", "rev", "+2", "wild+4", "shield")
)
"""The cards that can change the penalty, or whose turn comes next."""
OF_COLOUR = {
    colour: frozenset(card for card in CARDS if COLOUR[card] == colour) for colour in COLOURS
}
REDS = OF_COLOUR["r"]
NUMBER_CARDS = frozenset(card for card in CARDS if SYMBOL[card] in NUMBERS)
PENALTY = {"+2": 2, "wild+4": 4}
"""What a symbol adds to the penalty."""

_COPIES = {"0": 1, "wild": 4, "wild+4": 4, "shield": 4}

_NAMES = {
    "skip": pmsg("a card", "Skip"),
    "rev": pmsg("a card", "Reverse"),
    "+2": pmsg("a card", "Draw 2"),
    "wild": pmsg("a card", "Ocho Wild"),
    "wild+4": pmsg("a card", "Wild Draw 4"),
    "shield": pmsg("a card", "Shield"),
    "xray": pmsg("a card", "X-Ray"),
    "deadred": pmsg("a card", "Dead Red"),
    "booblue": pmsg("a card", "Boo Blue"),
}

_EFFECTS = {
    "skip": msg("the next player loses their turn"),
    "rev": msg("play changes direction"),
    "+2": msg("adds 2 to the penalty and sends it on"),
    "wild": msg("goes on anything, and you name the colour"),
    "wild+4": msg("you name the colour, add 4 to the penalty and send it on"),
    "shield": msg("sends a penalty back, and you name the colour"),
    "xray": msg("you name the colour and see one card of each opponent"),
    "deadred": msg("everyone with no red card draws 2, you included"),
    "booblue": msg("whoever has the fewest cards draws 2, you included"),
}


@cache
def deck(specials: bool) -> tuple[Card, ...]:
    return tuple(
        card
        for card in CARDS
        if specials or card not in SPECIALS
        for _ in range(_COPIES.get(SYMBOL[card], 2))
    )


@cache
def matches(top: Card, colour: str) -> frozenset[Card]:
    """The cards that go on `top` while `colour` is in force and no penalty is pending."""
    return frozenset(
        card
        for card in CARDS
        if COLOUR[card] in (colour, None)
        or (SYMBOL[card] == SYMBOL[top] and card not in BACKFIRING)
    )


@cache
def answers(stacking: bool) -> frozenset[Card]:
    """The cards that answer a penalty."""
    return frozenset(
        card for card in CARDS if card == "shield" or (stacking and SYMBOL[card] in PENALTY)
    )


@cache
def compulsory(fitting: frozenset[Card]) -> frozenset[Card]:
    """The fitting cards whose holder must play, and so may not draw."""
    return fitting - BACKFIRING


def value(card: Card) -> int:
    """What a card left in hand is worth under `card_points`."""
    return int(SYMBOL[card]) if card in NUMBER_CARDS else 50 if card in WILDS else 20


def effect(card: Card) -> Text:
    if (symbol := SYMBOL[card]) in _EFFECTS:
        return _EFFECTS[symbol]
    return msg("goes on {colour} or any {number}", colour=COLOUR_NAMES[card[0]], number=symbol)


def name_symbol(card: Card) -> Text:
    """A card's name without its colour."""
    return _NAMES.get(SYMBOL[card], SYMBOL[card])


@cache
def name_card(card: Card) -> CardName:
    name = symbol = name_symbol(card)
    if SYMBOL[card] != card:
        name = {
            "r": pmsg("a card", "Red {symbol}", symbol=symbol),
            "y": pmsg("a card", "Yellow {symbol}", symbol=symbol),
            "g": pmsg("a card", "Green {symbol}", symbol=symbol),
            "b": pmsg("a card", "Blue {symbol}", symbol=symbol),
        }[card[0]]
    return CardName(card, name, name)
