"""Who sits where, and the owner's buttons to change that."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import OptionList

from net.guest.scene import Scene
from net.protocol.messages import Chair
from net.text import NAME_CELLS
from tui.app.keys import bind
from tui.app.lobby.panels import padded
from tui.app.widgets.chrome import FAINT, KeyButton, Line, Panel
from tui.common.presenters import notes


class SeatList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [bind("start", "screen.start")]


class Seats(Panel):
    def __init__(self) -> None:
        super().__init__("Seats")
        self.list = SeatList(compact=True)
        self._watchers = Line(id="watchers", classes="faint")
        self._partner = KeyButton("partner", "Make my partner")
        self._rows: list[Content] = []
        self._chairs: tuple[Chair, ...] = ()

    def compose(self) -> ComposeResult:
        yield self.list
        yield self._watchers
        with HorizontalGroup(classes="owner-only"):
            yield KeyButton("add_bot", "Add bot")
            yield KeyButton("level", "Level")
            yield KeyButton("remove", "Remove")
        with HorizontalGroup(classes="owner-only"):
            yield KeyButton("move_up", "Up")
            yield KeyButton("move_down", "Down")
            yield KeyButton("shuffle", "Shuffle")
        yield self._partner

    @property
    def chosen(self) -> int | None:
        """The highlighted seat, if somebody sits there."""
        seat = self.list.highlighted
        return seat if seat is not None and seat < len(self._chairs) else None

    def show(self, scene: Scene) -> None:
        status = scene.status
        before, self._chairs = self._chairs, status.seats
        self.border_subtitle = f"{len(status.seats)} of {status.options.seats}"
        rows = [_row(scene, seat) for seat in range(status.options.seats)]
        seat = self.list.highlighted or 0
        if rows != self._rows:
            self._rows = rows
            self.list.set_options(rows)
            if len(status.seats) > len(before) and status.seats[-1].level:
                seat = len(status.seats) - 1  # A new bot, whose level may be next.
            seat = max(0, min(seat, len(status.seats) - 1))
        self.list.highlighted = seat if scene.owner else None
        self.list.can_focus = scene.owner
        self._watchers.say(notes.watchers(status))
        self._partner.display = scene.owner and status.options.rules.partnered


def _row(scene: Scene, seat: int) -> Content:
    seats, rules, number = scene.status.seats, scene.status.options.rules, f" {seat + 1} "
    if seat >= len(seats):
        side = f", {notes.team(rules.side(seat))}" if rules.partnered else ""
        return Content.assemble(number, (f"free{side}", f"italic {FAINT}"))
    widest = max(Content(each.name).cell_length for each in seats)
    name = padded(seats[seat].name, min(widest, NAME_CELLS // 2), "bold")
    return Content.assemble(number, name, "  ", ", ".join(notes.lobby_notes(scene, seat)))
