"""Where the seats go: round the table if there is room, else in rows along its top."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from tui.app.board.seats import SeatBox, line_width

_LEAST_WIDTH = 13
_USUAL_WIDTH = 20
_FRAME = 2
_RING_HEIGHT = 4


class SeatLayout(NamedTuple):
    places: dict[int, Region]
    """By seat."""
    middle: Region
    """What is left for the cards and the story."""
    framed: bool


def round_the_table(seats: Sequence[SeatBox], area: Region) -> SeatLayout:
    """The first seat is at the bottom, and the others follow clockwise."""
    near, *others = seats
    flanks = [others[0], others[-1]] if len(others) > 2 else []
    far = others[1:-1] if flanks else others
    side = min(area.width // 5 + 1, 26)
    top = _row(far, area.shrink((0, side // 2, 0, side // 2)), True, 5, side + 2, _RING_HEIGHT)
    places = dict(top)
    for seat, x in zip(flanks, (area.x + 1, area.right - side - 1), strict=False):
        height = max(_RING_HEIGHT, min(seat.lines_needed(side - 3) + _FRAME, area.height - 10))
        places[seat.number] = Region(x, area.y + (area.height - height) // 2, side, height)
    places |= _row([near], Region(area.x, area.bottom - 3, area.width, 3), True, 3, side + 2, 3)
    above = max(place.height for place in top.values())
    beside = side + 2 if flanks else 6
    return SeatLayout(places, area.shrink((above, beside, 3, beside)), framed=True)


def along_the_top(seats: Sequence[SeatBox], area: Region, keep: int) -> SeatLayout:
    """`keep` rows stay free for the middle, even if that cuts a list of cards short."""
    rows = ceil(len(seats) / max(1, area.width // _LEAST_WIDTH))
    across = ceil(len(seats) / rows)
    framed = area.height - keep >= 3 * rows + 1
    least = 3 if framed else 1
    places: dict[int, Region] = {}
    for row in range(rows):
        tallest = max(least, area.height - keep - least * (rows - row - 1))
        found = _row(seats[row * across :][:across], area, framed, tallest, _USUAL_WIDTH, least)
        places |= found
        area = area.shrink((max(place.height for place in found.values()), 0, 0, 0))
    return SeatLayout(places, area, framed)


def _row(
    seats: Sequence[SeatBox], area: Region, framed: bool, tallest: int, usual: int, least: int
) -> dict[int, Region]:
    """Seats whose cards can be seen take width from the others, and then grow downwards."""
    widths = [max(usual, seat.cards_width + 3 if framed else line_width(seat)) for seat in seats]
    gap = 1 if framed and area.width >= (_LEAST_WIDTH + 2) * len(seats) - 1 else 0
    room = area.width - gap * (len(seats) - 1)
    showing = [nth for nth, seat in enumerate(seats) if len(seat.seen) > 1]
    while sum(widths) > room:
        yielding = [
            nth for nth, width in enumerate(widths) if nth not in showing and width > _LEAST_WIDTH
        ]
        widths[max(yielding or range(len(seats)), key=widths.__getitem__)] -= 1
    gap = min(gap + (room - sum(widths)) // (len(seats) + 1), area.width // 6)
    x = area.x + (area.width - sum(widths) - gap * (len(seats) - 1)) // 2
    places = {}
    for seat, width in zip(seats, widths, strict=True):
        if framed:
            height = seat.lines_needed(width - 3) + _FRAME
        else:
            height = ceil(line_width(seat) / width) if seat.seen else 1
        places[seat.number] = Region(x, area.y, width, max(least, min(height, tallest)))
        x += width + gap
    return places
