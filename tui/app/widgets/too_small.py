"""A cover for a terminal that is too small. The screen beneath it carries on unharmed."""

from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from engine.messages import msg
from tui.app.widgets.chrome import content

SMALLEST = Size(40, 16)


class TooSmall(Widget):
    def render(self) -> Content:
        needed, size = (f"{each.width}x{each.height}" for each in (SMALLEST, self.app.size))
        return content(
            msg(
                "Ocho needs {needed}.\nThis is {size}.\nMake the window larger.",
                needed=needed,
                size=size,
            )
        )


def too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


def cover_if_too_small(screen: Screen[object], size: Size) -> None:
    if covers := screen.query_children(TooSmall):
        covers.set(display=too_small(size))
    elif too_small(size):
        screen.mount(TooSmall())
