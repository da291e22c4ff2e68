"""A board at which a hand is played, whether at a table or in a lesson."""

from contextlib import suppress
from typing import ClassVar

from textual import on, work
from textual.binding import BindingType

from engine.messages import msg
from net import Refused
from tui.app.board.board import BoardScreen
from tui.app.keys import bind
from tui.app.widgets.hand import HandWidget
from tui.app.widgets.too_small import too_small
from tui.common.controllers.hand import HandController, HandDriver, Playable
from tui.common.intents.hand import AskHint


class PlayScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [bind("cancel", "back"), bind("hint")]

    def __init__(self, game: str, table: Playable, hand: HandController | None = None) -> None:
        super().__init__(game)
        self.hand.state = hand or self.hand.state
        self._hand_driver = HandDriver(table, self.hand.state)

    def move_made(self) -> None:
        """The table has taken a move."""

    @property
    def offering(self) -> object:
        """What a click would do depends on this, so a change of it ends a double click."""
        return self.scene and (self.match.step, self.hand.state.sent, self._buttons.buttons)

    @on(HandWidget.Moved)
    @work
    async def _move(self, moved: HandWidget.Moved) -> None:
        if too_small(self.app.size):
            self.hand.state.turned_down(msg("Nothing was played while the window was too small."))
        else:
            if self.log_asked:
                self.action_log()
            with suppress(Refused):
                await self._hand_driver.send(moved.move, moved.step)
                self.move_made()
        self.hand.repaint()

    async def action_hand(self, action: str) -> None:
        """A tap, which reaches the hand wherever the focus is."""
        if self.hand.display:
            await self.hand.run_action(action)

    @work(exclusive=True, group="hint")
    async def action_hint(self) -> None:
        hand = self.hand
        if hand.cards and hand.display and hand.obey(AskHint):
            with suppress(Refused):
                await self._hand_driver.fetch_hint()
                hand.show_advice()
            hand.repaint()

    def action_back(self) -> None:
        self.scores_asked = self.log_asked = False
        self.draw()
