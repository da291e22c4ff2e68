"""The colours and signs on the cards, which are the same in a terminal and in a browser."""

from typing import NamedTuple

WHITE, BLACK = "#fbfaf5", "#17171d"


class Colours(NamedTuple):
    ink: str
    paper: str


OCHO = {
    "r": Colours(WHITE, "#d92b32"),
    "y": Colours(BLACK, "#f7c521"),
    "g": Colours(WHITE, "#169c46"),
    "b": Colours(WHITE, "#1e62e6"),
}
# After Okabe and Ito, and spread from dark to light so that hue is not the only difference.
OCHO_COLOUR_BLIND = {
    "r": Colours(WHITE, "#c24400"),
    "y": Colours(BLACK, "#f5e642"),
    "g": Colours(BLACK, "#3fd0b0"),
    "b": Colours(WHITE, "#1747b8"),
}
WILD = Colours(WHITE, "#26232f")
PLAIN = Colours(BLACK, WHITE)

SUIT_INKS = {"c": BLACK, "d": "#d0202a", "h": "#d0202a", "s": BLACK}
FOUR_SUITS = SUIT_INKS | {"c": "#0b7d35", "d": "#1656d6"}
FOUR_SUITS_COLOUR_BLIND = FOUR_SUITS | {"c": "#00897b", "h": "#c24400"}

BACKS = {
    "weave": (("╱╲", "╲╱"), Colours("#c9b6ff", "#47308f")),
    "dots": (("• ", " •"), Colours("#ffc9d6", "#8c1f45")),
    "waves": (("≈~", "~≈"), Colours("#a5e6f2", "#11587a")),
    "stars": (("✦  ·", " ·✧ "), Colours("#ffe08a", "#20295e")),
    "plain": ((" ",), Colours("#d5dae3", "#4a5568")),
}

SIGNS = {
    "skip": ("»", "skip"),
    "rev": ("⇄", "reverse", "rev"),
    "+2": ("+2", "draw 2", "draw"),
    "wild": ("★", "wild"),
    "wild+4": ("+4", "draw 4", "wild"),
    "shield": ("◈", "shield", "shld"),
    "xray": ("◉", "x-ray"),
    "deadred": ("☠", "dead red", "dead"),
    "booblue": ("☻", "boo blue", "boo"),
}
"""By Ocho's symbol: its sign, then names for the foot of the card, longest first."""
