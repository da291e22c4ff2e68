"""The mistakes that cost a seat most, each on the table as it stood, beside the better move."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from engine.messages import Text, msg, pmsg, sentences
from net import Replay, Scene
from tui.app.board.board import BoardScreen
from tui.app.keys import bind
from tui.app.learn.caption import Caption
from tui.app.learn.retry import RetryScreen
from tui.app.widgets.buttons import BarButton
from tui.common.controllers.review import Retry, ReviewController
from tui.common.models.table import StatusLine
from tui.common.text.language import render

_BAR = 20


class ReviewScreen(BoardScreen):
    """Closing it cancels a review that is still being made."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("review_back", "step(-1)", priority=True),
        bind("review_on", "step(1)", priority=True),
        bind("review_try", "try", priority=True),
        bind("review_seat", "seat", priority=True),
        bind("back", "dismiss"),
    ]

    def __init__(self, replay: Replay, seat: int, seed: int = 0) -> None:
        super().__init__(replay.rules.name)
        self._caption = Caption()
        self._begin(ReviewController(replay, seat, seed))

    def on_mount(self) -> None:
        self.query_one("#play").mount(self._caption, before=self.hand)
        self._find_mistakes()

    def menu(self, scene: Scene) -> Sequence[BarButton]:
        return [
            BarButton("help", pmsg("button", "help"), "help"),
            BarButton("back", pmsg("button", "close"), "dismiss"),
        ]

    def buttons(self, scene: Scene) -> Sequence[BarButton]:
        state = self._state
        seat = BarButton("review_seat", pmsg("button", "next seat"), "seat")
        if state.findings is None:
            return [BarButton("back", pmsg("button", "cancel"), "dismiss"), seat]
        back, on = pmsg("button: the move before", "back"), pmsg("button: the move after", "on")
        return [
            BarButton("review_back", back, "step(-1)", state.can_step(-1)),
            BarButton("review_on", on, "step(1)", state.can_step(1)),
            BarButton(
                "review_try", pmsg("button", "try again"), "try", bool(state.finding), main=True
            ),
            seat,
        ]

    def status(self) -> StatusLine:
        return StatusLine("waiting", self._heading)

    def keep_focus(self, part: Widget | None) -> None:
        """The hand is only to be looked at."""
        self.hand.disabled = True
        super().keep_focus(None if part is self.hand else part)

    def action_seat(self) -> None:
        self._begin(self._state.of_next_seat())
        self._find_mistakes()

    def action_try(self) -> None:
        if finding := self._state.finding:
            self.app.push_screen(RetryScreen(Retry(self._state.review, finding)))

    def action_step(self, way: int) -> None:
        state = self._state
        state.step(way)
        if not (state.findings and (finding := state.finding)):
            return
        said = state.review.present(finding)
        self._heading: Text = msg(
            "{name}, {number} of {total}. {place}",
            name=state.review.name,
            number=state.at + 1,
            total=len(state.findings),
            place=said.place,
        )
        self.show_match(state.match)
        self.hand.state.propose(finding.example.better)
        self.hand.show_advice()
        self._caption.say(
            Content.assemble(
                (render(said.played), "bold $text-warning"),
                f" {render(sentences(said.cost, said.repeats))}\n",
                (render(said.better), "bold $text-success"),
                f" {render(said.why)} ",
                (render(said.advice), "$text-accent"),
            )
        )

    def _begin(self, state: ReviewController) -> None:
        self._state = state
        self._heading = msg("Review of {name}'s moves", name=state.review.name)
        self.show_match(state.match)

    @work(exclusive=True)
    async def _find_mistakes(self) -> None:
        state = self._state
        await state.find(self._show_progress)
        self._caption.tell(state.review.headline(state.findings or ()))
        self.draw()
        self.action_step(0)

    def _show_progress(self, done: int, count: int) -> None:
        bar = f"{'█' * (_BAR * done // count):░<{_BAR}}"
        progress = msg("{bar} move {number} of {total}", bar=bar, number=done + 1, total=count)
        self._caption.tell(progress, msg("Reviewing"))
