"""A board at which a hand is played. It needs no session: a lesson is one too."""

from typing import ClassVar

from textual import on, work
from textual.binding import BindingType

from engine.moves import Move
from net.errors import Refused
from tui.app.board.board import BoardScreen
from tui.app.keys import bind
from tui.app.widgets.hand import Hand
from tui.app.widgets.too_small import too_small
from tui.common.controllers.hints import Hint, hint, hint_words


class PlayScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [bind("cancel", "back"), bind("hint")]

    async def make_move(self, move: Move, step: int) -> None:
        """Carry out a legal move and `show` what follows, or raise `Refused` with the reason."""
        raise NotImplementedError

    async def find_hint(self) -> Hint:
        """Raises `Refused`."""
        return await hint(self.match)

    @property
    def offering(self) -> object:
        """What a click would do depends on this, so a change of it ends a double click."""
        return self.scene and (self.match.step, self.hand.sent, self._buttons.buttons)

    @on(Hand.Moved)
    @work
    async def _move(self, moved: Hand.Moved) -> None:
        if too_small(self.app.size):
            self.hand.turned_down("Nothing was played while the window was too small.")
            return
        if self.log_asked:
            self.action_log()
        try:
            await self.make_move(moved.move, moved.step)
        except Refused as refused:
            self.hand.turned_down(str(refused))

    async def action_hand(self, action: str) -> None:
        """A tap, which reaches the hand wherever the focus is."""
        if self.hand.display:
            await self.hand.run_action(action)

    @work(exclusive=True, group="hint")
    async def action_hint(self) -> None:
        match, hand = self.match, self.hand
        if match.view and hand.display and hand.may_choose():
            try:
                advice = await self.find_hint()
            except Refused as refused:
                hand.refuse(str(refused))
                return
            if self.match.step == match.step:
                hand.hint(advice.move, hint_words(advice, match.teller))

    def action_back(self) -> None:
        self.scores_asked = self.log_asked = False
        self.draw()
