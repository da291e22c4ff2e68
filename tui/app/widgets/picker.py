"""What a play has yet to name, in place of the hand: a colour, or whom to swap hands with."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.app.draw.canvas import DOUBLE, ROUND, Canvas, shorten_name
from tui.app.draw.pictures import pen
from tui.common.games.palette import Colours

_SWATCH = Size(16, 5)


class Swatch(NamedTuple):
    title: str
    note: str
    colours: Colours
    key: str = ""


def paint_picker(canvas: Canvas, area: Region, swatches: Sequence[Swatch], cursor: int) -> None:
    step = min(_SWATCH.width, (area.width + 2) // len(swatches))
    height = min(_SWATCH.height, area.height)
    left = area.x + (area.width + 1 - step * len(swatches)) // 2
    top = area.y + (area.height + 1 - height) // 2
    for place, (title, note, colours, key) in enumerate(swatches):
        chosen = place == cursor
        box = Region(left + place * step, max(0, top - chosen), step - 1, height)
        canvas.fill(box, pen(*colours))
        canvas.box(box, DOUBLE if chosen else ROUND, pen(*colours))
        canvas.write(box.x + 1, box.y, key and f" {key} ", pen(*reversed(colours), bold=True))
        y = box.y + (height - 1) // 2
        canvas.centre(box, y, shorten_name(title, box.width - 2), pen(*colours, bold=True))
        canvas.centre(box, y + 1, note, pen(*colours))
        canvas.spots.append((box, f"answer({place})"))
