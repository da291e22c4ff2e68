"""Exercises at the real table: the learner moves, and is told what came of it."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from engine.messages import msg, pmsg, sentences
from net.guest.scene import Scene
from tui.app.board.play import PlayScreen
from tui.app.keys import bind
from tui.app.learn.caption import Caption
from tui.app.widgets.buttons import BarButton
from tui.common.controllers.course import Course
from tui.common.models.table import StatusLine


class LessonScreen(PlayScreen):
    """The course must have been opened at a chapter."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("lesson_go_on", "go_on"),
        bind("lesson_again", "again"),
        bind("leave", "dismiss"),
    ]

    def __init__(self, course: Course) -> None:
        super().__init__(course.game.name, course)
        self._course, self._caption = course, Caption()
        self._set()

    def on_mount(self) -> None:
        self.query_one("#play").mount(self._caption, before=self.hand)

    def menu(self, scene: Scene) -> Sequence[BarButton]:
        return [
            BarButton("lesson_again", pmsg("button", "again"), "again"),
            BarButton("help", pmsg("button", "help"), "help"),
            BarButton("leave", pmsg("button", "leave"), "dismiss"),
        ]

    def buttons(self, scene: Scene) -> Sequence[BarButton]:
        if not self._course.attempt.solved:
            return self.hand.buttons()
        return [BarButton("lesson_go_on", pmsg("button", "go on"), "go_on", main=True)]

    def status(self) -> StatusLine:
        return StatusLine(
            "turn", self._course.heading, "panel" if self._course.attempt.solved else "lit"
        )

    def keep_focus(self, part: Widget | None) -> None:
        """Once the move is found, Enter is for going on."""
        self.hand.disabled = self._course.attempt.solved
        super().keep_focus(None if self.hand.disabled else part)

    def move_made(self) -> None:
        right, text = self._course.verdict
        self.show_match(self._course.match)
        if right:
            self._caption.tell(text, msg("✓ Right."), "$text-success")
        else:
            again = msg("({key} shows the task.)", key=self.ocho.key("lesson_again"))
            self._caption.tell(sentences(text, again), msg("✗ Try again."), "$text-warning")

    def action_go_on(self) -> None:
        if not self._course.attempt.solved:
            return
        if self._course.go_on():
            self._set()
        else:
            self.ocho.notify(self._course.farewell)
            self.dismiss()

    def action_again(self) -> None:
        self._course.again()
        self._set()

    def _set(self) -> None:
        attempt, key = self._course.attempt, self.ocho.key
        how = msg("({pick} picks a card, {lay} lays them.)", pick=key("pick"), lay=key("play"))
        first_of_several = self._course.at_start and len(attempt.answer.cards) > 1
        self._caption.tell(sentences(attempt.exercise.task, how if first_of_several else None))
        self.show_match(self._course.match)
