"""One seat: its name, how many cards it holds, those that can be seen, and who plays it."""

from math import ceil

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from engine.game import Game
from tui.app.draw.canvas import DOUBLE, ROUND, Canvas, shorten_name
from tui.app.draw.pictures import chip, pen
from tui.app.style.look import Look
from tui.app.widgets.painted import Inks
from tui.common.games.catalog import ui_of
from tui.common.games.ui import CardFace
from tui.common.models.table import TableSeat
from tui.common.text.language import render

_COUNT = 3
"""Cells for the number of cards and the gap after it."""


class SeatBox(Struct, frozen=True):
    """A seat in the viewer's words and the look's card faces, ready to be measured."""

    number: int
    name: str
    marks: tuple[str, ...]
    short_marks: tuple[str, ...]
    unattended: bool
    count: int | None
    seen: tuple[CardFace, ...]
    score: int | None
    on_turn: bool

    @classmethod
    def of(cls, seat: TableSeat, game: Game, look: Look) -> "SeatBox":
        return cls(
            seat.number,
            seat.name,
            tuple(map(render, seat.notes)),
            tuple(map(render, seat.short_notes)),
            seat.unattended,
            seat.count,
            tuple(ui_of(game).face(card, look) for card in seat.seen),
            seat.score,
            seat.on_turn,
        )

    @property
    def cards_width(self) -> int:
        """Of the count and the cards that can be seen, on one line."""
        return _COUNT + bool(self.seen) + sum(len(face.index) + 1 for face in self.seen)

    def lines_needed(self, width: int) -> int:
        return 1 if self.cards_width <= width + 1 else ceil(self.cards_width / max(1, width - 2))


def paint_box(canvas: Canvas, area: Region, seat: SeatBox, inks: Inks) -> None:
    canvas.fill(area, inks.panel)
    frame = inks.accent if seat.on_turn else inks.faint
    canvas.box(area, DOUBLE if seat.on_turn else ROUND, frame)
    score = "" if seat.score is None else f"★{seat.score}"
    name = shorten_name(seat.name, area.width - 4 - len(score) - seat.on_turn)
    title = f" {'▶' * seat.on_turn}{name} "
    canvas.write(area.x + 1, area.y, title, inks.lit if seat.on_turn else inks.strong)
    canvas.write(area.right - 1 - len(score), area.y, score, inks.muted)
    if marks := _marks(seat, area.width - 4):
        style = inks.warning if seat.unattended else inks.muted
        canvas.write(area.right - 3 - cell_len(marks), area.bottom - 1, f" {marks} ", style)
    if seat.count is None:
        return
    inside = area.shrink((1, 1, 1, 2))
    x = _paint_count(canvas, inside.x, inside.y, seat, inks)
    if seat.seen or inside.height == 1:
        _paint_cards(canvas, inside, x, seat, inks)
    else:
        _paint_backs(canvas, inside.shrink((0, 1, 0, _COUNT)), seat.count)


def paint_line(canvas: Canvas, area: Region, seat: SeatBox, inks: Inks) -> None:
    """A seat with no frame, where height is short."""
    area = area.shrink((0, 1, 0, 0))
    canvas.fill(area, inks.panel)
    marks = _marks(seat, max(4, area.width - 14))
    room = area.width - 1 - _COUNT - (cell_len(marks) + 1 if marks else 0)
    name = ("▶" if seat.on_turn else " ") + shorten_name(seat.name, min(room, 10))
    x = canvas.write(area.x, area.y, name, inks.lit if seat.on_turn else inks.strong) + 1
    style = inks.warning if seat.unattended else inks.muted
    x = canvas.write(x, area.y, marks, style) + bool(marks)
    if seat.count is not None:
        _paint_cards(canvas, area, _paint_count(canvas, x, area.y, seat, inks), seat, inks)


def line_width(seat: SeatBox) -> int:
    """What `paint_line` needs to show all on one line."""
    return min(cell_len(seat.name), 10) + cell_len(" · ".join(seat.marks)) + 4 + seat.cards_width


def _marks(seat: SeatBox, room: int) -> str:
    """As many whole marks as fit, in full if they all do."""
    short = (seat.short_marks[:count] for count in range(len(seat.marks), 0, -1))
    wordings = map(" · ".join, (seat.marks, *short))
    return next((each for each in wordings if cell_len(each) <= room), "")


def _paint_count(canvas: Canvas, x: int, y: int, seat: SeatBox, inks: Inks) -> int:
    x = canvas.write(x, y, str(seat.count), inks.alarm if seat.count == 1 else inks.strong)
    return canvas.write(x, y, ": " if seat.seen else " ", inks.muted)


def _paint_cards(canvas: Canvas, area: Region, x: int, seat: SeatBox, inks: Inks) -> None:
    """The cards that can be seen, then a bar for each of the others, as far as there is room."""
    y = area.y
    for nth, face in enumerate(seat.seen, 1):
        if x + len(face.index) > area.right and y + 1 < area.bottom:
            x, y = area.x, y + 1
        more_to_come = nth < len(seat.seen) and y + 1 == area.bottom
        if x + len(face.index) + more_to_come > area.right:
            canvas.write(min(x, area.right - 1), y, "…", inks.accent)
            return
        canvas.line(Region(x, y, len(face.index), 1), y, chip(face))
        x += len(face.index) + 1
    hidden = (seat.count or 0) - len(seat.seen)
    canvas.line(Region(x, y, area.width, 1), y, Text("▮" * min(hidden, area.right - x), inks.muted))


def _paint_backs(canvas: Canvas, area: Region, count: int) -> None:
    if count:
        edge = "─" * (2 * count + 1 <= area.width)
        behind, style = min(count - 1, area.width - 3), pen(*canvas.look.back_colours)
        canvas.write(area.x, area.y, f"╭{edge}" * behind + "╭─╮", style)
        canvas.write(area.x, area.y + 1, f"╰{edge}" * behind + "╰─╯", style)
