"""The top line: the game, the state of the match, and the menu."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from engine.messages import pmsg
from tui.app.draw.canvas import Canvas
from tui.app.widgets.buttons import BarButton
from tui.app.widgets.painted import Painted
from tui.common.models.table import TableModel
from tui.common.text.language import render

_KEYED_FROM = 76
_SHORT = {"help": "?", "pause": "||", "resume": "▶", "leave": "✕", "dismiss": "✕"} | {
    "scores": pmsg("the scores, in three letters", "pts")
}


class TopBar(Painted):
    table: TableModel | None = None
    menu: Sequence[BarButton] = ()

    def show(self, table: TableModel, menu: Sequence[BarButton]) -> None:
        self.table, self.menu = table, menu
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self.table:
            room = Region(1, 0, self._paint_menu(canvas) - 1, 1)
            for heading in self._headings(self.table):
                if heading.cell_len <= room.width:
                    break
            canvas.line(room, 0, heading)

    def _paint_menu(self, canvas: Canvas) -> int:
        """Returns the column at which the menu begins."""
        x, keyed = canvas.area.width, canvas.area.width >= _KEYED_FROM
        for button in reversed(self.menu):
            key = f"{self.key(button.name)} " if keyed else ""
            label = render(button.label if keyed else _SHORT.get(button.action, button.label))
            width = cell_len(key + label) + 2
            x -= width
            canvas.write(canvas.write(x + 1, 0, key, self.inks.accent), 0, label, self.inks.muted)
            canvas.spots.append((Region(x, 0, width, 1), f"screen.{button.action}"))
        return x

    def _headings(self, table: TableModel) -> Iterator[Text]:
        """From the longest to the shortest. The game's name gives way to a warning."""
        inks, facts = self.inks, table.facts
        dot, game = Text(" · ", inks.faint), Text(render(table.game), inks.strong)
        styles = {"plain": inks.muted, "good": inks.good, "warning": inks.warning, "bad": inks.bad}
        yield dot.join([game, *(Text(render(fact.text), styles[fact.tone]) for fact in facts)])
        for count in range(len(facts), 0, -1):
            short = [Text(render(fact.short), styles[fact.tone]) for fact in facts[:count]]
            yield dot.join([game, *short])
            if any(fact.tone != "plain" for fact in facts[:count]):
                yield dot.join(short)
        yield game
