"""Trying again from a position of the review."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from engine.messages import msg, pmsg, sentences
from net import Scene
from tui.app.keys import bind
from tui.app.learn.exercise import ExerciseScreen
from tui.app.widgets.buttons import BarButton
from tui.common.controllers.review import Retry
from tui.common.models.table import StatusLine


class RetryScreen(ExerciseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("lesson_again", "again"),
        bind("leave", "dismiss"),
    ]

    def __init__(self, retry: Retry) -> None:
        super().__init__(retry.match.rules.name, retry)
        self._retry = retry
        self.move_made()

    def buttons(self, scene: Scene) -> Sequence[BarButton]:
        if not self._retry.outcome:
            return self.hand.buttons()
        return [
            BarButton("lesson_again", pmsg("button", "again"), "again"),
            BarButton("leave", pmsg("button", "leave"), "dismiss", main=True),
        ]

    def status(self) -> StatusLine | None:
        return StatusLine("waiting", outcome) if (outcome := self._retry.outcome) else None

    def keep_focus(self, part: Widget | None) -> None:
        self.hand.disabled = bool(self._retry.outcome)
        super().keep_focus(None if self.hand.disabled else part)

    def move_made(self) -> None:
        verdict = self._retry.verdict
        if verdict is None:
            self._caption.tell(self._retry.task)
        elif verdict.good:
            self._caption.tell(verdict.text, msg("✓ Good move."), "$text-success")
        else:
            again = msg("Press {key} to start again.", key=self.ocho.key("lesson_again"))
            self._caption.tell(sentences(verdict.text, again), "✗", "$text-warning")
        self.show_match(self._retry.match)

    def action_again(self) -> None:
        self._retry.again()
        self.move_made()
