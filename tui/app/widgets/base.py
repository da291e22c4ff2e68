"""What screens have in common."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.screen import ModalScreen, Screen

from engine.messages import pmsg
from tui.app.keys import bind, bind_keys
from tui.app.services import InOcho

Result = TypeVar("Result")

# These become classes on the screen, for its styles.
_WIDTHS = [(0, "-narrow"), (76, "-usual"), (116, "-wide")]
_HEIGHTS = [(0, "-short"), (23, "-middling"), (34, "-tall")]


class _Base(Screen[Result], InOcho):
    """Any screen of this app."""


class OchoScreen(_Base[None]):
    """A screen that chooses its own layout, as the card table does."""


class _Responsive(_Base[Result]):
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def __init__(self, **names: str | None) -> None:
        super().__init__(**names)
        # Textual sets these only after the first paint, which would then be in the wrong layout.
        for cells, breakpoints in zip(self.app.size, (_WIDTHS, _HEIGHTS), strict=True):
            self.add_class(max(each for each in breakpoints if each[0] <= cells)[1], update=False)


class Page(_Responsive[Result]):
    """A screen away from the card table: a heading, panels and a footer."""


class Dialog(ModalScreen[Result | None], _Responsive[Result | None]):
    """A box over the screen. Escape closes it with no answer."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind_keys("escape", "close", pmsg("footer", "close")),
        Binding("up,left", "app.focus_previous", show=False),
        Binding("down,right", "app.focus_next", show=False),
    ]

    def action_close(self) -> None:
        self.answer(None)

    def answer(self, result: Result | None) -> None:
        if self.is_active:  # A double click must not close the screen beneath as well.
            self.dismiss(result)


BACK = bind("back", "dismiss", pmsg("footer", "back"))
FORMS = "../widgets/forms.tcss"
"""The styles of fields and grids, for the `CSS_PATH` of a page that has them."""
