"""The dialogs for leaving a table, or for handing it over first."""

from typing import cast

from engine.messages import Text
from net import Refused
from net.protocol.messages import Chair
from tui.app.shell import Shell
from tui.app.widgets.dialogs import Confirm
from tui.common.controllers.table import TableController
from tui.common.presenters.leaving import LeaveAnswer, LeavePrompt, hand_over_label
from tui.common.presenters.offer import asking


class LeaveDialogs:
    def __init__(self, app: Shell, table: TableController) -> None:
        self.quitting = False
        """The player left in order to quit."""
        self._app, self._table = app, table
        self._asking: Confirm | None = None
        self._handing_over = False

    def ask(self, then_quit: bool) -> None:
        if not (self._handing_over or self._asking in self._app.screen_stack):
            self._show(self._table.leave_prompt(), then_quit)

    def _show(self, prompt: LeavePrompt | None, then_quit: bool) -> None:
        """With nothing to ask, leave at once."""
        if prompt is None:
            self.go("leave", then_quit)
            return
        heirs = {f"heir-{n}": heir for n, heir in enumerate(prompt.heirs)}

        def answered(answer: str | None) -> None:
            if answer in heirs:
                self._app.run_worker(self._hand_over(heirs[answer], then_quit))
            elif answer and answer != "stay":
                self.go(cast(LeaveAnswer, answer), then_quit)

        labels: dict[str, Text] = {id: hand_over_label(heir) for id, heir in heirs.items()}
        labels |= {str(answer): label for answer, label in prompt.choices.items()}
        self._asking = Confirm(prompt.title, prompt.text, **labels)
        self._app.push_screen(self._asking, answered)

    def go(self, answer: LeaveAnswer, then_quit: bool) -> None:
        self.quitting = then_quit
        self._app.run_worker(self._table.leave(answer))

    async def _hand_over(self, heir: Chair, then_quit: bool) -> None:
        self._handing_over = True
        self._app.notify(asking(heir.name))
        try:
            await self._table.hand_over(heir.identity or b"")
        except Refused as refused:
            self._app.notify(refused.message, severity="error", timeout=15)
        self._handing_over = False
        self._app.ignore_input(0)
        self._show(self._table.prompt_after_handing_over(), then_quit)
