"""What has happened in the round, with the cards in their colours, and the log that lists it."""

from msgspec.structs import replace
from rich.text import Text

from net import MatchScene
from tui.app.draw.canvas import CONSOLE, Canvas, tinted
from tui.app.draw.pictures import chip
from tui.app.style.look import Look
from tui.app.widgets.painted import Painted
from tui.common.games.catalog import ui_of
from tui.common.presenters.table import story
from tui.common.text.language import spans


def coloured_story(match: MatchScene, look: Look, most: int) -> list[Text]:
    """The last lines, oldest first."""
    face = ui_of(match.rules.game).face
    return [
        Text.assemble(
            *(chip(face(card, look), text) if card else text for text, card in spans(line))
        )
        for line in story(match, most)
    ]


def lines_since(match: MatchScene, event: int, most: int) -> int:
    view = match.view and replace(match.view, events=match.view.events[event:])
    return len(story(replace(match, view=view), most))


class MoveLog(Painted):
    """The latest lines are at the bottom, and the mouse wheel scrolls back."""

    match: MatchScene | None = None
    _back = 0

    def show(self, match: MatchScene) -> None:
        if not self.match or match.view is not self.match.view:
            self.match, self._back = match, 0
            self.repaint()

    def on_mouse_scroll_up(self) -> None:
        self._back += 1
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self._back = max(0, self._back - 1)
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if not self.match:
            return
        width, height = canvas.area.size
        lines = coloured_story(self.match, canvas.look, height + self._back)
        self._back = min(self._back, max(0, len(lines) - 1))
        rows: list[tuple[int, Text]] = []
        for age, line in enumerate(lines[::-1][self._back :], self._back):
            line = tinted(line, self.inks.muted if age else self.inks.plain)
            wrapped = [line] if line.cell_len <= width else line.wrap(CONSOLE, width - 1)
            rows[:0] = [(min(nth, 1), row) for nth, row in enumerate(wrapped)]
            if len(rows) >= height:
                break
        for y, (indent, row) in enumerate(rows[-height:]):
            canvas.line(canvas.area.shrink((0, 0, 0, indent)), y, row)
