"""One seat: its name, how many cards it holds, those that can be seen, and who plays it."""

from math import ceil

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from net.guest.match_scene import MatchScene
from tui.app.draw.canvas import DOUBLE, ROUND, Canvas, shorten_name
from tui.app.draw.pictures import chip, pen
from tui.app.style.look import Look
from tui.app.widgets.painted import Inks
from tui.common.games.catalog import GAME_UIS
from tui.common.games.ui import CardFace
from tui.common.presenters import notes
from tui.common.presenters.situation import in_play
from tui.common.text import words

_COUNT = 3
"""Cells for the number of cards and the gap after it."""


class SeatBox(Struct, frozen=True):
    number: int
    name: str
    marks: tuple[str, ...]
    brief: tuple[str, ...]
    """The marks that matter most, in a word each."""
    absent: bool
    count: int | None
    seen: tuple[CardFace, ...]
    score: int | None
    on_turn: bool

    @classmethod
    def of(cls, match: MatchScene, number: int, look: Look) -> "SeatBox":
        view, rules, game = match.view, match.rules, match.rules.game
        seen = sorted(view.seen.get(number, ()), key=game.cards.index) if view else []
        return cls(
            number,
            match.chairs[number].name,
            tuple(notes.seat_notes(match, number)),
            _brief(match, number),
            match.chairs[number].state != "here",
            view.counts[number] if view else None,
            tuple(GAME_UIS[game.name].face(card, look) for card in seen),
            match.scores[number] if rules.length != 1 else None,
            bool(view and view.turn == number and in_play(view)),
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
        style = inks.warning if seat.absent else inks.muted
        canvas.write(area.right - 3 - len(marks), area.bottom - 1, f" {marks} ", style)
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
    room = area.width - 1 - _COUNT - (len(marks) + 1 if marks else 0)
    name = ("▶" if seat.on_turn else " ") + shorten_name(seat.name, min(room, 10))
    x = canvas.write(area.x, area.y, name, inks.lit if seat.on_turn else inks.strong) + 1
    style = inks.warning if seat.absent else inks.muted
    x = canvas.write(x, area.y, marks, style) + bool(marks)
    if seat.count is not None:
        _paint_cards(canvas, area, _paint_count(canvas, x, area.y, seat, inks), seat, inks)


def line_width(seat: SeatBox) -> int:
    """What `paint_line` needs to show all on one line."""
    return min(cell_len(seat.name), 10) + len(" ".join(seat.marks)) + 4 + seat.cards_width


def _brief(match: MatchScene, number: int) -> tuple[str, ...]:
    chair, rules = match.chairs[number], match.rules
    place = match.view and match.view.place(number)
    ours = match.seat is not None and rules.side(number) == rules.side(match.seat)
    marks = {
        words.ordinal(place or 1): place,
        notes.team(rules.side(number)): match.seat is None and rules.partnered,
        "ally": ours and number != match.seat,
        "bot": chair.level,
        chair.state[:4]: chair.state != "here",
        "hints": chair.hinted,
        "web": chair.browser,
    }
    return tuple(mark for mark, applies in marks.items() if applies)


def _marks(seat: SeatBox, room: int) -> str:
    wordings = (" · ".join(seat.marks), " ".join(seat.brief), *seat.brief[:1])
    return next((wording for wording in wordings if len(wording) <= room), "")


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
