"""The question that a guest is asked for as long as the host offers them the table."""

from net import Refused, Scene, Session
from tui.app.shell import Shell
from tui.app.widgets.dialogs import Confirm
from tui.common.presenters.offer import offer_prompt


class OfferDialog:
    def __init__(self, app: Shell, session: Session) -> None:
        self._app, self._session = app, session
        self._asking: Confirm | None = None
        """Set until the offer ends, so that it is asked only once."""

    async def show(self, scene: Scene) -> None:
        prompt, app = offer_prompt(scene), self._app
        if prompt is None:
            while self._asking in app.screen_stack:
                await app.pop_screen()
            self._asking = None
        elif self._asking is None:
            labels = {"decline": prompt.decline, "accept": prompt.accept}
            self._asking = Confirm(prompt.title, prompt.text, **labels)
            app.push_screen(self._asking, self._answered)
            app.ignore_input()  # A key meant for the table must not answer.
            app.notify_desktop(prompt.title)

    async def _answered(self, answer: str | None) -> None:
        """Closing the dialog declines."""
        try:
            await self._session.answer_offer(answer == "accept")
        except Refused as refused:
            self._app.notify(refused.message, severity="warning")
