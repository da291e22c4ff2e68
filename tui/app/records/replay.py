"""A finished match on the real table, a move at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.timer import Timer
from textual.widget import Widget

from engine.awards import Highlight
from engine.messages import Series, msg, pmsg
from net import Replay, Scene
from tui.app.board.board import BoardScreen
from tui.app.keys import bind
from tui.app.widgets.buttons import BarButton
from tui.common.models.table import StatusLine
from tui.common.presenters.evening import highlight_line
from tui.common.presenters.situation import outcome

MOVE_TIME = 0.7
_LINGER = 4
_NARROW = 48


class ReplayScreen(BoardScreen):
    """Takes a `Replay`, and the seat to look from first."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("step_back", "step(-1)", priority=True),
        bind("step_on", "step(1)", priority=True),
        bind("round_back", "round(-1)", priority=True),
        bind("round_on", "round(1)", priority=True),
        bind("autoplay", priority=True),
        bind("highlight_back", "highlight(-1)", priority=True),
        bind("highlight_on", "highlight(1)", priority=True),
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
        self._player: Timer | None = None
        """Set while the replay plays by itself."""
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
        play = pmsg("button", "pause") if self._player else pmsg("a replay", "play")
        to_come = any(moment.frame > self.frame for moment in self._replay.moments)
        hands = msg("one hand") if self.open_hands else msg("all hands")
        buttons = [
            BarButton("round_back", "◀◀", "round(-1)", earlier),
            BarButton("step_back", pmsg("a step of a replay", "back"), "step(-1)", earlier),
            BarButton("step_on", pmsg("a step of a replay", "on"), "step(1)", later),
            BarButton("round_on", "▶▶", "round(1)", later),
            BarButton("autoplay", play, "autoplay", main=True),
            BarButton("highlight_on", pmsg("button", "highlight"), "highlight(1)", to_come),
            BarButton("next_seat", pmsg("button", "seat"), "seat(1)"),
            BarButton("open_hands", hands, "open_hands"),
        ]
        narrow = self.app.size.width < _NARROW
        return [
            each for each in buttons if not (narrow and each.name in ("round_back", "round_on"))
        ]

    def status(self) -> StatusLine:
        if here := self._highlights():
            lines = (highlight_line(self.match, each) for each in here)
            return StatusLine("waiting", Series(lines, " · "), "lit")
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

    def _highlights(self) -> list[Highlight]:
        return [moment.highlight for moment in self._replay.moments if moment.frame == self.frame]

    def action_autoplay(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None
            self.draw()
        else:
            self._player = self.set_timer(MOVE_TIME, self._play_on)
            self.action_go(self.frame + 1)

    def _play_on(self) -> None:
        if self.frame == len(self._replay) - 1 or not self.is_active:
            self.action_autoplay()
        else:
            self.action_go(self.frame + 1)

    def action_highlight(self, way: int) -> None:
        frames = [moment.frame for moment in self._replay.moments]
        ahead = [frame for frame in frames[::way] if (frame - self.frame) * way > 0]
        if ahead:
            self.action_go(ahead[0])
        else:
            self.ocho.notify(msg("There is no other highlight that way."))

    def action_go(self, frame: int) -> None:
        """A replay that is playing goes on from there, and lingers on a highlight or a result."""
        self.frame = frame % len(self._replay)
        if self._player:
            self._player.stop()
            ends_round = self.frame + 1 in (*self._replay.round_starts, len(self._replay))
            seconds = MOVE_TIME * (_LINGER if ends_round or self._highlights() else 1)
            self._player = self.set_timer(seconds, self._play_on)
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
