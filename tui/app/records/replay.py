"""A finished match on the real table, a move at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from engine.messages import msg, pmsg
from net.guest.replay import Replay
from net.guest.scene import Scene
from tui.app.board.board import BoardScreen
from tui.app.keys import bind
from tui.app.widgets.buttons import BarButton
from tui.common.models.table import StatusLine
from tui.common.presenters.situation import outcome


class ReplayScreen(BoardScreen):
    """Takes a `Replay`, and the seat to look from first."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("step_back", "step(-1)", priority=True),
        bind("step_on", "step(1)", priority=True),
        bind("round_back", "round(-1)", priority=True),
        bind("round_on", "round(1)", priority=True),
        bind("to_start", "go(0)", priority=True),
        bind("to_end", "go(-1)", priority=True),
        bind("next_seat", "seat(1)", priority=True),
        bind("previous_seat", "seat(-1)", priority=True),
        bind("open_hands"),
        bind("review"),
        bind("back", "dismiss"),
    ]

    def __init__(self, replay: Replay, seat: int = 0) -> None:
        super().__init__(replay.rules.name)
        self._replay = replay
        self.seat, self.frame, self.open_hands = seat, 0, False
        self.action_go(0)

    def menu(self, scene: Scene) -> Sequence[BarButton]:
        return [
            BarButton("review", pmsg("button", "review"), "review"),
            BarButton("scores", pmsg("button", "scores"), "scores"),
            BarButton("help", pmsg("button", "help"), "help"),
            BarButton("back", pmsg("button", "close"), "dismiss"),
        ]

    def buttons(self, scene: Scene) -> Sequence[BarButton]:
        earlier, later = self.frame > 0, self.frame < len(self._replay) - 1
        hands = msg("one hand") if self.open_hands else msg("all hands")
        return [
            BarButton("round_back", "◀◀", "round(-1)", earlier),
            BarButton("step_back", pmsg("a step of a replay", "back"), "step(-1)", earlier),
            BarButton("step_on", pmsg("a step of a replay", "on"), "step(1)", later, main=True),
            BarButton("round_on", "▶▶", "round(1)", later),
            BarButton("next_seat", pmsg("button", "seat"), "seat(1)"),
            BarButton("open_hands", hands, "open_hands"),
        ]

    def status(self) -> StatusLine:
        if self.match.between_rounds:
            return outcome(self.match)
        name = self.match.chairs[self.seat].name
        step, steps = self.frame + 1, len(self._replay)
        text = msg("Replay {step} of {steps}, as {name}", step=step, steps=steps, name=name)
        return StatusLine("waiting", text)

    def keep_focus(self, part: Widget | None) -> None:
        """The hand is only to be looked at."""
        self.hand.disabled = True
        super().keep_focus(None if part is self.hand else part)

    def action_go(self, frame: int) -> None:
        self.frame = frame % len(self._replay)
        self.show_match(self._replay.scene(self.frame, self.seat, self.open_hands))

    def action_step(self, way: int) -> None:
        self.action_go(min(max(self.frame + way, 0), len(self._replay) - 1))

    def action_round(self, way: int) -> None:
        stops = [*self._replay.round_starts, len(self._replay) - 1]
        place = bisect_right(stops, self.frame) if way > 0 else bisect_left(stops, self.frame) - 1
        self.action_go(stops[min(max(place, 0), len(stops) - 1)])

    def action_seat(self, way: int) -> None:
        self.seat = (self.seat + way) % self._replay.seats
        self.action_go(self.frame)

    def action_open_hands(self) -> None:
        self.open_hands = not self.open_hands
        self.action_go(self.frame)

    def action_review(self) -> None:
        from tui.app.learn.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self._replay, self.seat))
