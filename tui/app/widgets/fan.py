"""How the cards of a hand lie: one row if it fits, else several, else pages of rows.

Cards shrink until neighbours share only their edges, so any can come to the front and hide nothing.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.app.draw.canvas import Canvas
from tui.app.draw.pictures import MEDIUM, SMALL, picture
from tui.app.widgets.painted import Inks
from tui.common.games.ui import CardFace

LEAST_STEP = 4
"""A card's edge and its index."""
_LEAST_PITCH = 2
_MOST_LIFT = 2
_ARROW = 3
"""The room on each side for turning the page."""


class FannedCard(NamedTuple):
    """How one card of the hand is shown."""

    face: CardFace
    mark: str = ""
    lift: int = 0
    dim: bool = False


class Fan(NamedTuple):
    places: dict[int, Region]
    """By place in the hand. Cards on other pages are left out."""
    lift: int
    """How far a card may be raised."""


def paint_fan(
    canvas: Canvas, area: Region, held: Sequence[FannedCard], cursor: int, card: Size, inks: Inks
) -> None:
    fan = spread(len(held), cursor, area, card)
    for place in sorted(fan.places, key=lambda place: place == cursor):
        (face, mark, lift, dim), chosen = held[place], place == cursor
        rest = fan.places[place]
        lift = min(lift + (chosen and fan.lift > 1), fan.lift)
        drawn = picture(face, rest.size, canvas.look, dim=dim, chosen=chosen, mark=mark)
        canvas.paste(rest.x, rest.y - lift, drawn)
        if chosen and lift:
            canvas.write(rest.x + 2, rest.bottom - lift, "▲", inks.accent)
        canvas.spots.append((rest.grow((lift, 0, 0, 0)), f"tap({place})"))

    def turn_page(x: int, arrow: str, more: int, place: int) -> None:
        edge = Region(x, area.y, _ARROW, area.height)
        canvas.fill(edge, inks.panel)
        canvas.centre(edge, area.height // 2 - 1, arrow, inks.accent)
        canvas.centre(edge, area.height // 2, str(more), inks.plain)
        canvas.spots.append((edge, f"point({place})"))

    first, beyond = min(fan.places), max(fan.places) + 1
    if first:
        turn_page(area.x - 1, "◀", first, first - 1)
    if beyond < len(held):
        turn_page(area.right - _ARROW + 1, "▶", len(held) - beyond, beyond)


def spread(count: int, cursor: int, area: Region, card: Size) -> Fan:
    if count <= _across(area.width):
        return _one_row(count, area, card)
    most_rows = max(1, (area.height - 1) // _LEAST_PITCH)
    shown = range(count)
    if count > most_rows * _across(area.width):
        area = area.shrink((0, _ARROW, 0, _ARROW))
        page = most_rows * _across(area.width)
        shown = shown[cursor - cursor % page :][:page]
    return _rows(shown, area, card)


def _across(width: int) -> int:
    return max(1, (width - 1) // LEAST_STEP)


def _step(count: int, width: int, card_width: int) -> int:
    return min(card_width + 1, (width - card_width) // max(1, count - 1))


def _one_row(count: int, area: Region, card: Size) -> Fan:
    widths = range(card.width, SMALL.width, -2)
    whole = (width for width in widths if _step(count, area.width, width) >= width - 1)
    width = next(whole, SMALL.width)
    upright = width - 2 if width > MEDIUM.width else width
    height = min(card.height, upright, area.height - 1)
    step = _step(count, area.width, width)
    left = area.x + (area.width - width - step * (count - 1)) // 2
    lift = min(_MOST_LIFT, area.height - height)
    top = area.y + (area.height - height + lift + 1) // 2
    places = {place: Region(left + place * step, top, width, height) for place in range(count)}
    return Fan(places, lift)


def _rows(shown: range, area: Region, card: Size) -> Fan:
    rows = ceil(len(shown) / _across(area.width))
    while (area.height - 1) // (rows + 1) >= 4 and len(shown) / rows * 6 >= area.width:
        rows += 1  # There is height to spare, so the cards can be wider.
    across = ceil(len(shown) / rows)
    pitch = min(card.height - 1, (area.height - 1) // rows)
    step = min(card.width - 1, pitch + 3, (area.width - 1) // across)
    left = area.x + (area.width - 1 - step * across) // 2
    top = area.y + (area.height - pitch * rows) // 2
    places = {
        place: Region(left + nth % across * step, top + nth // across * pitch, step + 1, pitch + 1)
        for nth, place in enumerate(shown)
    }
    return Fan(places, 0)
