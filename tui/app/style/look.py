"""How cards and glyphs are drawn, given the settings and the terminal.

Everything is drawn in Unicode. For `ascii_only`, `Look.spell` swaps each glyph for one ASCII
character, so no layout has to know.
"""

from typing import Self

from msgspec import Struct

from tui.app.style.ascii import ON_CARDS
from tui.common.config.settings import Settings
from tui.common.presenters import palette
from tui.common.presenters.palette import WHITE, Colours


class Look(Struct, frozen=True):
    card_back: str = "weave"
    colour_blind: bool = False
    four_colour: bool = False
    ascii_only: bool = False
    no_color: bool = False

    @classmethod
    def of(cls, settings: Settings, ascii_only: bool, no_color: bool) -> Self:
        return cls(
            settings.card_back,
            settings.colour_blind,
            settings.four_colour,
            ascii_only,
            no_color,
        )

    def spell(self, text: str) -> str:
        """The text with its glyphs as this terminal should get them. Its width stays the same."""
        return text.translate(ON_CARDS) if self.ascii_only else text

    def colour(self, letter: str | None) -> Colours:
        """One of Ocho's four colours, or that of a wild card."""
        if letter is None:
            return palette.WILD
        if self.no_color:
            return palette.PLAIN
        return (palette.OCHO_COLOUR_BLIND if self.colour_blind else palette.OCHO)[letter]

    def suit(self, letter: str) -> Colours:
        if self.no_color:
            return palette.PLAIN
        four = palette.FOUR_SUITS_COLOUR_BLIND if self.colour_blind else palette.FOUR_SUITS
        return Colours((four if self.four_colour else palette.SUIT_INKS)[letter], WHITE)

    @property
    def back_pattern(self) -> tuple[str, ...]:
        """A tile, row by row."""
        return palette.BACKS[self.card_back][0]

    @property
    def back_colours(self) -> Colours:
        return palette.BACKS[self.card_back][1]
