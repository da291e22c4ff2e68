"""How cards and glyphs are drawn, given the settings and the terminal.

Everything is drawn in Unicode. For `ascii_only`, `Look.spell` swaps each glyph for one ASCII
character, so no layout has to know.
"""

from typing import Self

from tui.app.style.ascii import ON_CARDS
from tui.common.config.settings import Settings
from tui.common.games import palette
from tui.common.games.palette import Colours, Palette


class Look(Palette, frozen=True):
    card_back: str = "weave"
    ascii_only: bool = False

    @classmethod
    def of(cls, settings: Settings, ascii_only: bool, no_color: bool) -> Self:
        return cls(
            settings.card_back,
            ascii_only,
            colour_blind=settings.colour_blind,
            four_colour=settings.four_colour,
            no_color=no_color,
        )

    def spell(self, text: str) -> str:
        """The text with its glyphs as this terminal should get them. Its width stays the same."""
        return text.translate(ON_CARDS) if self.ascii_only else text

    @property
    def back_pattern(self) -> tuple[str, ...]:
        """A tile, row by row."""
        return palette.BACKS[self.card_back][0]

    @property
    def back_colours(self) -> Colours:
        return palette.BACKS[self.card_back][1]
