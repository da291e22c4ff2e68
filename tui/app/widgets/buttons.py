"""Rows of things to do: each names its key, and can be tapped."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from engine.messages import Text
from tui.app.draw.canvas import Canvas
from tui.app.widgets.painted import Painted
from tui.common.text.language import render


class BarButton(NamedTuple):
    name: str
    """The action whose key it shows, if any."""
    label: Text
    action: str
    """The action of the screen that a tap runs."""
    enabled: bool = True
    main: bool = False
    """The likeliest thing to do now."""


class Buttons(Painted):
    """The foot of the screen. Where room is short the keys go, and the buttons fill the row."""

    buttons: Sequence[BarButton] = ()

    def show(self, buttons: Sequence[BarButton]) -> None:
        if buttons != self.buttons:
            self.buttons = buttons
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        buttons, (width, height) = self.buttons, canvas.area.size
        if not buttons:
            return
        labels = [cell_len(render(button.label)) for button in buttons]
        widths = [cell_len(f" {self.key(each.name)} {render(each.label)} ") for each in buttons]
        keyed = sum(widths) + len(buttons) - 1 <= width and height == 1
        if not keyed:
            spare = width + 1 - sum(labels) - len(buttons)
            share, odd = divmod(spare, len(buttons))
            widths = [label + share + (nth < odd) for nth, label in enumerate(labels)]
        x = max(0, (width + 1 - sum(widths) - len(buttons)) // 2)
        for button, room in zip(buttons, widths, strict=True):
            self._paint_button(canvas, button, Region(x, 0, room, height), keyed)
            x += room + 1

    def _paint_button(self, canvas: Canvas, button: BarButton, area: Region, keyed: bool) -> None:
        inks, y, words = self.inks, area.height // 2, render(button.label)
        key, label = inks.accent, inks.plain
        if not button.enabled:
            key = label = inks.faint
        elif button.main:
            key = label = inks.lit
        canvas.fill(area, inks.lit if label is inks.lit else inks.panel)
        if keyed:
            canvas.write(
                canvas.write(area.x + 1, y, self.key(button.name), key) + 1, y, words, label
            )
        else:
            canvas.centre(area, y, words, label)
        # A disabled button still runs its action, which says why it cannot be done.
        canvas.spots.append((area, f"screen.{button.action}"))
