"""What is printed on each card, at any size."""

from collections.abc import Callable

from msgspec import Struct

from engine.moves import Card
from tui.app.draw.art import Art
from tui.app.style.look import Look
from tui.common.presenters.palette import Colours


class Face(Struct, frozen=True):
    index: str
    """At most three cells that tell the card from all others, with no help from colour."""
    emblem: str
    colours: Colours
    art: Art | None = None
    labels: tuple[str, ...] = ()
    """Names for the foot of the card, of which the first that fits is used."""
    badge: bool = False
    """The emblem stands on a badge, in the card's colours reversed."""
    rainbow: tuple[str, ...] = ()
    """The colours of a wild card's picture."""


FaceOf = Callable[[Card, Look], Face]
