"""The moves that cost a seat most, each on the table as it stood, beside the better move."""

from asyncio import to_thread
from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace
from textual import work
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from engine.learn.review import Mistake, worst
from engine.messages import msg, pmsg
from net.guest.replay import Replay
from net.guest.scene import Scene
from tui.app.board.board import BoardScreen
from tui.app.keys import bind
from tui.app.learn.caption import Caption
from tui.app.widgets.buttons import BarButton
from tui.common.models.table import StatusLine
from tui.common.presenters.review import Review
from tui.common.text.language import render

_BAR = 20


class ReviewScreen(BoardScreen):
    """Closing it cancels a review that is still being made."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("review_back", "step(-1)", priority=True),
        bind("review_on", "step(1)", priority=True),
        bind("review_seat", "seat", priority=True),
        bind("back", "dismiss"),
    ]

    def __init__(self, replay: Replay, seat: int, seed: int = 0) -> None:
        super().__init__(replay.rules.name)
        self._replay, self._seed = replay, seed
        self._caption = Caption()
        self._seat = self._at = 0
        self._begin(seat)

    def on_mount(self) -> None:
        self.query_one("#play").mount(self._caption, before=self.hand)
        self._find_mistakes()

    def menu(self, scene: Scene) -> Sequence[BarButton]:
        return [
            BarButton("help", pmsg("button", "help"), "help"),
            BarButton("back", pmsg("button", "close"), "dismiss"),
        ]

    def buttons(self, scene: Scene) -> Sequence[BarButton]:
        seat = BarButton("review_seat", pmsg("button", "next seat"), "seat")
        if self._mistakes is None:
            return [BarButton("back", pmsg("button", "cancel"), "dismiss"), seat]
        return [
            BarButton(
                "review_back", pmsg("button: the move before", "back"), "step(-1)", self._at > 0
            ),
            BarButton(
                "review_on",
                pmsg("button: the move after", "on"),
                "step(1)",
                self._at < len(self._mistakes) - 1,
                main=True,
            ),
            seat,
        ]

    def status(self) -> StatusLine:
        review = self._review
        if not self._mistakes:
            return StatusLine("waiting", msg("Review of {name}'s moves", name=review.name))
        place = msg(
            "{name}, {number} of {total}. {place}",
            name=review.name,
            number=self._at + 1,
            total=len(self._mistakes),
            place=review.place(self._mistakes[self._at]),
        )
        return StatusLine("waiting", place)

    def keep_focus(self, part: Widget | None) -> None:
        """The hand is only to be looked at."""
        self.hand.disabled = True
        super().keep_focus(None if part is self.hand else part)

    def action_seat(self) -> None:
        self._begin((self._seat + 1) % self._replay.seats)
        self._find_mistakes()

    def action_step(self, way: int) -> None:
        if not self._mistakes:
            return
        self._at = min(max(self._at + way, 0), len(self._mistakes) - 1)
        review, mistake = self._review, self._mistakes[self._at]
        self._show_frame(mistake.turn.step)
        self.hand.state.propose(mistake.better)
        self.hand.show_advice()
        self._caption.say(
            Content.assemble(
                (render(review.played(mistake)), "bold $text-warning"),
                f" {render(review.cost(mistake))}\n",
                (render(review.better(mistake)), "bold $text-success"),
                f" {render(review.why(mistake))}",
            )
        )

    def _show_frame(self, frame: int) -> None:
        """Each frame gets its own id, or the table would animate it as the next move."""
        self.show_match(replace(self._replay.scene(frame, self._seat), id=str(frame)))

    def _begin(self, seat: int) -> None:
        self._seat, self._at = seat, 0
        self._review = Review(self._replay, seat, self._seed)
        self._mistakes: list[Mistake] | None = None
        self._show_frame(0)

    @work(exclusive=True)
    async def _find_mistakes(self) -> None:
        review, found = self._review, []
        answers, count = iter(review), len(review.turns)
        for done in range(count):
            bar = f"{'█' * (_BAR * done // count):░<{_BAR}}"
            progress = msg("{bar} move {number} of {total}", bar=bar, number=done + 1, total=count)
            self._caption.tell(progress, msg("Reviewing"))
            found.append(await to_thread(next, answers))
        self._mistakes = worst(found)
        self._caption.tell(review.headline(self._mistakes))
        self.draw()
        self.action_step(0)
