"""The colours of the cards, which are the same in a terminal and in a browser."""

from typing import NamedTuple

from msgspec import Struct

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


class Palette(Struct, frozen=True, kw_only=True):
    """The colours in which one viewer sees the cards."""

    colour_blind: bool = False
    four_colour: bool = False
    no_color: bool = False

    def colour(self, letter: str | None) -> Colours:
        """One of Ocho's four colours, or that of a wild card."""
        if letter is None:
            return WILD
        if self.no_color:
            return PLAIN
        return (OCHO_COLOUR_BLIND if self.colour_blind else OCHO)[letter]

    def suit(self, letter: str) -> Colours:
        if self.no_color:
            return PLAIN
        four = FOUR_SUITS_COLOUR_BLIND if self.colour_blind else FOUR_SUITS
        return Colours((four if self.four_colour else SUIT_INKS)[letter], WHITE)
