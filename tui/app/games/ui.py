"""All that the app knows of a game, beyond what the engine says."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from engine.events import Sent
from tui.app.draw.faces import FaceOf
from tui.common.text.guides import Guide

if TYPE_CHECKING:
    from tui.app.widgets.hand import Hand


class GameUi(Struct, frozen=True):
    face: FaceOf
    new_hand: Callable[[], "Hand[Any]"]
    """It imports the widget, which needs the network: the home screen does not wait for that."""
    guide: Guide
    preview: tuple[str, ...] = ()
    """Rows of cards on which the settings show a look. A dash is a card's back."""
    sent: Callable[[Sent], str] = lambda _: "!"
    """What is seen to fly when something goes from one seat to another."""
