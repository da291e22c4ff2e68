"""Leaving a table, or handing it over first."""

from typing import cast

from net.errors import Refused
from net.protocol.messages import Chair
from net.session import Session
from tui.app.shell import Shell
from tui.app.widgets.dialogs import Confirm
from tui.common.presenters.leaving import Answer, ask_before_leaving, hand_label, leave


class LeaveDialogs:
    def __init__(self, app: Shell, session: Session) -> None:
        self.quitting = False
        """The player left in order to quit."""
        self._app, self._session = app, session
        self._asking: Confirm | None = None
        self._handing_over = False

    def ask(self, then_quit: bool, handed_over: bool = False) -> None:
        """Leave at once if nobody would lose anything."""
        if self._handing_over or self._asking in self._app.screen_stack:
            return
        farewell = ask_before_leaving(self._session)
        heirs = {f"heir-{n}": heir for n, heir in enumerate(farewell.heirs if farewell else ())}

        def answered(answer: str | None) -> None:
            if answer in heirs:
                self._app.run_worker(self._hand_over(heirs[answer], then_quit))
            elif answer and answer != "stay":
                self.go(cast(Answer, answer), then_quit)

        if handed_over:
            playing = self._session.scene.status.under_way
            text = "If you leave, " + ("a bot plays your cards." if playing else "it stays open.")
            answers = {"stay": "Stay as a guest", "leave": "Leave"}
            self._asking = Confirm("The table is handed over", text, **answers)
        elif farewell:
            answers = {id: hand_label(heir) for id, heir in heirs.items()}
            answers |= {str(answer): label for answer, label in farewell.choices.items()}
            self._asking = Confirm(farewell.title, farewell.text, **answers)
        else:
            self.go("leave", then_quit)
            return
        self._app.push_screen(self._asking, answered)

    def go(self, answer: Answer, then_quit: bool) -> None:
        self.quitting = then_quit
        self._app.run_worker(leave(self._session, answer))

    async def _hand_over(self, heir: Chair, then_quit: bool) -> None:
        self._handing_over = True
        try:
            self._app.notify(f"Handing the table to {heir.name}…", timeout=2)
            await self._session.hand_over(heir.identity or b"")
        except Refused as refused:
            self._app.notify(str(refused), severity="error", timeout=15)
        self._handing_over = False
        self._app.ignore_input(0)
        self.ask(then_quit, handed_over=self._session.host is None)
