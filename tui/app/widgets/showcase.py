"""Cards that are only there to be looked at."""

from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.widget import Widget

from engine.catalog import GAMES
from tui.app.draw.canvas import Canvas
from tui.app.draw.pictures import MEDIUM, back, picture
from tui.app.services import InOcho
from tui.common.games.catalog import ui_of

_STEP = MEDIUM.width + 1


class Cards(Widget, InOcho):
    """A row of cards, by default a game's showcase, as many as fit. A dash is a card's back."""

    def __init__(self, game: str, cards: str = "") -> None:
        super().__init__()
        self._ui = ui_of(GAMES[game])
        self._cards = (cards or self._ui.guide.showcase).split()

    def get_content_width(self, container: object, viewport: object) -> int:
        return len(self._cards) * _STEP - 1

    def render(self) -> Content:
        cards, look = self._cards[: (self.size.width + 1) // _STEP], self.ocho.look
        row = Canvas(max(0, _STEP * len(cards) - 1), MEDIUM.height, Style(), look)
        for place, card in enumerate(cards):
            face = None if card == "-" else self._ui.face(card, look)
            row.paste(place * _STEP, 0, picture(face, MEDIUM, look) if face else back(MEDIUM, look))
        lines = (
            Text.assemble(*((text, style or "") for text, style, _ in row.segments(y)))
            for y in range(MEDIUM.height)
        )
        return Content.from_rich_text(Text("\n").join(lines))
