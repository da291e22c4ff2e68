"""Who sits where, and the owner's buttons to change that."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import OptionList

from engine.messages import commas, msg, pmsg
from net import NAME_CELLS
from tui.app.keys import bind
from tui.app.lobby.actions import action_of, button
from tui.app.lobby.panels import padded
from tui.app.widgets.chrome import FAINT, Line, Panel, content
from tui.common.models.lobby import LobbySeat, LobbyView, Offers


class SeatList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [bind("start", f"screen.{action_of('start')}")]


class Seats(Panel):
    def __init__(self) -> None:
        super().__init__(msg("Seats"))
        self.list = SeatList(compact=True)
        self._watchers = Line(id="watchers", classes="faint")
        self._partner = button("partner", msg("Make my partner"))
        self._let_in = button("let_in", msg("Let someone back in"))
        self._rows: list[Content] = []
        self._seats: Sequence[LobbySeat] = ()

    def compose(self) -> ComposeResult:
        yield self.list
        yield self._watchers
        with HorizontalGroup(classes="owner-only"):
            yield button("add_bot", msg("Add bot"))
            yield button("level", msg("Level"))
            yield button("remove", msg("Remove"))
        with HorizontalGroup(classes="owner-only"):
            yield button("move_up", msg("Up"))
            yield button("move_down", msg("Down"))
            yield button("shuffle", msg("Shuffle"))
        yield self._partner
        yield self._let_in

    @property
    def offers(self) -> Offers:
        """What can be done with the highlighted seat."""
        seat = self.list.highlighted
        return self._seats[seat].offers if seat is not None and seat < len(self._seats) else {}

    def show(self, view: LobbyView, owner: bool, partnered: bool) -> None:
        seats, before, self._seats = view.seats, self._seats, view.seats
        rows, seat = _rows(view), self.list.highlighted or 0
        self.border_subtitle = content(
            msg("{seated} of {seats}", seated=len(seats), seats=len(rows))
        )
        if rows != self._rows:
            self._rows = rows
            self.list.set_options(rows)
            if len(seats) > len(before) and seats[-1].bot:
                seat = len(seats) - 1  # A new bot, whose level the owner may want to set next.
            seat = max(0, min(seat, len(seats) - 1))
        self.list.highlighted = seat if owner else None
        self.list.can_focus = owner
        self._watchers.say(view.watchers)
        self._partner.display = owner and partnered
        self._let_in.display = bool(view.removed)


def _rows(view: LobbyView) -> list[Content]:
    widest = max((Content(seat.name).cell_length for seat in view.seats), default=0)
    cells = min(widest, NAME_CELLS // 2)
    taken = [
        Content.assemble(padded(seat.name, cells, "bold"), "  ", content(commas(seat.notes)))
        for seat in view.seats
    ]
    free = [
        content(commas([pmsg("a seat", "free"), *notes]), f"italic {FAINT}") for notes in view.free
    ]
    return [Content.assemble(f" {number} ", row) for number, row in enumerate(taken + free, 1)]
