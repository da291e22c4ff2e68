"""Exercises at the real table: the learner moves, and is told what came of it."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from engine.messages import msg, pmsg, sentences
from net import Scene, TableOptions
from tui.app.keys import bind
from tui.app.learn.exercise import ExerciseScreen
from tui.app.widgets.buttons import BarButton
from tui.common.controllers.course import Course
from tui.common.models.table import StatusLine
from tui.common.text.language import render


class LessonScreen(ExerciseScreen):
    """The course must have been opened at a chapter."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("lesson_go_on", "go_on"),
        bind("lesson_again", "again"),
        bind("leave", "dismiss"),
    ]

    def __init__(self, course: Course) -> None:
        super().__init__(course.game.name, course, course.hand)
        self._course = course
        self.wanted_match: TableOptions | None = None
        """The first match, if the learner has closed the last lesson by asking for it."""
        self._set()

    def buttons(self, scene: Scene) -> Sequence[BarButton]:
        if not self._course.attempt.solved:
            return self.hand.buttons()
        label = pmsg("button", "go on")
        if self._course.line_to_share:
            label = pmsg("button", "copy the line")
        elif self._course.first_match:
            label = pmsg("button", "play a round against bots")
        return [BarButton("lesson_go_on", label, "go_on", main=True)]

    def status(self) -> StatusLine:
        return StatusLine(
            "turn", self._course.heading, "panel" if self._course.attempt.solved else "lit"
        )

    def keep_focus(self, part: Widget | None) -> None:
        """Once the move is found, Enter is for going on."""
        self.hand.disabled = self._course.attempt.solved
        super().keep_focus(None if self.hand.disabled else part)

    def move_made(self) -> None:
        course = self._course
        self.show_match(course.match)
        match course.verdict:
            case (True, text):
                self._caption.tell(text, msg("✓ Right."), "$text-success")
            case (False, text):
                again = msg("({key} shows the task.)", key=self.ocho.key("lesson_again"))
                self._caption.tell(sentences(text, again), msg("✗ Try again."), "$text-warning")
            case None:
                self._caption.tell(course.task)

    def action_go_on(self) -> None:
        course = self._course
        if not (course.attempt.solved and self.is_active):
            return
        if line := course.line_to_share:
            self.app.copy_to_clipboard(render(line))
            self.ocho.notify(
                msg("Copied. If your terminal does not allow that, hold Shift and select the line.")
            )
        elif course.go_on():
            self._set()
        else:
            self.wanted_match = course.first_match
            self.dismiss()

    def action_again(self) -> None:
        self._course.again()
        self._set()

    def _set(self) -> None:
        course, key = self._course, self.ocho.key
        how = msg("({pick} picks a card, {lay} lays them.)", pick=key("pick"), lay=key("play"))
        if len(course.attempt.answer.cards) < 2:
            how = msg(
                "({left} {right} choose a card, {play} plays it.)",
                left=key("card_left"),
                right=key("card_right"),
                play=key("play"),
            )
        self._caption.tell(sentences(course.task, how if course.at_start else None))
        self.show_match(course.match)
